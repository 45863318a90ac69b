rule design:
    """Search for the jumps of an entry that has a `design`."""
    input:
        plan.check_receipt("design"),
    output:
        BOARD.design,
        BOARD.receipt("design"),
    log:
        BOARD.log("design"),
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        entry=plan.member,
        seed=settings.seed,
    run:
        plan.call("design", wildcards, **params)


rule validate:
    """A bad board is a verdict and no failed job, which would block the report."""
    input:
        plan.check_receipt("validate"),
        plan.design,
    output:
        BOARD.verdict,
        BOARD.receipt("validate"),
    log:
        BOARD.log("validate"),
    localrule: True
    params:
        entry=plan.member,
    run:
        plan.call("validate", wildcards, **params)


checkpoint roll_call:
    """The verdicts decide which of the other rules each board goes through."""
    input:
        plan.check_receipt("roll_call"),
        plan.verdicts,
    output:
        RUN.roll,
        RUN.receipt("roll_call"),
    log:
        RUN.log("roll_call"),
    localrule: True
    params:
        boards=list(plan.members),
    run:
        plan.call("roll_call", wildcards, **params)
