rule shard:
    """One part of a long simulation. The parts run side by side."""
    input:
        BOARD.game,
        order=BOARD.order("simulate"),
    output:
        temp(BOARD.shard("{shard}")),
    log:
        BOARD.log("shard-{shard}"),
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        python=PYTHON,
    message:
        "Playing shard {wildcards.shard} of {wildcards.board}"
    shell:
        "{params.python:q} -P -m ladders.pipeline shard {input.order:q} {wildcards.shard} 2> {log:q}"


rule simulate:
    """The table of games: streamed from the shards, or played here if there are none."""
    input:
        BOARD.game,
        plan.shards,
        order=BOARD.order("simulate"),
    output:
        BOARD.games,
        BOARD.simulation,
    log:
        BOARD.log("simulate"),
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        python=PYTHON,
    message:
        "Simulating {wildcards.board}"
    shell:
        "{params.python:q} -P -m ladders.pipeline simulate {input.order:q} 2> {log:q}"
