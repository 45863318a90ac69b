# BOARD, STUDY and RUN give the paths of the results, as ladders/output/files.py lays them out.
#
#   In results/boards/{board}/                    In results/
#     BOARD.board         board.yaml                RUN.report        report.html
#     BOARD.exact         exact.json                RUN.report_text   report.md
#     BOARD.distribution  distribution.parquet      RUN.summary       summary.csv
#     BOARD.games         games.parquet             RUN.marks         marks.csv
#     BOARD.trials        trials.csv                RUN.workbook      marks.xlsx
#     BOARD.page          report.html               RUN.rerun         rerun.zip
#     BOARD.printable     board.pdf                 BOARD.feedback    feedback/{board}.html
#     BOARD.table("x")    tables/x.csv              STUDY.variants    studies/{study}/table.csv
#     BOARD.figure("x")   figures/x.svg             STUDY.picture     studies/{study}/figure.svg
#
#   In results/.work/, where the rules hand files to each other
#     BOARD.design        the jumps that a search found
#     BOARD.verdict       the board as it was read: its game or its faults, and a pupil's marks
#     BOARD.simulation    how often each length occurred in the simulated games
#     STUDY.verdict       the boards of a study, or their faults
#     RUN.routes          which rules each board goes through
#     RUN.closing         what the run prints at its end. RUN.failures has the errors alone.
#
# SOLVED names the exact tables, and COMPARED those of the simulated games. COMBINED names the ones
# that are also saved for all boards together. results/README.md describes each table.
# OF_THE_PARTY names those that depend on how many play.
# `plan.copies` gives the PNG and PDF files of some charts, if the config asks for those.
#
# Every rule has these three lines:
#
#     receipt=...             Its last output records what the job read and wrote, by checksum.
#     plan.check_receipt()    This adds no input. It forces the job if the receipt is out of date,
#                             which Snakemake's own triggers often miss.
#     plan.call()             This runs the module of the rule's name in ladders/pipeline/stages/.
#
# Not every board goes through every rule. `inputs.of_boards_in("draw", FILES)` stands for those
# files of the boards that the checkpoint `roll_call` sends through the rule `draw`.
# `inputs.users_files_of_board` stands for the files that the board's entry in the config reads.

import re

from ladders.pipeline import internals, startup

if not internals.Snakemake(workflow).is_module:  # a host keeps its own signals and settings
    startup.take_ctrl_c()  # before the slow imports
    startup.collect_garbage_rarely()

from ladders.analysis.tables import COMBINED, COMPARED, OF_THE_PARTY, SOLVED
from ladders.pipeline.plan import plan_for

# The config is not read with `configfile:`, whose loader drops repeated keys and reads 010 as 8.
plan = plan_for(workflow, rules, config, checkpoints)
settings, inputs = plan.settings, plan.inputs
BOARD, STUDY, RUN = plan.board, plan.study, plan.run


wildcard_constraints:
    board="|".join(map(re.escape, plan.boards)) or "-",
    study="|".join(map(re.escape, plan.studies)) or "-",
    part=r"\d+",
