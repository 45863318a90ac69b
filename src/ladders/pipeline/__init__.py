"""The config, the result files, and the stages that the rules of the workflow call."""
