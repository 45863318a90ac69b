title: Ayres's board
source: As in the data of Neto and Silva (github.com/jpneto/Snakes-Ladders).
finish: 100
ladders: {6: 40, 20: 90, 23: 54, 43: 70, 60: 95}
snakes: {48: 15, 58: 27, 76: 21, 83: 33, 97: 10}
