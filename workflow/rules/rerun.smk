rule rerun:
    """The config and the files that this run read, as a project in a zip."""
    input:
        plan.all_files,
        expand(BOARD.receipt("validate"), board=plan.portable.pupils),
    output:
        RUN.rerun,
    localrule: True
    params:
        project=plan.portable,
    run:
        plan.call(rule, wildcards, params, input)
