# yaml-language-server: $schema=../schemas/config.json
# Boards to order: ladders run --configfile config/designs.yaml
studies: []
boards:
  - name: ten-minutes
    title: A ten-minute game for four
    like: classic
    design: {minutes: 10, players: 4, p95_minutes: 15}
  - worksheet
  - {name: worksheet-shortest, like: worksheet, design: {mean: shortest}}
  - {name: worksheet-longest, like: worksheet, design: {mean: longest}}
