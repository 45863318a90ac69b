title: The 3×3 example
source: >-
  The small example of Swathi and Challa, "Implementation of Board Games Using Monte Carlo
  Simulation", IJIRCCE 4(4), 2016.
finish: 9
ladders: {1: 6}
snakes: {8: 5}
rules:
  die: 2
