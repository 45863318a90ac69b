"""Board files in and out: a file becomes plain data, and its shape becomes a game."""
