cores: all
keep-going: true
rerun-incomplete: true
show-failed-logs: true
# A rule only hands its call to a worker process, so it needs no second Snakemake to run in.
force-use-threads: true
# The receipts see all that the other triggers and the checksums would, in a fraction of the time.
rerun-triggers: [mtime]
max-checksum-file-size: 0
# The default scheduler solves an integer program at every step, which outweighs these short jobs.
scheduler: greedy
