# Snakes and Ladders: from the boards in config/config.yaml to results/report.html.
# Begin with common.smk, which explains the lines that all rules have.


include: "workflow/rules/common.smk"
include: "workflow/rules/validate.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/class.smk"
include: "workflow/rules/rerun.smk"
include: "workflow/rules/report.smk"


rule all:
    """The default target, unless this is a module."""
    input:
        RUN.report,
        inputs.of_boards_in("page", BOARD.page),
        inputs.of_boards_in("feedback", BOARD.feedback),
        inputs.if_there_is_a_class(RUN.marks),


plan.install_patches()  # pipeline/internals.py says which promise each of them keeps
