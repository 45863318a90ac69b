# yaml-language-server: $schema=../schemas/config.json
# Where should one more jump go? ladders run --configfile config/one-more-jump.yaml
output: results-one-more-jump
boards: []
studies:
  - name: one-more-jump
    like: althoen
    vary: {jump_from: 1..99, jump_to: 0..100}
