"""What is decided about a board before it is analysed: its verdict."""
