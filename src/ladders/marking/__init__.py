"""Marking a class: the boards of each hand-in, the doubts, the marks and their words."""
