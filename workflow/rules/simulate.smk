# These two rerun for a new `game_digest`, and not for every new verdict: a new title replays nothing.


rule shard:
    """One part of a long simulation. The parts run side by side."""
    input:
        ancient([BOARD.verdict, RUN.routes]),
    output:
        temp(BOARD.shard("{part}")),
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        part=lambda wildcards: int(wildcards["part"]),
        game_digest=plan.game_digest,
        seed=settings.seed,
        games=settings.games,
        max_rolls=settings.roll_budget,
    run:
        plan.call(rule, wildcards, params, input)


rule simulate:
    """The table of games: streamed from the shards, or played here if there are none."""
    input:
        ancient([BOARD.verdict, RUN.routes]),
        plan.shards,
    output:
        BOARD.games,
        BOARD.simulation,
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        game_digest=plan.game_digest,
        seed=settings.seed,
        games=settings.games,
        max_rolls=settings.roll_budget,
    run:
        plan.call(rule, wildcards, params, input)


rule compare:
    """The trial table, and whether the games fit the exact law."""
    input:
        BOARD.receipt("solve"),
        BOARD.receipt("simulate"),
    output:
        BOARD.trials,
        BOARD.tables(*COMPARED),
    localrule: True
    params:
        trials=settings.trials,
        games_per_trial=settings.games_per_trial,
        players=settings.players,
    run:
        plan.call(rule, wildcards, params, input)
