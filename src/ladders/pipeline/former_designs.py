"""A designed board that a run replaces although its order is the same, as after an upgrade.

Somebody may have printed it, and no search would find it again. So it is kept.
"""

from contextlib import suppress
from dataclasses import dataclass

from ladders.analysis.tally import Simulation
from ladders.config.entry import Entry
from ladders.config.verdicts import verdict_of
from ladders.design.target import Design
from ladders.game.board import Game
from ladders.judging.verdict import SearchOutcome
from ladders.output.files import BoardFiles
from ladders.output.store import load


@dataclass(frozen=True)
class _Former:
    """The parts of the last run's verdict that every version has written."""

    game: Game
    like: Game | None
    design: Design


def is_replaced_unasked(files: BoardFiles, entry: Entry, seed: int) -> bool:
    """Ask this once the search has run, and while the last run's verdict is still there."""
    try:
        former = load(files.verdict, _Former)
        found = load(files.design, SearchOutcome).design
    except (OSError, ValueError):  # the last run had no designed board here
        return False
    if found and found.jumps == former.design.jumps:
        return False
    return _is_the_same_order(former, entry) and _had_this_seed(files, seed)


def _is_the_same_order(former: _Former, entry: Entry) -> bool:
    now = verdict_of(entry.before_its_search)
    if former.design.target != entry.target or now.game is None:
        return False
    return _given(former.game, former.like) == _given(now.game, now.like)


def _given(game: Game, like: Game | None) -> list[Game]:
    """The games that a search is given: the board without its jumps, and its like."""
    bare = game.with_board(jumps={})
    return [each.unnamed() for each in (bare, like) if each]


def _had_this_seed(files: BoardFiles, seed: int) -> bool:
    with suppress(OSError, ValueError):
        return load(files.simulation, Simulation).seed == seed
    return True  # nobody can tell, so it is safer to keep the board
