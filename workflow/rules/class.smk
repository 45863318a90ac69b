rule feedback:
    """A pupil's page to send on, also if the file is an error."""
    input:
        BOARD.receipt("validate"),
    output:
        BOARD.feedback,
    localrule: True
    run:
        plan.call(rule, wildcards, params, input)


rule marks:
    """The marks of a class: a row for each board, and a workbook with a row for each pupil."""
    input:
        RUN.receipt("roll_call"),
    output:
        RUN.marks,
        RUN.workbook,
    localrule: True
    params:
        boards=list(plan.boards),
    run:
        plan.call(rule, wildcards, params, input)
