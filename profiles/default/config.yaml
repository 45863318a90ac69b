# These make a run quicker or more convenient. Its results and its exit status need none of them.
keep-going: true
rerun-incomplete: true
show-failed-logs: true
# The default scheduler solves an integer program at every step, which outweighs these short jobs.
scheduler: greedy
