# Runs the design, solve, shard and simulate rules as Slurm jobs, and the small rules locally.
# Each rule declares its memory and time. Override them here, with set-resources.
executor: slurm
jobs: 100
latency-wait: 60
# default-resources:
#   slurm_account: your-account
#   slurm_partition: your-partition
