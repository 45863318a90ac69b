rule study_part:
    """Some of a study's variants. The parts run side by side."""
    output:
        temp(STUDY.part("{part}")),
    resources:
        mem_mb=4000,
        runtime=60,
    params:
        part=lambda wildcards: int(wildcards["part"]),
        entry=plan.study_entry,
        players=settings.players,
        pace=settings.pace,
    run:
        plan.call(rule, wildcards, params, input)


rule study:
    """A study's table."""
    input:
        plan.study_parts,
    output:
        STUDY.variants,
        STUDY.verdict,
    localrule: True
    params:
        entry=plan.study_entry,
        players=settings.players,
        pace=settings.pace,
    run:
        plan.call(rule, wildcards, params, input)


rule plot_study:
    """A study's figure."""
    input:
        STUDY.receipt("study"),
    output:
        report(STUDY.picture, category="Studies", labels={"study": "{study}"}),
        plan.copies([STUDY.picture]),
    localrule: True
    params:
        formats=settings.figure_formats,
    run:
        plan.call(rule, wildcards, params, input)
