title: The worksheet's board
source: >-
  A school exercise in Python from barsamian.am, as in its companion Python file. Copies of the
  array with only 60 entries are in circulation. They miss the checklist, and their mean is 18.45.
finish: 61
ladders: {3: 20, 11: 17, 16: 49, 22: 37, 35: 59, 53: 55}
snakes: {10: 6, 13: 2, 40: 21, 47: 26, 54: 38, 57: 43, 60: 31}
checklist: {cells: 62, ladders: 6, snakes: 7, up: 97, down: 114}
