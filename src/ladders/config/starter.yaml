# The manual's page on the config explains every key, and gives the defaults.
# The usual ones to add here are games, players and seconds_per_roll.

studies:
  - name: dice
    like: classic
    vary: {die: 2..20, overshoot: [finish, stay, bounce]}

# To add a board, save it as boards/mine.yaml, and add the line "  - mine" at the end.
boards:
  - name: classic
    observed:
      file: config/swathi-challa-2016.csv
      source: Table 1 of Swathi and Challa (2016)
      rule_from: the paper
  - name: classic-exact
    title: The classic board with an exact landing
    source: The board of Swathi and Challa (2016), under the rule that they call official.
    like: classic
    rules: {overshoot: stay}
  - althoen
  - worksheet
  - three-by-three
  - {name: worksheet-longer, title: The longer board, like: worksheet, design: {longer_by: 1}}
  - {name: worksheet-shorter, title: The shorter board, like: worksheet, design: {shorter_by: 1}}
