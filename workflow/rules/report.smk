rule draw:
    """A board that is small enough: its picture, its maps and its page to print."""
    input:
        BOARD.verdict,
        BOARD.tables("squares", "jumps", "odds"),
        plan.check_receipt("draw"),
    output:
        report(BOARD.figures("board"), category="Boards", labels={"board": "{board}"}),
        BOARD.figures("visits", "turns-left", "odds"),
        plan.copies(BOARD.figures("board", "visits", "turns-left", "odds")),
        BOARD.printable,
        receipt=BOARD.receipt("draw"),
    log:
        BOARD.log("draw"),
    localrule: True
    params:
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)


rule diagram:
    """The transition diagram of a tiny board."""
    input:
        BOARD.table("transitions"),
        plan.check_receipt("diagram"),
    output:
        BOARD.figures("transitions"),
        plan.copies(BOARD.figures("transitions")),
        receipt=BOARD.receipt("diagram"),
    log:
        BOARD.log("diagram"),
    localrule: True
    params:
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)


rule plot_trials:
    """A board's observed trials beside ours."""
    input:
        BOARD.trials,
        BOARD.tables("observed", "observed_trials"),
        plan.check_receipt("plot_trials"),
    output:
        report(BOARD.figure("observed"), category="Observed trials", labels={"board": "{board}"}),
        plan.copies(BOARD.figures("observed")),
        receipt=BOARD.receipt("plot_trials"),
    log:
        BOARD.log("plot_trials"),
    localrule: True
    params:
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)


rule page:
    """A board's charts and its page."""
    input:
        BOARD.verdict,
        BOARD.exact,
        BOARD.simulation,
        BOARD.trials,
        BOARD.tables(*SOLVED, *COMPARED),
        inputs.of_boards_in("party", *BOARD.ordered_tables(*OF_THE_PARTY)),
        inputs.of_boards_in("draw", *BOARD.figures("board", "visits", "turns-left", "odds")),
        inputs.of_boards_in("diagram", BOARD.figure("transitions")),
        inputs.of_boards_in("plot_trials", BOARD.figure("observed")),
        plan.check_receipt("page"),
    output:
        report(BOARD.figures("lengths"), category="Lengths", labels={"board": "{board}"}),
        report(BOARD.figures("playing-time"), category="Minutes", labels={"board": "{board}"}),
        BOARD.figures("jumps", "die", "running-mean", "one-game"),
        plan.copies(BOARD.figures("lengths", "playing-time")),
        plan.copies(BOARD.figures("jumps", "die", "running-mean", "one-game")),
        BOARD.page,
        receipt=BOARD.receipt("page"),
    log:
        BOARD.log("page"),
    localrule: True
    params:
        pace=settings.pace,
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)


rule summary:
    """The comparison plots and the report, with the bad boards in it too."""
    input:
        RUN.routes,
        expand(BOARD.verdict, board=plan.boards),
        inputs.of_boards_in("solve", BOARD.exact),
        inputs.of_boards_in("simulate", BOARD.simulation),
        inputs.of_boards_in("compare", *BOARD.tables(*COMBINED)),
        inputs.of_boards_in("plot_trials", BOARD.figure("observed")),
        expand([STUDY.verdict, STUDY.variants, STUDY.picture], study=plan.studies),
        RUN.rerun,  # the report links to it
        plan.check_receipt("summary"),
    output:
        report(
            RUN.figures("means", "playing-time", "distributions", "finished"),
            category="All boards",
        ),
        plan.copies(RUN.figures("means", "playing-time", "distributions", "finished")),
        RUN.summary,
        RUN.tables(*COMBINED),
        RUN.report,
        RUN.report_text,
        RUN.closing,
        RUN.failures,
        receipt=RUN.receipt("summary"),
    log:
        RUN.log("summary"),
    localrule: True
    params:
        boards=list(plan.boards),
        studies=list(plan.studies),
        notes=plan.notes,
        settings=settings.reported,
        pace=settings.pace,
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)
