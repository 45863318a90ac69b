# Snakes and Ladders: from the boards in config/config.yaml to results/report.html.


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
        plan.made_by(*BOARD_RULES),
        plan.marks,


plan.add_receipts()  # each rule of the files above gets a receipt and a log
