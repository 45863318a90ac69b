rule draw:
    """A board that is small enough: its picture, its maps and its page to print."""
    input:
        BOARD.receipt("solve"),
    output:
        report(BOARD.figures("board"), category="Boards", labels={"board": "{board}"}),
        BOARD.figures("visits", "turns-left", "odds"),
        plan.copies(BOARD.figures("board", "visits", "turns-left", "odds")),
        BOARD.printable,
    localrule: True
    params:
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)


rule diagram:
    """The transition diagram of a tiny board."""
    input:
        BOARD.receipt("solve"),
    output:
        BOARD.figures("transitions"),
        plan.copies(BOARD.figures("transitions")),
    localrule: True
    params:
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)


rule plot_trials:
    """A board's observed trials beside ours."""
    input:
        BOARD.receipt("compare"),
    output:
        report(BOARD.figure("observed"), category="Observed trials", labels={"board": "{board}"}),
        plan.copies(BOARD.figures("observed")),
    localrule: True
    params:
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)


rule page:
    """A board's charts and its page."""
    input:
        BOARD.receipt("compare"),
        plan.made_by("draw", "diagram", "plot_trials"),
    output:
        report(BOARD.figures("lengths"), category="Lengths", labels={"board": "{board}"}),
        report(BOARD.figures("playing-time"), category="Minutes", labels={"board": "{board}"}),
        BOARD.figures("jumps", "die", "running-mean", "one-game"),
        plan.copies(BOARD.figures("lengths", "playing-time")),
        plan.copies(BOARD.figures("jumps", "die", "running-mean", "one-game")),
        BOARD.page,
    localrule: True
    params:
        pace=settings.pace,
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)


rule summary:
    """The comparison plots and the report, with the bad boards in it too."""
    input:
        RUN.receipt("roll_call"),
        RUN.receipt("rerun"),
        plan.made_by("compare", "plot_trials"),
        expand(STUDY.receipt("plot_study"), study=plan.studies),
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
