rule design:
    """Search for the jumps of an entry that has a `design`."""
    output:
        BOARD.design,
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        entry=plan.entry,
        seed=settings.seed,
    run:
        plan.call(rule, wildcards, params, input)


rule validate:
    """A bad board is a verdict and no failed job, which would block the report."""
    input:
        plan.board_files,
        plan.design,
    output:
        BOARD.verdict,
    localrule: True
    params:
        entry=plan.entry,
    run:
        plan.call(rule, wildcards, params, input)


checkpoint roll_call:
    """The verdicts decide which of the other rules each board goes through."""
    input:
        expand(BOARD.receipt("validate"), board=plan.boards),
    output:
        RUN.routes,
    localrule: True
    params:
        boards=list(plan.boards),
    run:
        plan.call(rule, wildcards, params, input)
