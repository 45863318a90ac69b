"""The search for a board that meets a target."""
