rule feedback:
    """A pupil's page to send on, also if the file is an error."""
    input:
        plan.check_receipt("feedback"),
        rules.validate.output,
    output:
        BOARD.feedback,
        BOARD.receipt("feedback"),
    log:
        BOARD.log("feedback"),
    localrule: True
    run:
        plan.call("feedback", wildcards)


rule marks:
    """The marks of a class: a row for each board, and a workbook with a row for each pupil."""
    input:
        plan.check_receipt("marks"),
        rules.roll_call.output,
    output:
        RUN.marks,
        RUN.workbook,
        RUN.receipt("marks"),
    log:
        RUN.log("marks"),
    localrule: True
    params:
        boards=list(plan.members),
    run:
        plan.call("marks", wildcards, **params)
