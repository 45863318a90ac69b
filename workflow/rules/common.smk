import re

from ladders.analysis.tables import COMBINED, COMPARED, SOLVED
from ladders.pipeline.plan import Plan
from ladders.pipeline.stages.roll_call import BOARD_RULES

# The config is not read with `configfile:`, whose loader drops repeated keys and reads 010 as 8.
plan = Plan(workflow, checkpoints)
settings, BOARD, RUN = plan.settings, plan.board, plan.run


wildcard_constraints:
    board="|".join(map(re.escape, plan.members)),
    part=r"\d+",


onsuccess:
    plan.close()
