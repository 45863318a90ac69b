"""Python, which is parsed and never run."""
