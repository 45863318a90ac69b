# yaml-language-server: $schema=../schemas/config.json
# A family's own rules: ladders run --configfile config/family.yaml
output: results-family
studies: []
boards:
  - classic
  - name: family
    title: Our family's game
    like: classic
    roll_again: [13, 39, 77]
    miss_turns: {50: 1}
    rules:
      dice_count: 2
      again_on: doubles
      third_again: restart
      overshoot: stay
      one_die_from: 94
      ladder_chance: 2/3 # answer a question to climb
  - {name: bump, title: The classic board with bumping, like: classic, rules: {meet: bump}}
