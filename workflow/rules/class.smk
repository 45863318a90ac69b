rule feedback:
    """A pupil's page to send on, also if the file is an error."""
    input:
        BOARD.verdict,
        plan.check_receipt("feedback"),
    output:
        BOARD.feedback,
        receipt=BOARD.receipt("feedback"),
    log:
        BOARD.log("feedback"),
    localrule: True
    run:
        plan.call(rule, wildcards, params, input)


rule marks:
    """The marks of a class: a row for each board, and a workbook with a row for each pupil."""
    input:
        RUN.routes,
        expand(BOARD.verdict, board=plan.boards),
        plan.check_receipt("marks"),
    output:
        RUN.marks,
        RUN.workbook,
        receipt=RUN.receipt("marks"),
    log:
        RUN.log("marks"),
    localrule: True
    params:
        boards=list(plan.boards),
    run:
        plan.call(rule, wildcards, params, input)
