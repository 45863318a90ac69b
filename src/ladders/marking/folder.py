"""A pupil's folder: the boards of all the files in it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ladders.formats.assembly import Reading
from ladders.formats.draft import Draft
from ladders.formats.plain import printable
from ladders.formats.python.board import BoardName
from ladders.formats.read import PROGRAMS
from ladders.formats.stored import MOST_FILES
from ladders.game.board import Game
from ladders.game.faults import Message, Place
from ladders.marking.hand_in import Work, distinct, read_hand_in


def read_folder(
    folder: Path,
    files: Sequence[Path],
    variable: str | None,
    handout: Game,
    make: Callable[[Draft], Reading],
) -> list[Work]:
    """Each distinct board. A file that cannot be read is a doubt, and no error."""

    def read(paths: Sequence[Path]) -> list[Work]:
        wanted = variable if paths[0].suffix.lower() in PROGRAMS else None
        works = read_hand_in(paths, wanted, handout, make)
        return [_named_by_file(work, paths, folder) for work in works]

    of_file = {file: read([file]) for file in files[:MOST_FILES]}
    if halves := _halves(of_file):
        of_file[halves[0]] = read(halves)
        del of_file[halves[1]]
    works = [work for each in of_file.values() for work in each]

    doubts = [doubt for file, each in of_file.items() for doubt in _doubts_about(file, each)]
    if len(files) > MOST_FILES:
        text = f"only the first {MOST_FILES} files of the folder were read."
        doubts.append(Message(Place(printable(folder.name)), text))
    boards = distinct(work for work in works if work.game or work.was_read)
    own = [work for work in boards if not work.is_handout]
    chosen = own or boards or [_no_board(works)]
    return [replace(work, doubt_messages=doubts) for work in chosen]


def _doubts_about(file: Path, works: list[Work]) -> list[Message]:
    """A folder may also hold a pupil's other answers, which need no mending."""
    doubts = [doubt for work in works for doubt in work.doubt_messages]
    if file.suffix.lower() in PROGRAMS or any(work.was_read for work in works):
        return doubts
    leave_it = "If the file is not meant to hold a board, leave it as it is."
    return [replace(doubt, text=f"{doubt.text} {leave_it}") for doubt in doubts[:1]]


def _halves(of_file: dict[Path, list[Work]]) -> list[Path]:
    """The one table with only ladders and the one with only snakes, which are one board."""
    ladders, snakes = [], []
    for file, (work, *_) in of_file.items():
        if work.game is None or file.suffix.lower() in PROGRAMS:
            continue
        board = work.game.board
        if board.ladders and not board.snakes:
            ladders.append(file)
        if board.snakes and not board.ladders:
            snakes.append(file)
    return ladders + snakes if len(ladders) == len(snakes) == 1 else []


def _named_by_file(work: Work, paths: Sequence[Path], folder: Path) -> Work:
    """Its name and its messages say which file they are about, without the teacher's path."""
    short = {printable(str(path)): _within(folder, path) for path in paths}
    files = " and ".join(short.values())
    short[" and ".join(short)] = files

    def shortened(message: Message) -> Message:
        origin = short.get(message.place.origin, message.place.origin)
        return replace(message, place=message.place._replace(origin=origin))

    label = f"{work.name.label} in {files}" if work.name.label else files
    name = BoardName(label=label, variable=work.name.variable)
    return replace(work.reworded(shortened), name=name)


def _within(folder: Path, file: Path) -> str:
    """A file of the pupil's name may also lie beside the folder."""
    return printable(str(file.relative_to(folder)) if file.is_relative_to(folder) else file.name)


def _no_board(works: Sequence[Work]) -> Work:
    faults = [fault for work in works for fault in work.fault_messages]
    empty = Message(Place(), "the folder holds no file. Hand the program in again.")
    return Work(
        name=BoardName(), fault_messages=faults or [empty], note_messages=[], doubt_messages=[]
    )
