# Snakes and Ladders: from the boards in config/config.yaml to results/report.html.


include: "workflow/rules/common.smk"
include: "workflow/rules/validate.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/compare.smk"
include: "workflow/rules/report.smk"


# Every file is listed, since Snakemake doesn't remake one that only finished jobs need.
rule all:
    default_target: True
    input:
        plan.verdicts,
        plan.results,
        rules.summary.output,
        rules.conclude.output,
    localrule: True
    message:
        "All results are up to date"
