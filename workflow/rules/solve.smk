rule solve:
    """The exact figures, and why the board plays as it does."""
    input:
        BOARD.receipt("validate"),
    output:
        BOARD.board,
        BOARD.exact,
        BOARD.distribution,
        BOARD.tables(*SOLVED),
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        players=settings.players,
        pace=settings.pace,
    run:
        plan.call(rule, wildcards, params, input)
