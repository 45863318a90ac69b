# BOARD, STUDY and RUN give the paths of the results, as ladders/output/files.py lays them out:
#
#     BOARD.games             results/boards/{board}/games.parquet
#     BOARD.table("jumps")    results/boards/{board}/tables/jumps.csv
#     BOARD.figure("die")     results/boards/{board}/figures/die.svg
#     BOARD.verdict           results/.work/boards/{board}/verdict.json
#     STUDY.variants          results/studies/{study}/table.csv
#     RUN.report              results/report.html
#
# SOLVED, COMPARED and COMBINED are lists of tables' names, from ladders/analysis/tables.py.
#
# Every rule has these three lines:
#
#     receipt=...             Its last output records what the job read and wrote, by checksum.
#     plan.check_receipt()    This adds no input. It forces the job if the receipt is out of date,
#                             which Snakemake's own triggers often miss.
#     plan.call()             This runs the module of the rule's name in ladders/pipeline/stages/.
#
# Not every board goes through every rule. `inputs.made_by("draw", FILES)` stands for those files of
# the boards that the checkpoint `roll_call` sends through the rule `draw`.

import re

from ladders.pipeline import internals, startup

if not internals.Snakemake(workflow).is_module:  # a host keeps its own signals
    startup.take_ctrl_c()  # before the slow imports

from ladders.analysis.tables import COMBINED, COMPARED, SOLVED
from ladders.pipeline.plan import plan_for

# The config is not read with `configfile:`, whose loader drops repeated keys and reads 010 as 8.
plan = plan_for(workflow, rules, config, checkpoints)
settings, inputs = plan.settings, plan.inputs
BOARD, STUDY, RUN = plan.board, plan.study, plan.run


wildcard_constraints:
    board="|".join(map(re.escape, plan.boards)) or "-",
    study="|".join(map(re.escape, plan.studies)) or "-",
    part=r"\d+",
