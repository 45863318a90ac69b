rule solve:
    """The exact figures, and why the board plays as it does."""
    input:
        BOARD.verdict,
        plan.check_receipt("solve"),
    output:
        BOARD.board,
        BOARD.exact,
        BOARD.distribution,
        BOARD.tables(*SOLVED),
        receipt=BOARD.receipt("solve"),
    log:
        BOARD.log("solve"),
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        players=settings.players,
        pace=settings.pace,
    run:
        plan.call(rule, wildcards, params, input)


rule party:
    """The page of a board that was designed for a playing time needs its party's tables."""
    input:
        BOARD.verdict,
        plan.check_receipt("party"),
    output:
        BOARD.ordered_tables(*OF_THE_PARTY),
        receipt=BOARD.receipt("party"),
    log:
        BOARD.log("party"),
    resources:
        mem_mb=4000,
        runtime=30,
    run:
        plan.call(rule, wildcards, params, input)
