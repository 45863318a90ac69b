"""The files that a program reads, and those that it writes."""

import ast
import glob
import re
from fnmatch import fnmatch
from pathlib import PurePosixPath

from ladders.formats.python.board import Program
from ladders.formats.python.flows import arguments_of, label

_READING = re.compile(r"open|read_\w+|loadtxt|genfromtxt")
_WRITING = re.compile(r"\w*save\w*|write_\w+|to_\w+")
_MODE_TO_WRITE = re.compile(r"[wax][bt+]*")


class DataFiles:
    def __init__(self, program: Program) -> None:
        self._texts = {v.name: v.value for v in program.all_variables if isinstance(v.value, str)}
        self._written: set[str] = set()  # their names, as globs
        reading = []
        for node in ast.walk(program.source.tree):
            if not isinstance(node, ast.Call):
                continue
            if _writes(node):
                self._written.add(self._name_in(node))
            elif _READING.fullmatch(label(node.func)):
                reading.append(node)
        self._written.discard("")
        self.lines_that_read = [c.lineno for c in reading if self._name_in(c) not in self._written]

    def is_output(self, name: str) -> bool:
        return any(fnmatch(name, written) for written in self._written)

    def _name_in(self, call: ast.Call) -> str:
        """The name of the file that a call opens, without its folder.

        It is empty if it is not known. An f-string gets a * for each field.
        """
        match arguments_of(call):
            case [ast.JoinedStr(values=parts), *_]:
                path = "".join(self._text_of(part) or "*" for part in parts)
            case [first, *_]:
                path = self._text_of(first)
            case _:
                path = ""
        name = PurePosixPath(path).name
        return "" if name == "*" else name

    def _text_of(self, node: ast.expr) -> str:
        text = node.value if isinstance(node, ast.Constant) else self._texts.get(label(node))
        return glob.escape(text) if isinstance(text, str) else ""


def _writes(call: ast.Call) -> bool:
    if label(call.func) != "open":
        return bool(_WRITING.fullmatch(label(call.func)))
    texts = [str(each.value) for each in arguments_of(call) if isinstance(each, ast.Constant)]
    return any(map(_MODE_TO_WRITE.fullmatch, texts))
