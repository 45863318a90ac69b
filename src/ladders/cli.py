"""The `ladders` command. Each subcommand imports what it needs, so that --help is instant."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from ladders.game.faults import BoardError

if TYPE_CHECKING:
    from ladders.game.board import Game

MOST_PLAYED_ROLLS = 10**6
FILE_HELP = "a board, as YAML, JSON, Python, plain text, CSV, TSV or xlsx"
LIKE_HELP = "a board that lends its start, finish, columns, rules and checklist"


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that has no arrows is no error
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["MPLBACKEND"] = "agg"  # a notebook's would not load here
    parser = _parser()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    options, rest = parser.parse_known_args(arguments)
    if options.command is _run:
        options.snakemake = arguments[1:]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        return int(options.command(options))
    except BoardError as error:
        _tell("error", error.faults)
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _tell("error", [f"{error.filename}: {error.strerror}. Check the path and its rights."])
    except KeyboardInterrupt:
        return 130
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ladders",
        description="How long does a game of Snakes and Ladders last?",
        epilog="Notes and errors go to standard error. 'ladders COMMAND --help' tells more.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[[argparse.Namespace], int], summary: str) -> argparse.ArgumentParser:
        name = command.__name__.lstrip("_")
        added = commands.add_parser(name, help=summary, description=command.__doc__)
        added.set_defaults(command=command)
        return added

    check = add(_check, "say what a board file holds, and every fault")
    check.add_argument("files", metavar="FILE", nargs="+", type=Path, help=FILE_HELP)
    solve = add(_solve, "print a board's exact figures")
    solve.add_argument("--json", action="store_true", help="print what exact.json holds")
    play = add(_play, "replay one game, roll by roll")
    play.add_argument(
        "--seed", metavar="N", type=_whole_from(0), default=2016, help="default: 2016"
    )
    play.add_argument("--game", metavar="I", type=_whole_from(1), default=1, help="default: 1")
    for command in (solve, play):
        command.add_argument("file", metavar="FILE", type=Path, help=FILE_HELP)
    for command in (check, solve, play):
        command.add_argument("--like", metavar="FILE", type=Path, help=LIKE_HELP)
    init = add(_init, "write a starter config and boards")
    init.add_argument("folder", metavar="DIR", type=Path, help="it is made if it doesn't exist")
    run = add(_run, "run the pipeline in this folder")
    run.usage, run.allow_abbrev = "ladders run [snakemake options]", False
    return parser


def _whole_from(least: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) < 2**64:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to 2**64 - 1")
        return int(text)

    return whole


def _check(options: argparse.Namespace) -> int:
    """Say what each file holds, and every fault. Exit 1 on an error or a missed checklist."""
    from ladders.game.board import missed
    from ladders.report.terminal import description

    like, failed = _like(options), False
    for path in options.files:
        try:
            game = _read(path, like)
        except BoardError as error:
            _tell("error", error.faults)
            failed = True
            continue
        print(description(path, game), flush=True)
        failed |= bool(missed(game.board, game.checklist))
    return failed


def _solve(options: argparse.Namespace) -> int:
    """Print the exact figures of a board, for 1 to 4 players. Exit 1 on an error."""
    from ladders.exact.solution import Solution
    from ladders.game.machine import compile_game
    from ladders.report.terminal import exact_figures

    figures = Solution(compile_game(_read(options.file, _like(options)))).figures(players=4)
    print(json.dumps(asdict(figures), indent=2) if options.json else exact_figures(figures))
    return 0


def _play(options: argparse.Namespace) -> int:
    """Replay game I, roll by roll: the game in that row of games.parquet, for that seed."""
    from ladders.exact.solution import Solution
    from ladders.game.machine import compile_game
    from ladders.report.terminal import commentary
    from ladders.simulation.replay import replay

    game = _read(options.file, _like(options))
    machine = compile_game(game)
    if (rolls := Solution(machine).mean_rolls) is None or rolls > MOST_PLAYED_ROLLS:
        raise BoardError(
            f"{options.file}: a game takes over {MOST_PLAYED_ROLLS:,} rolls on average, too many "
            "to show. 'ladders solve' gives its figures."
        )
    for line in commentary(replay(machine, options.seed, options.game)):
        print(line)
    return 0


def _init(options: argparse.Namespace) -> int:
    """Write a starter config and boards into DIR. Files that are there already are kept."""
    from ladders.pipeline.project import init

    for path, written in init(options.folder).items():
        print(f"wrote {path}" if written else f"kept  {path}")
    print(f"\nNext: go into {options.folder}, and type 'ladders run'.")
    return 0


def _run(options: argparse.Namespace) -> int:
    """Turn the boards in config/config.yaml into results/report.html, on all cores.

    Options go to Snakemake: --cores 2, --configfile other.yaml, --config games=1e4, --dry-run,
    --profile profiles/slurm, or --unlock after a run was killed. Exit 1 if a board fails.
    """
    from ladders.pipeline.project import snakemake_command

    os.execv(sys.executable, snakemake_command(options.snakemake))


def _like(options: argparse.Namespace) -> Game | None:
    return _read(options.like, None) if options.like else None


def _read(path: Path, like: Game | None) -> Game:
    from ladders.formats.read import read_board

    reading = read_board(path, like)
    _tell("note", reading.notes)
    return reading.game


def _tell(kind: str, lines: Sequence[str]) -> None:
    for line in lines:
        print(f"{kind}: {line}", file=sys.stderr)
