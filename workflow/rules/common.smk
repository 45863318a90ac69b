import sys
from pathlib import Path

from ladders.pipeline.plan import plan_for

# The config is not read with `configfile:`, whose loader drops repeated keys and reads 010 as 8.
plan = plan_for(workflow, checkpoints)
BOARD, RUN = plan.board, plan.run

# Jobs run in Snakemake's own environment, whether or not it has been activated.
# Their -P keeps the working directory off the import path, where a board could pass for a module.
PYTHON = Path(sys.executable)


wildcard_constraints:
    board=plan.folder_pattern,
    shard=r"\d+",


onstart:
    plan.forget_conclusion()


onsuccess:
    plan.print_closing()


onerror:
    plan.print_closing()
