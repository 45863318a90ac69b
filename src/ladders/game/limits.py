"""The largest things that a game may hold. docs/boards.md states the same figures."""

MAX_SQUARES = 1_000_000
MAX_FACE = 1_000
MAX_DICE = 10
MAX_MISSED_TURNS = 1_000
MAX_COLUMNS = 1_000
# The simulator draws a roll from 64 random bits, so the weights of all rolls must fit in them.
MAX_TOTAL_WEIGHT = 10**18
# States times rolls. The machine takes 10 bytes for each, and the solver a few times that.
MAX_TRANSITIONS = 40_000_000

# A larger board is analysed, but its picture would not be legible.
MOST_DRAWN_SIDE = 25
MOST_DRAWN_CELLS = MOST_DRAWN_SIDE**2 + 1
MOST_DIAGRAM_CELLS = 22

MAX_PLAYERS = 50
MAX_SECONDS = 86_400  # for a roll or a turn
MAX_VARIANTS = 200_000  # in a study
