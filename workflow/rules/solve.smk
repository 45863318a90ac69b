rule solve:
    """The exact figures, and why the board plays as it does."""
    input:
        plan.check_receipt("solve"),
        rules.validate.output,
    output:
        BOARD.board,
        BOARD.exact,
        BOARD.distribution,
        BOARD.tables(*SOLVED),
        BOARD.receipt("solve"),
    log:
        BOARD.log("solve"),
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        players=settings.players,
        seconds_per_turn=settings.seconds_per_turn,
    run:
        plan.call("solve", wildcards, **params)
