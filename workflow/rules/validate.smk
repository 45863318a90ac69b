rule design:
    """Search for the jumps of an entry that has a `design`."""
    input:
        inputs.users_files_of_board,
        plan.check_receipt("design"),
    output:
        BOARD.design,
        receipt=BOARD.receipt("design"),
    log:
        BOARD.log("design"),
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        entry=inputs.entry,
        seed=settings.seed,
    run:
        plan.call(rule, wildcards, params, input)


rule validate:
    """Read a board. A bad one gets a verdict too, since a failed job would block the report."""
    input:
        inputs.users_files_of_board,
        inputs.if_designed(BOARD.design),
        plan.check_receipt("validate"),
    output:
        BOARD.verdict,
        receipt=BOARD.receipt("validate"),
    log:
        BOARD.log("validate"),
    localrule: True
    params:
        entry=inputs.entry,
    run:
        plan.call(rule, wildcards, params, input)


checkpoint roll_call:
    """The verdicts decide which of the other rules each board goes through."""
    input:
        expand(BOARD.verdict, board=plan.boards),
        plan.check_receipt("roll_call"),
    output:
        RUN.routes,
        receipt=RUN.receipt("roll_call"),
    log:
        RUN.log("roll_call"),
    localrule: True
    params:
        boards=list(plan.boards),
    run:
        plan.call(rule, wildcards, params, input)
