# yaml-language-server: $schema=../schemas/config.json
# Neto and Silva's table: ladders run --configfile config/neto-silva.yaml
# The boards are those of github.com/jpneto/Snakes-Ladders.
output: results-neto-silva
boards: []
studies:
  - name: neto-silva
    like: [abstract, althoen, ayres]
    vary: {players: 3..6, meet: [share, swap, block], overshoot: [finish, stay, bounce]}
