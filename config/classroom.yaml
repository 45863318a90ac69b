# yaml-language-server: $schema=../schemas/config.json
# Marking a class: ladders run --configfile config/classroom.yaml
# The boards in pupils/ are made up. Put your class's files in their place.
output: results-classroom
studies: []
boards:
  - worksheet
  - {file: "pupils/*", like: worksheet, page: false}
