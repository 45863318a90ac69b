"""Programs that import each other, read as one text: each file after those that it imports.

That text has one set of names, where Python gives each file its own. So a name is followed only
if it belongs to just one file, and an edit only if the files surely run in the order of the text.
"""

import ast
import math
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from ladders.formats.python.flows import Flows, label, spelling
from ladders.formats.python.source import Source, parse
from ladders.formats.python.variables import is_main_block, statements_of
from ladders.game.faults import Message, MessageKind
from ladders.marking.imports import Imports


class Joined(Source):
    """Several files as one source.

    Lines are counted through all, and a message names the right file.
    """

    def __init__(self, files: list[Path], imports: Imports) -> None:
        self._parts = [imports.sources[file] for file in files]
        self._lines_before: list[int] = []
        text = "\n".join(source.text for source in self._parts)
        written = "\n".join(source.written for source in self._parts)
        super().__init__(self._parts[-1].origin, text, parse(""), written)
        owners: Counter[str] = Counter()
        started = {files[-1]} | {run for file in files for run in imports.run_by(file).values()}
        before = 0
        for file, source in zip(files, self._parts, strict=True):
            part = _Part(file, imports, is_started=file in started)
            owners.update(part.own_names())
            self.tree.body += ast.increment_lineno(part.tree, before).body
            self.unparsed += source.unparsed
            self.running += [before + n for n in source.running if n not in imports.run_by(file)]
            self._lines_before.append(before)
            before += len(source.lines)
        self.unsure_names = {name for name, count in owners.items() if count > 1}
        if not _run_in_order(files, imports):
            self.unsure_names |= {label(cell.value) for cell in _cells_set_in(self.tree)}

    def origin_at(self, line: int) -> str:
        return self._locate(line)[0].origin

    def where(self, line: int) -> str:
        source, its_line = self._locate(line)
        return source.where(its_line)

    def message(self, line: int, text: str, kind: MessageKind = "other") -> Message:
        source, its_line = self._locate(line)
        return source.message(its_line, text, kind)

    def _locate(self, line: int) -> tuple[Source, int]:
        part = bisect_right(self._lines_before, line - 1) - 1
        return self._parts[part], line - self._lines_before[part]


class _Part(ast.NodeTransformer):
    """One file as it stands in the text, where what it imports is there already."""

    def __init__(self, file: Path, imports: Imports, *, is_started: bool) -> None:
        self._file, self._imports, self._is_started = file, imports, is_started
        self._modules: set[str] = set()  # what it calls the other files
        self._reached: set[str] = set()  # the `cells` of `game.cells`
        self.tree = self.visit(parse(imports.sources[file].text))

    def own_names(self) -> set[str]:
        """The names that this file gives a value, and any that might be mistaken for its own."""
        flows = Flows(self.tree)
        variables = {
            flows.variable(node, function)
            for node, function in flows.nodes
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store)
        }
        names = {variable.name for variable in variables}
        names |= {node.arg for node, _ in flows.nodes if isinstance(node, ast.arg)}
        is_a_module_hidden = not self._modules.isdisjoint(names)
        hidden = self._reached if is_a_module_hidden else self._reached & names
        return hidden | {variable.name for variable in variables if not variable.function}

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if is_main_block(node) and not self._is_started else node

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        own = [each for each in node.names if self._imports.file_named(node, each, self._file)]
        self._modules |= {each.asname or each.name for each in own}
        node.names = [each for each in node.names if each not in own]
        return [node]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        if not self._imports.file_for(node.module or "", self._file):
            return self.visit_Import(node)
        renamings = "; ".join(f"{each.asname} = {each.name}" for each in node.names if each.asname)
        return ast.increment_lineno(parse(renamings), node.lineno - 1).body

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and spelling(node.value) in self._modules:
            self._reached.add(node.attr)
            return ast.copy_location(ast.Name(node.attr, ast.Load()), node)
        return self.generic_visit(node)


def _run_in_order(files: list[Path], imports: Imports) -> bool:
    """Whether each imports only files before it, whatever happens, and before it sets a cell."""
    for position, file in enumerate(files):
        source = imports.sources[file]
        first_edit = min((cell.lineno for cell in _cells_set_in(source.tree)), default=math.inf)
        early = [each for each in statements_of(source.tree) if each.lineno < first_edit]
        in_time = {other for each in early for other in imports.files_in(each, file)}
        in_time |= {other for line, other in imports.run_by(file).items() if line < first_edit}
        if not set(imports.made_by[file]) <= in_time & set(files[:position]):
            return False
    return True


def _cells_set_in(tree: ast.Module) -> list[ast.Subscript]:
    cells = (node for node in ast.walk(tree) if isinstance(node, ast.Subscript))
    return [cell for cell in cells if isinstance(cell.ctx, ast.Store)]
