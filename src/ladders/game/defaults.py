"""What the config, the commands and the Python functions use unless they are told otherwise."""

SEED = 2016
GAMES = 1_000_000
PLAYERS = 4
SECONDS_PER_ROLL = 8.0
