"""Which of a pupil's programs import which."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ladders.formats.python.source import Source
from ladders.formats.python.variables import is_main_block


class Imports:
    def __init__(self, sources: Mapping[Path, Source]) -> None:
        self.sources = sources
        self.made_by = {file: list(self._made_by(file)) for file in sources}

    def programs(self) -> Iterator[list[Path]]:
        """For each file that may be started, all the files that then run. That file comes last."""
        imported = {other for others in self.made_by.values() for other in others}
        taken: set[Path] = set()
        # Files that import each other in a circle have no head, so they come last.
        for file in sorted(self.sources, key=lambda file: file in imported):
            if file not in taken or self._has_a_main_block(file):
                order = list(self._in_order(file, set()))
                taken.update(order)
                yield order

    def file_for(self, module: str, importer: Path) -> Path | None:
        """The file that a module's name means, by the name's last part.

        None if several could be meant.
        """
        stem = module.rpartition(".")[2]
        files = [file for file in self.sources if file.stem == stem and file != importer]
        if len(files) > 1 and module == stem:
            files = [file for file in files if file.parent == importer.parent]
        return files[0] if len(files) == 1 else None

    def run_by(self, importer: Path) -> dict[int, Path]:
        """For each line such as `%run boards.py`, that file, if it was handed in."""
        source = self.sources[importer]
        files = {}
        for line in source.running:
            command = source.lines[line - 1]
            stems = re.findall(r"([\w-]+)\.(?:py|ipynb)\b", command) or command.split()[-1:]
            if file := self.file_for(stems[0], importer):
                files[line] = file
        return files

    def files_in(self, node: ast.AST, importer: Path) -> list[Path]:
        """The pupil's files that this node imports, if it is an import."""
        if isinstance(node, ast.ImportFrom) and (own := self.file_for(node.module or "", importer)):
            return [own]
        if isinstance(node, ast.Import | ast.ImportFrom):
            return list(filter(None, (self.file_named(node, a, importer) for a in node.names)))
        return []

    def file_named(self, node: ast.stmt, alias: ast.alias, importer: Path) -> Path | None:
        """The file that `game` means in `import game` or in `from package import game`."""
        package = getattr(node, "module", None)
        return self.file_for(f"{package}.{alias.name}" if package else alias.name, importer)

    def _made_by(self, file: Path) -> Iterator[Path]:
        yield from self.run_by(file).values()
        for node in ast.walk(self.sources[file].tree):
            yield from self.files_in(node, file)

    def _in_order(self, file: Path, seen: set[Path]) -> Iterator[Path]:
        """The file, after all that it imports."""
        seen.add(file)
        for other in self.made_by[file]:
            if other not in seen:
                yield from self._in_order(other, seen)
        yield file

    def _has_a_main_block(self, file: Path) -> bool:
        body = self.sources[file].tree.body
        return any(isinstance(each, ast.If) and is_main_block(each) for each in body)
