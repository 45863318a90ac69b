rule study_part:
    """Some of a study's variants. The parts run side by side."""
    input:
        inputs.users_files_of_study,
        plan.check_receipt("study_part"),
    output:
        temp(STUDY.part("{part}")),
        receipt=STUDY.receipt("part-{part}"),
    log:
        STUDY.log("part-{part}"),
    resources:
        mem_mb=4000,
        runtime=60,
    params:
        part=lambda wildcards: int(wildcards["part"]),
        entry=inputs.study_entry,
        players=settings.players,
        pace=settings.pace,
    run:
        plan.call(rule, wildcards, params, input)


rule study:
    """A study's table."""
    input:
        inputs.users_files_of_study,
        inputs.study_parts,
        plan.check_receipt("study"),
    output:
        STUDY.variants,
        STUDY.verdict,
        receipt=STUDY.receipt("study"),
    log:
        STUDY.log("study"),
    localrule: True
    params:
        entry=inputs.study_entry,
        players=settings.players,
        pace=settings.pace,
    run:
        plan.call(
            rule, wildcards, params
        )  # the parts are temporary, so the receipt leaves them out


rule plot_study:
    """A study's figure."""
    input:
        STUDY.variants,
        plan.check_receipt("plot_study"),
    output:
        report(STUDY.picture, category="Studies", labels={"study": "{study}"}),
        plan.copies([STUDY.picture]),
        receipt=STUDY.receipt("plot_study"),
    log:
        STUDY.log("plot_study"),
    localrule: True
    params:
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)
