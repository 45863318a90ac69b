rule solve:
    """The exact figures, and why the board plays as it does."""
    input:
        BOARD.verdict,
        order=BOARD.order("solve"),
    output:
        BOARD.board,
        BOARD.exact,
        BOARD.distribution,
        BOARD.explanation,
    log:
        BOARD.log("solve"),
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        python=PYTHON,
    message:
        "Solving {wildcards.board}"
    shell:
        "{params.python:q} -P -m ladders.pipeline solve {input.order:q} 2> {log:q}"
