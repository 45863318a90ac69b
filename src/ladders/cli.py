"""The `ladders` command: its arguments, and how it ends."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from ladders import commands
from ladders.game import defaults
from ladders.game.faults import BoardError, tell
from ladders.game.limits import MAX_PLAYERS, MAX_SECONDS

FILE_HELP = (
    "a board, as YAML, JSON, Python, ipynb, text, CSV, TSV or xlsx, "
    "or a name: the config's entry if there is one, and else the file in boards/"
)
LIKE_HELP = "a board that lends its start, finish, columns, rules and checklist"
FROM_THE_CONFIG = "default: the config's for a board of the config, and else"


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that has no arrows is no error
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["MPLBACKEND"] = "agg"  # a notebook's would not load here
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    if options.command is commands.run:
        options.snakemake = rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        status: int = options.command(options)
        return status
    except BoardError as error:
        tell("error", error.faults)
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        fault = f"{error.filename}: {error.strerror}. Check the path and its rights."
        tell("error", [fault])
    except KeyboardInterrupt:
        return 130
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ladders",
        description="How long does a game of Snakes and Ladders last?",
        epilog="Notes and errors go to standard error. 'ladders COMMAND --help' tells more.",
    )
    parser.add_argument("--version", action="version", version=f"ladders {version('ladders')}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[[argparse.Namespace], int], summary: str) -> argparse.ArgumentParser:
        added = subparsers.add_parser(command.__name__, help=summary, description=command.__doc__)
        added.set_defaults(command=command)
        return added

    check = add(commands.check, "say what a board file holds, and its faults")
    solve = add(commands.solve, "print a board's exact figures, or compare several")
    play = add(commands.play, "replay one game, roll by roll")
    race = add(commands.race, "give each pawn's chance to win from where it stands")
    draw = add(commands.draw, "write a picture of a board")
    for each in (check, solve):
        each.add_argument("files", metavar="FILE", nargs="+", help=f"{FILE_HELP}. Or a folder.")
    for each in (play, race, draw):
        each.add_argument("file", metavar="FILE", help=FILE_HELP)
    for each in (check, solve, play, race, draw):
        each.add_argument("--like", metavar="FILE", help=LIKE_HELP)
        each.add_argument("--finish", metavar="N", help="the last square")
        each.add_argument("--start", metavar="N", help="where the pawns begin")
        each.add_argument(
            "--rule",
            metavar="KEY=VALUE",
            type=_rule,
            action="append",
            default=[],
            help="such as overshoot=stay, again_on=1,6 or again_on=none. It may be repeated.",
        )
        each.add_argument("--variable", metavar="NAME", help="which board of a Python file")
        each.add_argument(
            "--configfile",
            metavar="FILE",
            type=Path,
            action="append",
            default=[],
            help="a config to look a name up in. Its players, pace and seed then apply.",
        )
    solve.add_argument("--json", action="store_true", help="print what exact.json holds")
    solve.add_argument(
        "--players",
        metavar="N",
        type=_whole(1, MAX_PLAYERS),
        help=f"{FROM_THE_CONFIG} {defaults.PLAYERS}",
    )
    race.add_argument("squares", metavar="SQUARE", nargs="+", type=int, help="in the order of play")
    race.add_argument("--json", action="store_true", help="print the figures in full")
    for each in (solve, race):
        pace = each.add_mutually_exclusive_group()
        pace.add_argument(
            "--seconds-per-roll",
            metavar="S",
            type=_seconds,
            help=f"{FROM_THE_CONFIG} {defaults.SECONDS_PER_ROLL:g}",
        )
        pace.add_argument(
            "--seconds-per-turn", metavar="S", type=_seconds, help="however many rolls a turn has"
        )
    play.add_argument(
        "--seed", metavar="N", type=_whole(0), help=f"{FROM_THE_CONFIG} {defaults.SEED}"
    )
    play.add_argument("--game", metavar="I", type=_whole(1), default=1, help="default: 1")
    draw.add_argument("--output", "-o", type=_picture, required=True, help="a .png, .svg or .pdf")
    init = add(commands.init, "write a starter config and boards")
    init.add_argument("folder", metavar="DIR", type=Path, help="it is made if it doesn't exist")
    run = add(commands.run, "run the pipeline in this folder")
    run.usage = "ladders run [--configfile FILE] [--config KEY=VALUE] [snakemake options]"
    run.allow_abbrev = False
    run.add_argument(
        "--configfile",
        "--configfiles",
        metavar="FILE",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        help="a config that wins over config/config.yaml, key by key",
    )
    run.add_argument(
        "--config",
        "-C",
        metavar="KEY=VALUE",
        nargs="*",
        action="extend",
        default=[],
        help="a setting that wins over every config, such as games=1e4",
    )
    return parser


def _whole(least: int, most: int = 2**64 - 1) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most:,}")
        return int(text)

    return whole


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) <= MAX_SECONDS:
        raise argparse.ArgumentTypeError("give a number above 0, such as 8 or 7.5")
    return float(text)


def _rule(text: str) -> tuple[str, object]:
    """The value is read as in a board file, but a list needs no brackets."""
    from ladders.formats.markup.parse import parse_yaml
    from ladders.formats.plain import UnreadableError

    key, _, value = map(str.strip, text.partition("="))
    if not (key and value):
        raise argparse.ArgumentTypeError("give a rule and its value, as in overshoot=stay")
    if "," in value and not value.startswith(("[", "{")):
        value = f"[{value}]"
    try:
        return key, parse_yaml(value)
    except UnreadableError:
        raise argparse.ArgumentTypeError(
            f"{key}: give a word, a number, or a list such as 1,6"
        ) from None


def _picture(text: str) -> Path:
    if Path(text).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError("give a name that ends in .png, .svg or .pdf")
    return Path(text)
