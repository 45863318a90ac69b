"""One module for each rule of the workflow. Each has `run`, and imports only what it uses."""
