"""A pupil's folder: the boards of all the files in it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ladders.formats.encoding import decode, read_bytes, refusing
from ladders.formats.plain import UnreadableError
from ladders.formats.pupil_folder import LEADS_OUT, MOST_FILES, PupilFolder
from ladders.formats.python.board import BoardName
from ladders.formats.python.source import Source
from ladders.formats.read import naming
from ladders.formats.suffixes import PROGRAMS
from ladders.game.board import Game
from ladders.game.faults import BoardError, Message, Place
from ladders.marking.data_files import DataFiles
from ladders.marking.hand_in import read_hand_in, source_of, unread, with_games
from ladders.marking.imports import Imports
from ladders.marking.joining import Joined
from ladders.marking.numbers import Known, numbers_in
from ladders.marking.privacy import PLAIN_TEXTS, may_be_private, withheld
from ladders.marking.program import program_drafts
from ladders.marking.pupil_program import PupilProgram
from ladders.marking.work import HandIn, Make, Work, own_boards

MOST_FAULTS = 3  # each of its pictures has one
_LEAVE_IT = "If the file is not meant to hold a board, leave it as it is."


def read_folder(folder: PupilFolder, variable: str | None, handout: Game, make: Make) -> HandIn:
    """Find each distinct board in the folder.

    A file that cannot be read is a doubt, and no error.
    """
    files = [*folder.texts[:MOST_FILES], *folder.others[:MOST_FILES]]
    with refusing(folder.links_out, LEADS_OUT):
        read = _Folder(files, variable, handout, make)
    parts = [read.of_file[file] for file in files if file in read.of_file]
    doubts = [doubt for part in parts for doubt in part.doubts]
    if folder.is_cut:
        text = f"it has over {MOST_FILES} files, and only the first of them were looked at."
        doubts.append(Message(Place("the folder"), text))
    works = [work for part in parts for work in part.works]
    boards = own_boards(work for work in works if work.was_read)
    return HandIn(
        files=files,
        folder=folder.path,
        works=boards or [_no_board(works, is_empty=not files)],
        notes=[note for part in parts for note in part.notes],
        doubts=doubts,
        parts=parts,
        is_cut=folder.is_cut,
    )


def separate_hand_ins(folder: HandIn) -> list[Path]:
    """The files that could each be a pupil's own: programs that nothing imports, and boards."""
    imported = {file for part in folder.parts for file in part.files[:-1]}
    return [
        part.files[-1]
        for part in folder.parts
        if part.files[-1] not in imported and (part.has_a_board or _is_program(part.files[-1]))
    ]


def _is_program(file: Path) -> bool:
    return file.suffix.lower() in PROGRAMS


class _Folder:
    def __init__(self, files: Sequence[Path], variable: str | None, handout: Game, make: Make):
        self._handout, self._make = handout, make
        self._data_files: list[DataFiles] = []
        self.of_file: dict[Path, HandIn] = {}  # without the files that say nothing of a board
        programs = list(filter(_is_program, files))
        if variable:
            self.of_file = {f: read_hand_in([f], variable, handout, make) for f in programs}
        else:
            self._read_programs(programs)
        others = {file: self._read([file]) for file in files if file not in programs}
        self._add_others(others)

    def _read(self, paths: Sequence[Path]) -> HandIn:
        return read_hand_in(paths, None, self._handout, self._make)

    def _read_programs(self, files: Sequence[Path]) -> None:
        sources: dict[Path, Source] = {}
        for file in files:
            try:
                if source := source_of(file):
                    sources[file] = source
            except BoardError as error:
                self.of_file[file] = unread([file], error)
        imports = Imports(sources)
        for group in imports.programs():
            *imported, file = group
            try:
                with naming(file):
                    source = Joined(group, imports) if imported else sources[file]
                    program = PupilProgram(source, self._handout.board.cells)
                    drafts = program_drafts(program, self._handout.board)
                    self._data_files.append(DataFiles(program))
                self.of_file[file] = with_games(group, drafts, self._handout, self._make)
            except BoardError as error:
                self.of_file[file] = unread(group, error)

    def _add_others(self, others: dict[Path, HandIn]) -> None:
        """Keep those of the other files that may hold a board.

        A folder also holds a pupil's written answers, and what the program wrote.
        """
        if halves := _halves(others):
            others[halves[0]] = self._read(halves)
            del others[halves[1]]
        games = [w.game for part in (self.of_file | others).values() for w in part.works if w.game]
        known = Known(self._handout.board, (game.board.jumps.items() for game in games))
        for file, part in others.items():
            if file not in halves and not self._could_hold_a_board(file, part, known):
                continue
            if not may_be_private(part):
                self.of_file[file] = _without_an_order_to_mend(part)
            elif part.doubts:
                self.of_file[file] = _without_an_order_to_mend(withheld(part))

    def _could_hold_a_board(self, file: Path, part: HandIn, known: Known) -> bool:
        if any(work.is_valid_for(self._handout) for work in part.works):
            return True
        if any(data.is_output(file.name) for data in self._data_files):
            return False
        text = _text_of(file)
        if text is None:
            return True
        numbers = numbers_in(text)
        if part.has_a_board:  # then its own board is among the known
            return known.are_enough([number.value for number in numbers])
        return known.line_of_another_board(numbers) is not None


def _without_an_order_to_mend(part: HandIn) -> HandIn:
    """Soften the fault of a file that gives no board, since it may not be meant as one."""
    if part.has_a_board:
        return part
    doubts = [replace(doubt, text=f"{doubt.text} {_LEAVE_IT}") for doubt in part.doubts[:1]]
    return replace(part, doubts=doubts)


def _text_of(file: Path) -> str | None:
    """The file's text, or None for a picture or any other document that is not plain text."""
    if file.suffix.lower() in PLAIN_TEXTS:
        with suppress(UnreadableError):
            return decode(read_bytes(file))
    return None


def _halves(of_file: dict[Path, HandIn]) -> list[Path]:
    """The one table with only ladders and the one with only snakes, which are one board."""
    ladders, snakes = [], []
    for file, part in of_file.items():
        if (game := part.works[0].game) is None:
            continue
        if game.board.ladders and not game.board.snakes:
            ladders.append(file)
        if game.board.snakes and not game.board.ladders:
            snakes.append(file)
    return ladders + snakes if len(ladders) == len(snakes) == 1 else []


def _no_board(works: Sequence[Work], *, is_empty: bool) -> Work:
    faults = [fault for work in works for fault in work.faults]
    holds = "no file" if is_empty else "no board"
    nothing = Message(Place(), f"the folder holds {holds}. Hand the program in again.")
    return Work(name=BoardName(), faults=faults[:MOST_FAULTS] or [nothing])
