rule draw:
    """A board that is small enough: its picture, its maps and its page to print."""
    input:
        plan.check_receipt("draw"),
        rules.solve.output,
    output:
        report(BOARD.figures("board"), category="Boards", labels={"board": "{board}"}),
        BOARD.figures("visits", "turns-left", "odds"),
        BOARD.printable,
        BOARD.receipt("draw"),
    log:
        BOARD.log("draw"),
    localrule: True
    run:
        plan.call("draw", wildcards)


rule diagram:
    """The transition diagram of a tiny board."""
    input:
        plan.check_receipt("diagram"),
        rules.solve.output,
    output:
        BOARD.figures("transitions"),
        BOARD.receipt("diagram"),
    log:
        BOARD.log("diagram"),
    localrule: True
    run:
        plan.call("diagram", wildcards)


rule plot_trials:
    """A board's observed trials beside ours."""
    input:
        plan.check_receipt("plot_trials"),
        rules.compare.output,
    output:
        report(BOARD.figure("observed"), category="Observed trials", labels={"board": "{board}"}),
        BOARD.receipt("plot_trials"),
    log:
        BOARD.log("plot_trials"),
    localrule: True
    run:
        plan.call("plot_trials", wildcards)


rule page:
    """A board's charts and its page."""
    input:
        plan.check_receipt("page"),
        rules.compare.output,
        plan.made_by("draw", "diagram", "plot_trials"),
    output:
        report(BOARD.figures("lengths"), category="Lengths", labels={"board": "{board}"}),
        BOARD.figures("jumps", "die", "running-mean", "one-game"),
        BOARD.page,
        BOARD.receipt("page"),
    log:
        BOARD.log("page"),
    localrule: True
    params:
        seconds_per_turn=settings.seconds_per_turn,
    run:
        plan.call("page", wildcards, **params)


rule summary:
    """The comparison plots and the report, with the bad boards in it too."""
    input:
        plan.check_receipt("summary"),
        rules.roll_call.output,
        plan.made_by("compare", "plot_trials"),
        expand(STUDY.receipt("study"), study=plan.studies),
    output:
        report(RUN.figures("means", "distributions", "finished"), category="All boards"),
        RUN.summary,
        RUN.tables(*COMBINED),
        RUN.report,
        RUN.report_text,
        RUN.closing,
        RUN.failures,
        RUN.receipt("summary"),
    log:
        RUN.log("summary"),
    localrule: True
    params:
        boards=list(plan.members),
        studies=list(plan.studies),
        settings=settings.reported,
    run:
        plan.call("summary", wildcards, **params)
