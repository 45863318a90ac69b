rule rerun:
    """The config and the files that this run read, as a project in a zip."""
    input:
        inputs.all_users_files,
        expand(BOARD.verdict, board=plan.portable.pupils),  # says which of a pupil's files count
        plan.check_receipt("rerun"),
    output:
        RUN.rerun,
        receipt=RUN.receipt("rerun"),
    log:
        RUN.log("rerun"),
    localrule: True
    params:
        project=plan.portable,
    run:
        plan.call(rule, wildcards, params, input)
