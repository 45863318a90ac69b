import re

from ladders.pipeline import internals, startup

if not internals.Snakemake(workflow).is_module:  # where the signals are the host's
    startup.take_ctrl_c()  # before the slow imports

from ladders.analysis.tables import COMBINED, COMPARED, SOLVED
from ladders.pipeline.plan import plan_for
from ladders.pipeline.stages import BOARD_RULES

# The config is not read with `configfile:`, whose loader drops repeated keys and reads 010 as 8.
plan = plan_for(workflow, rules, config, checkpoints)
settings, BOARD, STUDY, RUN = plan.settings, plan.board, plan.study, plan.run


wildcard_constraints:
    board="|".join(map(re.escape, plan.boards)) or "-",
    study="|".join(map(re.escape, plan.studies)) or "-",
    part=r"\d+",
