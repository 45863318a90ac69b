"""The summary of all boards: the report and its figures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ladders.plots.comparison import Series, distributions_figure, finished_figure, means_figure
from ladders.plots.style import blank, svg
from ladders.report.render import markdown, page
from ladders.report.result import Analysed, Refused, Result

_FIGURES = {
    "means": means_figure,
    "distributions": distributions_figure,
    "finished": finished_figure,
}


def summary_files(
    results: Sequence[Result], settings: Mapping[str, Any], versions: Mapping[str, str]
) -> dict[str, bytes]:
    """The content of each file, by its path in the results folder."""
    analysed = [result for result in results if isinstance(result, Analysed)]
    solved = [result for result in analysed if result.exact.mean is not None]
    series = [each for each in map(_series, solved) if each]
    files = {
        f"figures/{name}.svg": svg(draw(series) if series else blank())
        for name, draw in _FIGURES.items()
    }

    classes: dict[str | None, list[Result]] = defaultdict(list)
    for result in results:
        if result.like and result.like.checklist:
            classes[result.like_name].append(result)
    context = {
        "main_class": next((c for c in classes.values() if _leads(c, results)), None),
        "results": results,
        "refused": [result for result in results if isinstance(result, Refused)],
        "analysed": analysed,
        "solved": solved,
        "classes": classes,
        "files": files if series else {},
        "settings": settings,
        "versions": versions,
        "minutes_per_turn": settings["seconds_per_turn"] / 60,
    }
    return files | {
        "report.md": markdown("summary.md", context).encode(),
        "report.html": page("summary.md", context, files).encode(),
    }


def _leads(members: Sequence[Result], results: Sequence[Result]) -> bool:
    """Pupils' boards that make up most of the run are what the reader came for."""
    designed = sum(isinstance(member, Analysed) and bool(member.design) for member in members)
    return 2 * (len(members) - designed) > len(results)


def _series(result: Analysed) -> Series | None:
    curve, mean, test = result.comparison.curve, result.exact.mean, result.comparison.agreement
    return Series(result.name, curve, mean, test.mean if test else None) if curve and mean else None
