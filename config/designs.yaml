# yaml-language-server: $schema=../schemas/config.json
# Boards to order: ladders run --configfile config/designs.yaml
output: results-designs
studies: []
boards:
  - name: ten-minutes
    title: A ten-minute game for four
    like: classic
    design: {minutes: 10, players: 4, p95_minutes: 15}
  - worksheet
  - name: worksheet-shortest
    title: The shortest board found for the worksheet
    like: worksheet
    design: {mean: shortest}
  - name: worksheet-longest
    title: The longest board found for the worksheet
    like: worksheet
    design: {mean: longest}
