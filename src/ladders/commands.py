"""What each subcommand does. It imports what it needs, so that --help is instant."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import ladders
from ladders.game.faults import BoardError

if TYPE_CHECKING:
    from ladders.game.board import Game
    from ladders.game.pace import Pace

MOST_PLAYED_ROLLS = 10**6


def check(options: Namespace) -> int:
    """Say what each file holds, and its faults. Exit 1 on an error or a missed checklist."""
    from ladders.game.board import missed
    from ladders.report.terminal import description

    status = 0
    for name, game in _games(options, _like(options)):
        if game:
            print(description(name, game), flush=True)
        if not game or missed(game.board, game.checklist):
            status = 1
    return status


def solve(options: Namespace) -> int:
    """Print the exact figures of a board, or compare several in one table. Exit 1 on an error."""
    from ladders.analysis.marking import mark
    from ladders.report.terminal import Solving, comparison, exact_figures

    like = _like(options)
    games = list(_games(options, like))
    boards = []
    for name, game in games:
        if game:
            exact = ladders.solve(
                game,
                options.players,
                options.seconds_per_turn,
                seconds_per_roll=options.seconds_per_roll,
            )
            marked = mark(game, exact.mean, like) if like else None
            boards.append(Solving(name=name, game=game, exact=exact, mark=marked))
    alone = len(games) == 1
    if boards and options.json:
        figures = [asdict(board.exact.figures(options.players)) for board in boards]
        named = [{"file": b.name} | its for b, its in zip(boards, figures, strict=True)]
        print(json.dumps(figures[0] if alone else named, indent=2))
    elif boards:
        words = exact_figures(boards[0]) if alone else comparison(boards)
        print(f"{words}\n\nMinutes are at {_pace(options)}.")
    return 1 if len(boards) < len(games) else 0


def play(options: Namespace) -> int:
    """Replay game I, roll by roll: the game in that row of games.parquet, for that seed."""
    from ladders.exact.solution import Solution
    from ladders.game.machine import compile_game
    from ladders.report.terminal import commentary
    from ladders.simulation.replay import replay

    exact = Solution(compile_game(_game(options)))
    if exact.mean_rolls is None or exact.mean_rolls > MOST_PLAYED_ROLLS:
        raise BoardError(
            f"{options.file}: a game takes over {MOST_PLAYED_ROLLS:,} rolls on average, too many "
            "to show. 'ladders solve' gives its figures."
        )
    for line in commentary(replay(exact.machine, options.seed, options.game)):
        print(line)
    return 0


def race(options: Namespace) -> int:
    """Each pawn's chance to win from these squares, and the time still to play."""
    from ladders.report.terminal import jump_notes, race_figures

    game = _game(options)
    with _naming(options.file):
        raced = ladders.race(
            game,
            options.squares,
            options.seconds_per_turn,
            seconds_per_roll=options.seconds_per_roll,
        )
    tell("note", jump_notes(game, options.squares))
    if options.json:
        print(json.dumps(asdict(raced), indent=2))
    else:
        print(race_figures(game, raced, _pace(options)))
    return 0


def draw(options: Namespace) -> int:
    """Write a picture of the board: .png, .svg, or .pdf for a page to print and play."""
    from ladders.game.words import rules_in_words
    from ladders.plots.board import printable_figure, unprintable
    from ladders.plots.style import rendered, styled

    game = _game(options)
    form = options.output.suffix.lower().removeprefix(".")
    with _naming(options.file):
        figure = ladders.draw(game)
    if form == "pdf":
        title = game.title or options.file.stem
        with styled():
            figure = printable_figure(game.board, title, rules_in_words(game))
        if letters := unprintable(title):
            tell("note", [f"the printed title leaves out {letters}, which its font lacks."])
    options.output.write_bytes(rendered(lambda: figure, form))
    print(f"wrote {options.output}")
    return 0


def init(options: Namespace) -> int:
    """Write a starter config and boards into DIR. Files that are there already are kept."""
    from ladders.pipeline import project

    for path, written in project.init(options.folder).items():
        print(f"wrote {path}" if written else f"kept  {path}")
    print(f"\nNext: go into {options.folder}, and type 'ladders run'.")
    return 0


def run(options: Namespace) -> int:
    """Turn the boards in config/config.yaml into results/report.html, on all cores.

    Other options go to Snakemake: --cores 2, --config games=1e4, --dry-run,
    --profile profiles/slurm, or --unlock after a run was killed. Exit 1 if a board fails.
    """
    from ladders.pipeline.project import CONFIG_FILES, snakemake_command

    os.environ[CONFIG_FILES] = "\n".join(str(file.absolute()) for file in options.configfile)
    os.execv(sys.executable, snakemake_command(options.snakemake))


def tell(kind: str, lines: Sequence[str]) -> None:
    for line in lines:
        print(f"{kind}: {line}", file=sys.stderr)


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except BoardError as error:
        raise BoardError(*(f"{file}: {fault}" for fault in error.faults)) from None


def _pace(options: Namespace) -> Pace:
    from ladders.game.pace import pace_of

    return pace_of(options.seconds_per_roll, options.seconds_per_turn)


def _like(options: Namespace) -> Game | None:
    return ladders.load(options.like) if options.like else None


def _game(options: Namespace) -> Game:
    return ladders.load(options.file, like=_like(options), variable=options.variable)


def _games(options: Namespace, like: Game | None) -> Iterator[tuple[str, Game | None]]:
    """Each board in the files and folders, or None after its faults have been told."""
    from ladders.formats.stored import board_files

    for given in options.files:
        paths: list[Path] = board_files(given.iterdir()) if given.is_dir() else [given]
        if not paths:
            tell("error", [f"{given}: this folder has no files. Name another."])
            yield str(given), None
        for path in paths:
            try:
                yield from _boards_in(path, like, options)
            except BoardError as error:
                tell("error", error.faults)
                yield str(path), None


def _boards_in(
    path: Path, like: Game | None, options: Namespace
) -> Iterator[tuple[str, Game | None]]:
    """Against a checklist, all that a pupil made, as in a class. JSON is of one board a file."""
    from ladders.formats.assembly import assemble
    from ladders.formats.hand_in import is_handout, read_hand_in
    from ladders.formats.plain import printable
    from ladders.formats.read import located

    name = printable(str(path))
    if not is_handout(like) or vars(options).get("json"):
        yield name, ladders.load(path, like=like, variable=options.variable)
        return
    works = read_hand_in([located(path)], options.variable, like, lambda d: assemble([d], like))
    tell("note", list(dict.fromkeys(note for work in works for note in work.notes)))
    for work in works:
        tell("error", work.faults)
        called = f"{name}, {work.variable}" if len(works) > 1 else name
        yield called, work.game
