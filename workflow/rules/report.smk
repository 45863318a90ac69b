rule page:
    """A board's figures, its page and its printable PDF."""
    input:
        BOARD.verdict,
        BOARD.findings,
        order=BOARD.order("page"),
    output:
        BOARD.page,
        BOARD.drawn,
    log:
        BOARD.log("page"),
    localrule: True
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        python=PYTHON,
    message:
        "Drawing the page of {wildcards.board}"
    shell:
        "{params.python:q} -P -m ladders.pipeline page {input.order:q} 2> {log:q}"


rule summary:
    """The comparison plots and the report, with the bad boards in it too."""
    input:
        plan.verdicts,
        plan.findings,
        order=RUN.order("summary"),
    output:
        RUN.summary,
        RUN.report,
        RUN.report_text,
        RUN.drawn,
        RUN.closing,
        RUN.failures,
    log:
        RUN.log("summary"),
    localrule: True
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        python=PYTHON,
    message:
        "Writing the report"
    shell:
        "{params.python:q} -P -m ladders.pipeline summary {input.order:q} 2> {log:q}"


rule conclude:
    """Once all else is done, fail the run if a board is an error or disagrees."""
    input:
        plan.verdicts,
        plan.results,
        rules.summary.output,
        order=RUN.order("conclude"),
    output:
        RUN.passed,
    log:
        RUN.log("conclude"),
    localrule: True
    conda:
        "../envs/ladders.yaml"
    resources:
        mem_mb=200,
        runtime=5,
    params:
        python=PYTHON,
    message:
        "Checking that every board passed"
    shell:
        "{params.python:q} -P -m ladders.pipeline conclude {input.order:q} 2> {log:q}"
