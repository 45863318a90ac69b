"""A run: the stages that the rules of the workflow call, and what keeps their results current."""
