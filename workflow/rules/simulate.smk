# A new title changes a board's verdict, but must replay no games. So `shard` and `simulate` mark
# their inputs as ancient and leave them out of their receipts. They rerun for a new `game_digest`,
# which covers all that bears on play.


rule shard:
    """One part of a long simulation. The parts run side by side."""
    input:
        ancient([BOARD.verdict, RUN.routes]),
        plan.check_receipt("shard"),
    output:
        temp(BOARD.shard("{part}")),
        receipt=BOARD.receipt("shard-{part}"),
    log:
        BOARD.log("shard-{part}"),
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        part=lambda wildcards: int(wildcards["part"]),
        game_digest=inputs.game_digest,
        seed=settings.seed,
        games=settings.games,
        max_rolls=settings.roll_budget,
    run:
        plan.call(rule, wildcards, params)


rule simulate:
    """The table of games: streamed from the shards, or played here if there are none."""
    input:
        ancient([BOARD.verdict, RUN.routes]),
        inputs.shards,
        plan.check_receipt("simulate"),
    output:
        BOARD.games,
        BOARD.simulation,
        receipt=BOARD.receipt("simulate"),
    log:
        BOARD.log("simulate"),
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        game_digest=inputs.game_digest,
        seed=settings.seed,
        games=settings.games,
        max_rolls=settings.roll_budget,
    run:
        plan.call(rule, wildcards, params)


rule compare:
    """The trial table, and whether the games fit the exact law."""
    input:
        BOARD.verdict,
        BOARD.games,
        BOARD.simulation,
        BOARD.distribution,
        BOARD.tables("exact", "players", "seats"),
        plan.check_receipt("compare"),
    output:
        BOARD.trials,
        BOARD.tables(*COMPARED),
        receipt=BOARD.receipt("compare"),
    log:
        BOARD.log("compare"),
    localrule: True
    params:
        trials=settings.trials,
        games_per_trial=settings.games_per_trial,
        players=settings.players,
    run:
        plan.call(rule, wildcards, params, input)
