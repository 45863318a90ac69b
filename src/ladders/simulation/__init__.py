"""The machine played with seeded dice."""
