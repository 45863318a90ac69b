cores: all
keep-going: true
rerun-incomplete: true
show-failed-logs: true
# The default scheduler solves an integer program at every step, which outweighs these short jobs.
scheduler: greedy
# The reasons list every file of every board. To see them, pass --quiet host.
quiet: [reason]
