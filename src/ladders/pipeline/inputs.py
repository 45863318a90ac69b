"""The input functions and the params functions of the rules."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from ladders.config.entry import Entry, StudyEntry
from ladders.config.roster import Roster
from ladders.config.settings import Settings
from ladders.output.files import BoardFiles, StudyFiles
from ladders.pipeline.internals import Wildcards
from ladders.pipeline.playing import shard_count
from ladders.pipeline.portable import Portable
from ladders.pipeline.stages.roll_call import Routes

InputFunction = Callable[[Wildcards], list[Path]]


class Inputs:
    def __init__(
        self, settings: Settings, roster: Roster, portable: Portable, routes: Callable[[], Routes]
    ) -> None:
        """A call of `routes` makes Snakemake come back later, if the roll call has not run yet."""
        self._settings, self._portable, self._routes = settings, portable, routes
        self._boards, self._studies = roster.boards, roster.studies

    def entry(self, wildcards: Wildcards) -> Entry:
        return self._boards[wildcards["board"]]

    def study_entry(self, wildcards: Wildcards) -> StudyEntry:
        return self._studies[wildcards["study"]]

    def game_digest(self, wildcards: Wildcards) -> str | None:
        return self._routes().game_digests.get(wildcards["board"])

    def users_files_of_board(self, wildcards: Wildcards) -> list[Path]:
        """The board's own files, those of its likes, and its observed trials."""
        return _fit_for_snakemake(self.entry(wildcards).inputs)

    def users_files_of_study(self, wildcards: Wildcards) -> list[Path]:
        likes = self.study_entry(wildcards).boards.values()
        return _fit_for_snakemake(file for like in likes for file in like.inputs)

    def all_users_files(self, _wildcards: Wildcards) -> list[Path]:
        return _fit_for_snakemake(self._portable.read)

    def shards(self, wildcards: Wildcards) -> list[Path]:
        files = BoardFiles(self._settings.root, wildcards["board"])
        return [files.shard(part) for part in range(shard_count(self._settings.games))]

    def study_parts(self, wildcards: Wildcards) -> list[Path]:
        files = StudyFiles(self._settings.root, wildcards["study"])
        return [files.part(part) for part in range(self.study_entry(wildcards).parts)]

    def if_designed(self, pattern: Path) -> InputFunction:
        def files(wildcards: Wildcards) -> list[Path]:
            return [_filled(pattern, wildcards["board"])] if self.entry(wildcards).target else []

        return files

    def if_there_is_a_class(self, path: Path) -> InputFunction:
        return lambda _wildcards: [path] if self._routes().has_class else []

    def of_boards_in(self, stage: str, *patterns: Path) -> InputFunction:
        """These files, for each board that the roll call sends through this stage.

        A rule that runs for one board gets only the files of that board.
        """

        def files(wildcards: Wildcards) -> list[Path]:
            routes = self._routes().stages
            folders = [wildcards["board"]] if wildcards.get("board") else self._boards
            routed = [folder for folder in folders if stage in routes.get(folder, ())]
            return [_filled(pattern, folder) for folder in routed for pattern in patterns]

        return files


def _filled(pattern: Path, folder: str) -> Path:
    return Path(str(pattern).format(board=folder))


def _fit_for_snakemake(files: Iterable[Path]) -> list[Path]:
    """Snakemake expands {a} and <a> in a name, and stops at a file that it cannot open.

    So such files are not listed as inputs. The job's receipt still notices when they change.
    """
    return [path for path in dict.fromkeys(files) if _is_plain(str(path)) and _can_open(path)]


def _is_plain(name: str) -> bool:
    return name.isprintable() and name == name.strip() and set(name).isdisjoint("{}<>")


def _can_open(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_file()
