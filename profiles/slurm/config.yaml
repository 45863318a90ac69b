# Runs design, solve, shard, simulate and study_part as Slurm jobs, and the small rules locally.
# Each of those declares its memory and time. Override them here, with set-resources.
executor: slurm
jobs: 100
latency-wait: 60
# default-resources:
#   slurm_account: your-account
#   slurm_partition: your-partition
