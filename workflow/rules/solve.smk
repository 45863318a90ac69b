rule solve:
    """The exact figures, and why the board plays as it does."""
    input:
        plan.check_receipt("solve"),
        rules.validate.output,
    output:
        BOARD.board,
        BOARD.exact,
        BOARD.distribution,
        BOARD.explanation,
        BOARD.receipt("solve"),
    log:
        BOARD.log("solve"),
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        players=settings.players,
    run:
        plan.call("solve", wildcards, **params)
