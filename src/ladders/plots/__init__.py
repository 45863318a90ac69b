"""Figures. Each draws what it is handed, and solves nothing."""
