"""A pupil's programs that import each other, read as one."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from pathlib import Path

from ladders.formats.python.source import Source, parse
from ladders.game.faults import Message


def joined_programs(sources: Mapping[Path, Source]) -> dict[Path, Source]:
    """Each file that no other imports, with the files that it imports in front of it."""
    modules = _Modules(sources)
    imported = {other for file in sources for other in modules.imported_by[file]}
    programs: dict[Path, Source] = {}
    taken: set[Path] = set()
    # Files that import each other in a circle have no such head, so they come last.
    for file in sorted(sources, key=lambda file: file in imported):
        if file not in taken:
            order = list(modules.in_order(file, set()))
            taken.update(order)
            programs[file] = _Joined([(each, sources[each]) for each in order], modules)
    return programs


class _Modules:
    def __init__(self, sources: Mapping[Path, Source]) -> None:
        self._files = list(sources)
        self.imported_by = {file: list(self._imports(file, sources[file])) for file in sources}

    def file_for(self, module: str, importer: Path) -> Path | None:
        """By the last part of its name. One beside the importer wins."""
        stem = module.rpartition(".")[2]
        files = [file for file in self._files if file.stem == stem and file != importer]
        return min(files, key=lambda file: file.parent != importer.parent, default=None)

    def file_run_by(self, line: str, importer: Path) -> Path | None:
        """Of `%run boards.py`."""
        stems = re.findall(r"([\w-]+)\.(?:py|ipynb)\b", line) or line.split()[-1:]
        return self.file_for(stems[0], importer)

    def in_order(self, file: Path, seen: set[Path]) -> Iterator[Path]:
        """The file, after all that it imports."""
        seen.add(file)
        for other in self.imported_by[file]:
            if other not in seen:
                yield from self.in_order(other, seen)
        yield file

    def _imports(self, file: Path, source: Source) -> Iterator[Path]:
        found = [self.file_run_by(source.lines[line - 1], file) for line in source.running]
        for node in ast.walk(source.tree):
            if isinstance(node, ast.ImportFrom) and (own := self.file_for(node.module or "", file)):
                found.append(own)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                found += [self.file_for(alias.name, file) for alias in node.names]
        return filter(None, found)


class _Joined(Source):
    """Its lines are counted through all the files, and each message names the right one."""

    def __init__(self, files: list[tuple[Path, Source]], modules: _Modules) -> None:
        self._parts = [source for _, source in files]
        self._lines_before: list[int] = []
        text = "\n".join(source.text for source in self._parts)
        super().__init__(self._parts[-1].origin, text, parse(""))
        before = 0
        for file, source in files:
            tree = _WithoutImports(modules, file).visit(parse(source.text))
            self.tree.body += ast.increment_lineno(tree, before).body
            self.unparsed += source.unparsed
            for line in source.running:
                if not modules.file_run_by(source.lines[line - 1], file):
                    self.running.append(before + line)
            self._lines_before.append(before)
            before += len(source.lines)

    def origin_at(self, line: int) -> str:
        return self._locate(line)[0].origin

    def where(self, line: int) -> str:
        source, its_line = self._locate(line)
        return source.where(its_line)

    def message(self, line: int, text: str) -> Message:
        source, its_line = self._locate(line)
        return source.message(its_line, text)

    def _locate(self, line: int) -> tuple[Source, int]:
        part = bisect_right(self._lines_before, line - 1) - 1
        return self._parts[part], line - self._lines_before[part]


class _WithoutImports(ast.NodeTransformer):
    """What a file imports from the others is there already. It may only get a second name."""

    def __init__(self, modules: _Modules, file: Path) -> None:
        self._modules, self._file = modules, file

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        node.names = [a for a in node.names if not self._modules.file_for(a.name, self._file)]
        return [node]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        if not self._modules.file_for(node.module or "", self._file):
            return self.visit_Import(node)
        renamings = "; ".join(f"{each.asname} = {each.name}" for each in node.names if each.asname)
        return ast.increment_lineno(parse(renamings), node.lineno - 1).body
