"""The config: its settings, the boards that its entries stand for, and what a name means."""
