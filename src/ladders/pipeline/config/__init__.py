"""The config: its settings, and the boards that its entries stand for."""
