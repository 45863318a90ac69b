"""A hand-in's messages without the teacher's paths, so that they can be sent on."""

from dataclasses import replace
from pathlib import Path

from ladders.formats.plain import printable
from ladders.game.faults import Message, Place
from ladders.marking.work import HandIn, Work


def in_the_pupils_terms(hand_in: HandIn) -> HandIn:
    names = _Names(hand_in)
    return replace(
        hand_in,
        works=list(map(names.of_work, hand_in.works)),
        notes=list(map(names.shortened, hand_in.notes)),
        doubts=list(map(names.renamed, hand_in.doubts)),
    )


class _Names:
    def __init__(self, hand_in: HandIn) -> None:
        self._folder = hand_in.folder
        self._short = {printable(str(file)): self._within(file) for file in hand_in.files}

    def of_work(self, work: Work) -> Work:
        """Shorten the paths in a board's messages. In a folder, also name the board by its file."""
        name = work.name
        if self._folder and (file := self._short_for(work.origin)):
            label = f"{name.label} in {file}" if name.label else file
            name = name._replace(label=label, unnamed_on="")
        return replace(
            work,
            name=name,
            faults=[self.shortened(fault, name.variable) for fault in work.faults],
            notes=[self.shortened(note, name.variable) for note in work.notes],
        )

    def renamed(self, message: Message) -> Message:
        """Give the message the file's short name. A message about the config is left as it is."""
        origin = self._short_for(message.place.origin) or message.place.origin
        return replace(message, place=message.place._replace(origin=origin))

    def shortened(self, message: Message, variable: str = "") -> Message:
        """Drop what goes without saying: the only file's name, and the board's own variable."""
        place = message.place
        if self._folder or not self._short_for(place.origin):
            return self.renamed(message)
        if place.part == variable:
            return replace(message, place=Place())
        return replace(message, place=place._replace(origin=""))

    def _short_for(self, origin: str) -> str | None:
        """The short name of one file, or of several that hold a board between them."""
        if origin in self._short:
            return self._short[origin]
        files = sorted((path for path in self._short if path in origin), key=origin.index)
        if files and " and ".join(files) == origin:
            return " and ".join(self._short[file] for file in files)
        return None

    def _within(self, file: Path) -> str:
        """The file's path inside the pupil's folder, or just its name if it lies beside that."""
        if self._folder and file.is_relative_to(self._folder):
            return printable(str(file.relative_to(self._folder)))
        return printable(file.name)
