rule design:
    """Search for the jumps of an entry that has a `design`."""
    input:
        order=BOARD.order("design"),
    output:
        BOARD.design,
    log:
        BOARD.log("design"),
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        python=PYTHON,
    message:
        "Designing {wildcards.board}"
    shell:
        "{params.python:q} -P -m ladders.pipeline design {input.order:q} 2> {log:q}"


checkpoint validate:
    """Its verdict decides whether a board goes on to the other rules."""
    input:
        plan.design,
        order=BOARD.order("validate"),
    output:
        BOARD.verdict,
        BOARD.game,
    log:
        BOARD.log("validate"),
    localrule: True
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        python=PYTHON,
    message:
        "Validating {wildcards.board}"
    shell:
        "{params.python:q} -P -m ladders.pipeline validate {input.order:q} 2> {log:q}"
