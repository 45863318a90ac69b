"""The folder of results: where each file lies, and how one is written and read back."""
