"""What each subcommand does. It imports what it needs, so that --help is instant."""

from __future__ import annotations

import json
import os
import re
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import ladders
from ladders.game.faults import BoardError, tell

if TYPE_CHECKING:
    from ladders.arguments import Arguments
    from ladders.marking.marks import Pupil

MOST_PLAYED_ROLLS = 10**6


def check(options: Namespace) -> int:
    """Say what each file holds, and its faults. Exit 1 on an error or a missed checklist."""
    from ladders.game.board import missed
    from ladders.report.terminal import description

    arguments = _arguments(options)
    status = 0
    for board in arguments.boards():
        game = board.game
        if game:
            print(description(board), flush=True)
        if not game or missed(game.board, game.checklist):
            status = 1
    _print_marks(arguments.pupils)
    return status


def solve(options: Namespace) -> int:
    """Print the exact figures of a board, or compare several in one table. Exit 1 on an error."""
    from ladders.report.terminal import Solving, comparison, exact_figures

    arguments = _arguments(options)
    given = list(arguments.boards(one_for_each_pupil=options.json))
    boards = [board for board in given if board.game]
    if not boards:
        if not options.json:
            _print_marks(arguments.pupils)
        return 1
    pace, players = arguments.pace(boards), arguments.players
    solved = [Solving.of(board, players, pace) for board in boards]
    if options.json:
        figures = [asdict(each.exact.figures(players)) for each in solved]
        named = [{"file": b.name} | its for b, its in zip(boards, figures, strict=True)]
        print(json.dumps(figures[0] if len(given) == 1 else named, indent=2))
    else:
        words = exact_figures(solved[0]) if len(given) == 1 else comparison(solved)
        print(f"{words}\n\nMinutes are at {pace}.")
        _print_marks(arguments.pupils)
    return 1 if len(boards) < len(given) else 0


def play(options: Namespace) -> int:
    """Replay game I, roll by roll: the game in that row of games.parquet, for that seed."""
    from ladders.exact.solution import Solution
    from ladders.game.machine import compile_game
    from ladders.report.terminal import commentary
    from ladders.simulation.replay import replay

    arguments = _arguments(options)
    game = arguments.one_board().good_game
    exact = Solution(compile_game(game))
    if exact.mean_rolls is None or exact.mean_rolls > MOST_PLAYED_ROLLS:
        raise BoardError(
            f"{options.file}: a game takes over {MOST_PLAYED_ROLLS:,} rolls on average, too many "
            "to show. 'ladders solve' gives its figures."
        )
    for line, aside in commentary(game, replay(exact.machine, arguments.seed, options.game)):
        print(line, flush=bool(aside))
        if aside:
            print(f"    ({aside})", file=sys.stderr)
    return 0


def race(options: Namespace) -> int:
    """Each pawn's chance to win from these squares, and the time still to play."""
    from ladders.analysis import races
    from ladders.report.terminal import jump_notes, race_figures

    arguments = _arguments(options)
    board = arguments.one_board()
    game, pace = board.good_game, arguments.pace([board])
    with _naming(options.file):
        raced = races.race(game, options.squares, pace)
    tell("note", jump_notes(game, options.squares))
    if options.json:
        print(json.dumps(asdict(raced), indent=2))
    else:
        print(race_figures(game, raced, pace))
    return 0


def draw(options: Namespace) -> int:
    """Write a picture of the board: .png, .svg, or .pdf for a page to print and play."""
    from ladders.game.rule_sheet import rule_sheet
    from ladders.plots.board import printable_figure
    from ladders.plots.fonts import unprintable
    from ladders.plots.latin_font import rendered_for_print
    from ladders.plots.style import rendered, styled

    game = _arguments(options).one_board().good_game
    form = options.output.suffix.lower().removeprefix(".")
    with _naming(options.file):
        figure = ladders.draw(game)
    if form == "pdf":
        title = game.title or Path(options.file).stem
        with styled():
            figure = printable_figure(game.board, title, rule_sheet(game))
        if letters := unprintable(title):
            tell("note", [f"the printed title leaves out {letters}, which no installed font has."])
        content = rendered_for_print(figure)
    else:
        content = rendered(figure, form)
    options.output.write_bytes(content)
    print(f"wrote {options.output}")
    return 0


def init(options: Namespace) -> int:
    """Write a starter config and boards into DIR. Files that are there already are kept."""
    from ladders.config import project

    for path, written in project.init(options.folder).items():
        print(f"wrote {path}" if written else f"kept  {path}")
    print(f"\nNext: go into {options.folder}, and type 'ladders run'.")
    return 0


def run(options: Namespace) -> int:
    """Turn the boards in config/config.yaml into results/report.html, on all cores.

    Other options go to Snakemake: --cores 2, --dry-run, --profile profiles/slurm, or --unlock
    after a run was killed. Exit 1 if a board fails.
    """
    from ladders.pipeline.launch import CONFIG_FILES, snakemake_command

    for setting in options.config:
        if not re.match(r"[A-Za-z_][\w-]*\w=", setting):  # Snakemake would give a traceback
            raise BoardError(f"--config: {setting!r}: write a key and its value, as in games=1e4.")
    os.environ[CONFIG_FILES] = "\n".join(str(file.absolute()) for file in options.configfile)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # until the new process can take it
    os.execv(sys.executable, snakemake_command(options.snakemake, options.config))


def _arguments(options: Namespace) -> Arguments:
    from ladders.arguments import Arguments

    return Arguments(options)


def _print_marks(pupils: Sequence[Pupil]) -> None:
    from ladders.report.marks import marks_in_words

    for pupil in pupils:
        print(f"\n{marks_in_words(pupil)}")


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except BoardError as error:
        raise BoardError(*(f"{file}: {fault}" for fault in error.faults)) from None
