"""What the exact law and the simulated games say about a board."""
