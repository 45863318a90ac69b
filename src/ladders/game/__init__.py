"""The board, the rules, and the machine that they compile to."""
