# These two rerun for a new `game`, and not for every new verdict: a new title replays nothing.


rule shard:
    """One part of a long simulation. The parts run side by side."""
    input:
        plan.check_receipt("shard"),
        ancient(BOARD.verdict),
    output:
        temp(BOARD.shard("{part}")),
        temp(BOARD.receipt("shard-{part}")),
    log:
        BOARD.log("shard-{part}"),
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        part=lambda wildcards: int(wildcards.part),
        game=plan.game,
        seed=settings.seed,
        games=settings.games,
        max_rolls=settings.roll_budget,
    run:
        plan.call("shard", wildcards, **params)


rule simulate:
    """The table of games: streamed from the shards, or played here if there are none."""
    input:
        plan.check_receipt("simulate"),
        ancient(BOARD.verdict),
        plan.shards,
    output:
        BOARD.games,
        BOARD.simulation,
        BOARD.receipt("simulate"),
    log:
        BOARD.log("simulate"),
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        game=plan.game,
        seed=settings.seed,
        games=settings.games,
        max_rolls=settings.roll_budget,
    run:
        plan.call("simulate", wildcards, **params)


rule compare:
    """The trial table, and whether the games fit the exact law."""
    input:
        plan.check_receipt("compare"),
        rules.solve.output,
        rules.simulate.output,
    output:
        BOARD.trials,
        BOARD.tables(*COMPARED),
        BOARD.receipt("compare"),
    log:
        BOARD.log("compare"),
    localrule: True
    params:
        trials=settings.trials,
        games_per_trial=settings.games_per_trial,
        players=settings.players,
    run:
        plan.call("compare", wildcards, **params)
