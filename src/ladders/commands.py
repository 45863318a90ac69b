"""What each subcommand does. It imports what it needs, so that --help is instant."""

from __future__ import annotations

import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import ladders
from ladders.game.faults import BoardError, listed

if TYPE_CHECKING:
    from ladders.config.lookup import Lookup, NamedBoard
    from ladders.formats.assembly import Reading
    from ladders.formats.draft import Draft
    from ladders.game.board import Game
    from ladders.game.pace import Pace
    from ladders.marking.marks import Pupil

MOST_PLAYED_ROLLS = 10**6


def check(options: Namespace) -> int:
    """Say what each file holds, and its faults. Exit 1 on an error or a missed checklist."""
    from ladders.config.lookup import Lookup
    from ladders.game.board import missed
    from ladders.report.terminal import description

    status = 0
    pupils: list[Pupil] = []
    for board in _boards(options, Lookup(options.configfile), pupils):
        if board:
            print(description(board.name, board.game), flush=True)
        if not board or missed(board.game.board, board.game.checklist):
            status = 1
    _print_marks(pupils)
    return status


def solve(options: Namespace) -> int:
    """Print the exact figures of a board, or compare several in one table. Exit 1 on an error."""
    from ladders.config.lookup import Lookup
    from ladders.report.terminal import Solving, comparison, exact_figures

    lookup = Lookup(options.configfile)
    pupils: list[Pupil] = []
    given = list(_boards(options, lookup, pupils))
    boards = [board for board in given if board]
    if not boards:
        _print_marks(pupils)
        return 1
    pace = _pace(options, lookup, boards)
    players = options.players or lookup.players_for(boards)
    solved = [
        Solving.of(b.name, b.game, players, pace, b.like, b.like_name, b.pupil) for b in boards
    ]
    if options.json:
        figures = [asdict(each.exact.figures(players)) for each in solved]
        named = [{"file": b.name} | its for b, its in zip(boards, figures, strict=True)]
        print(json.dumps(figures[0] if len(given) == 1 else named, indent=2))
    else:
        words = exact_figures(solved[0]) if len(given) == 1 else comparison(solved)
        print(f"{words}\n\nMinutes are at {pace}.")
        _print_marks(pupils)
    return 1 if len(boards) < len(given) else 0


def play(options: Namespace) -> int:
    """Replay game I, roll by roll: the game in that row of games.parquet, for that seed."""
    from ladders.exact.solution import Solution
    from ladders.game.machine import compile_game
    from ladders.report.terminal import commentary
    from ladders.simulation.replay import replay

    game = _game(options)
    exact = Solution(compile_game(game))
    if exact.mean_rolls is None or exact.mean_rolls > MOST_PLAYED_ROLLS:
        raise BoardError(
            f"{options.file}: a game takes over {MOST_PLAYED_ROLLS:,} rolls on average, too many "
            "to show. 'ladders solve' gives its figures."
        )
    for line, aside in commentary(game, replay(exact.machine, options.seed, options.game)):
        print(line, flush=bool(aside))
        if aside:
            print(f"    ({aside})", file=sys.stderr)
    return 0


def race(options: Namespace) -> int:
    """Each pawn's chance to win from these squares, and the time still to play."""
    from ladders.analysis import races
    from ladders.config.lookup import Lookup
    from ladders.report.terminal import jump_notes, race_figures

    lookup = Lookup(options.configfile)
    board = _one_board(options.file, options, lookup)
    game, pace = board.game, _pace(options, lookup, [board])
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
    from ladders.plots.style import rendered, styled

    game = _game(options)
    form = options.output.suffix.lower().removeprefix(".")
    with _naming(options.file):
        figure = ladders.draw(game)
    if form == "pdf":
        title = game.title or options.file.stem
        with styled():
            figure = printable_figure(game.board, title, rule_sheet(game))
        if letters := unprintable(title):
            tell("note", [f"the printed title leaves out {letters}, which no installed font has."])
    options.output.write_bytes(rendered(figure, form))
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

    Other options go to Snakemake: --cores 2, --config games=1e4, --dry-run,
    --profile profiles/slurm, or --unlock after a run was killed. Exit 1 if a board fails.
    """
    from ladders.pipeline.launch import CONFIG_FILES, snakemake_command

    os.environ[CONFIG_FILES] = "\n".join(str(file.absolute()) for file in options.configfile)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # until the new process can take it
    os.execv(sys.executable, snakemake_command(options.snakemake))


def tell(kind: str, lines: Iterable[object]) -> None:
    for line in lines:
        print(f"{kind}: {line}", file=sys.stderr)


def _print_marks(pupils: Sequence[Pupil]) -> None:
    from ladders.report.marks import marks_in_words

    for pupil in pupils:
        print(f"\n{marks_in_words(pupil)}")


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except BoardError as error:
        raise BoardError(*(f"{file}: {fault}" for fault in error.faults)) from None


def _pace(options: Namespace, lookup: Lookup, boards: Sequence[NamedBoard]) -> Pace:
    """The option's, or else the config's if it lists one of these boards. With its notes."""
    from ladders.game.pace import BY_THE_TURN, pace_of

    pace = pace_of(options.seconds_per_roll, options.seconds_per_turn)
    is_given = bool(options.seconds_per_roll or options.seconds_per_turn)
    if lookup.settings and any(board.is_entry for board in boards):
        pace = pace if is_given else lookup.settings.pace
    elif lookup.settings and lookup.settings.pace != pace:
        theirs = lookup.settings.pace
        option = f"--seconds-per-{theirs.per} {theirs.seconds:g}"
        tell("note", [f"this is at {pace}, where the config has {theirs}. For that, add {option}."])
    if any(pace.miscounts(board.game) for board in boards):
        tell("note", [BY_THE_TURN])
    return pace


def _game(options: Namespace) -> Game:
    from ladders.config.lookup import Lookup

    return _one_board(options.file, options, Lookup(options.configfile)).game


def _one_board(path: Path, options: Namespace, lookup: Lookup) -> NamedBoard:
    return _read(path, _like(options, lookup), options, lookup)


def _like(options: Namespace, lookup: Lookup) -> NamedBoard | None:
    return _told(lookup.board(options.like)) if options.like else None


def _read(path: Path, like: NamedBoard | None, options: Namespace, lookup: Lookup) -> NamedBoard:
    return _told(lookup.board(path, like, options.variable))


def _told(board: NamedBoard) -> NamedBoard:
    tell("note", board.notes)
    return board


def _boards(options: Namespace, lookup: Lookup, pupils: list[Pupil]) -> Iterator[NamedBoard | None]:
    """Each board in the files and folders, or None after its faults have been told.

    Whoever handed one in is added to `pupils`.
    """
    from ladders.formats.stored import board_files, board_folders, is_a_tools_folder
    from ladders.marking.work import is_handout

    like = _like(options, lookup)
    # JSON is of one board a file.
    is_class = like and is_handout(like.game) and not vars(options).get("json")
    for given in options.files:
        paths: list[Path] = board_files(given.iterdir()) if given.is_dir() else [given]
        folders = board_folders(given.iterdir()) if given.is_dir() else []
        folders = [folder for folder in folders if not is_a_tools_folder(folder)]
        if is_class:
            paths += folders
        elif folders:
            tell("note", [f"{listed(folders, most=3)} passed over: name a folder to look in it."])
        if not paths:
            tell("error", [f"{given}: this folder has no files. Name another."])
            yield None
        for path in paths:
            pupil: Pupil | None
            try:
                if like and is_class and (path.is_dir() or not lookup.entry_for(path)):
                    pupil, boards = _handed_in(path, like, options)
                else:
                    board = _read(path, like, options, lookup)
                    pupil, boards = board.pupil, [board]
                if pupil:
                    pupils.append(pupil)
                yield from boards
            except BoardError as error:
                tell("error", error.faults)
                yield None


def _handed_in(
    path: Path, handout: NamedBoard, options: Namespace
) -> tuple[Pupil, list[NamedBoard | None]]:
    """A pupil's marks, and all the boards that they made, as in a class."""
    from ladders.config.lookup import NamedBoard
    from ladders.formats.assembly import assemble
    from ladders.formats.plain import printable
    from ladders.formats.pupil_folder import look_into
    from ladders.formats.read import located
    from ladders.marking.folder import read_folder
    from ladders.marking.hand_in import read_hand_in
    from ladders.marking.marks import marked_pupil

    like = handout.game

    def make(draft: Draft) -> Reading:
        return assemble([draft], like)

    if path.is_dir():
        hand_in = read_folder(look_into(path), options.variable, like, make)
    else:
        hand_in = read_hand_in([located(path)], options.variable, like, make)
    pupil = marked_pupil(printable(str(path)), hand_in, like, handout.name)
    notes = [note for work in hand_in.works for note in work.notes] + hand_in.notes
    tell("note", dict.fromkeys(notes))
    tell("error", [fault for work in hand_in.works for fault in work.faults])
    boards: list[NamedBoard | None] = []
    for work in (board.work for board in pupil.boards):
        name = f"{pupil.name}, {work.variable}" if len(pupil.boards) > 1 else pupil.name
        if work.game is None:
            boards.append(None)
        else:
            board = NamedBoard(name=name, game=work.game, like=like, like_name=handout.name)
            boards.append(replace(board, pupil=pupil))
    return pupil, boards
