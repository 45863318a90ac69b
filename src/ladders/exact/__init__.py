"""The machine solved as an absorbing Markov chain."""
