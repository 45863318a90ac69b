# Snakes and Ladders: from the boards in config/config.yaml to results/report.html.


include: "workflow/rules/common.smk"
include: "workflow/rules/validate.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/class.smk"
include: "workflow/rules/report.smk"


rule all:
    """It has no output, so that every run, an idle one too, ends with the closing table."""
    default_target: True
    input:
        rules.summary.output,
        plan.made_by(*BOARD_RULES),
        plan.marks,
    log:
        RUN.log("all"),
    localrule: True
    run:
        plan.finish(*log)


rules.all.rule.norun = workflow.output_settings.dryrun  # so -n can say that nothing is to be done
plan.protect_other_files()
