"""A module for each rule of the workflow. Its `run` takes the job's files and the rule's params."""
