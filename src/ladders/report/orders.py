"""The answer to a design's order, in one line for the terminal and the summary."""

from ladders.analysis.timing import Timing
from ladders.design.target import Target
from ladders.game.faults import listed
from ladders.report.result import Analysed
from ladders.text import UNKNOWN, as_stated, counted, with_margin


def order_in_words(board: Analysed) -> str:
    """What was ordered, and what was reached. A design that misses its order is an error."""
    design = board.verdict.design
    assert design
    target = design.target
    if design.timing:
        ordered, reached = _times(target, design.timing)
    else:
        ordered, reached = _turns(target, board)
    line = f"Ordered for {counted(target.players, 'player')}: {ordered}. Reached: {reached}."
    if design.leaves_time_unused:
        return f"{line} No slower board was found."
    return line


def _times(target: Target, timing: Timing) -> tuple[str, str]:
    ordered, reached = [], []
    if target.minutes:
        ordered.append(f"{as_stated(target.minutes, 'minute')} on average")
        reached.append(_beside(target.minutes, timing.minutes, timing.margin))
    if target.p95_minutes:
        ordered.append(f"19 games in 20 within {as_stated(target.p95_minutes, 'minute')}")
        reached.append(_beside(target.p95_minutes, timing.p95, timing.p95_margin))
    return listed(ordered), f"{listed(reached)} minutes"


def _beside(ordered: float, minutes: float | None, margin: float | None) -> str:
    """With as many decimals as the order has, so that rounding can't carry it past a deadline."""
    decimals = next((count for count in (1, 2) if round(ordered, count) == ordered), 3)
    return with_margin(minutes, margin, decimals)


def _turns(target: Target, board: Analysed) -> tuple[str, str]:
    mean = counted(board.mean, "turn", 2)
    if isinstance(target.mean, str):
        return f"the {target.mean} game that the search can find", mean
    if target.mean:
        return f"{as_stated(target.mean, 'turn')} on average", mean
    way = "longer" if target.longer_by else "shorter"
    least = as_stated(target.longer_by or target.shorter_by, "turn")
    gap = UNKNOWN
    if board.mark and board.mark.difference is not None:
        gap = counted(abs(board.mark.difference), "turn", 2)
    return f"at least {least} {way} than {board.verdict.like_name}", gap
