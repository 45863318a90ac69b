rule compare:
    """The trial table, and whether the games fit the exact law."""
    input:
        rules.solve.output,
        rules.simulate.output,
        order=BOARD.order("compare"),
    output:
        BOARD.trials,
        BOARD.comparison,
    log:
        BOARD.log("compare"),
    localrule: True
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        python=PYTHON,
    message:
        "Comparing the games on {wildcards.board} with its solution"
    shell:
        "{params.python:q} -P -m ladders.pipeline compare {input.order:q} 2> {log:q}"
