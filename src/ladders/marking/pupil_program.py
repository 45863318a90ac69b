"""A program as a hand-in. The handout gives its numbering and its rules, so nothing is asked.

A pupil's own constants may still give a board another size, or other rules for its own mean.
Programs have many uses for names such as `size` and `sides`, so those count only where the code
uses them as a finish or a die.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ladders.formats.draft import Draft
from ladders.formats.found import FoundJumps
from ladders.formats.python import settings
from ladders.formats.python.board import Program
from ladders.formats.python.flows import label
from ladders.formats.python.source import Source
from ladders.formats.python.variables import Binding
from ladders.formats.vocabulary import normal, rule_for
from ladders.marking.pawns import Pawns

_ROLLING = re.compile("rand|choice|roll|throw|dice|die|integers", re.IGNORECASE)


class PupilProgram(Program):
    mend = " Write the finished board out in full, as in special_cells = [0, 4, 0, 0, 0]."

    def __init__(self, source: Source, cells: int) -> None:
        """A list of the handout's `cells` begins at cell 0, however it is indexed."""
        super().__init__(source)
        self._cells = cells

    @cached_property
    def pawns(self) -> Pawns:
        return Pawns(self.variables.flows)

    def jumps_of(self, variable: Binding) -> FoundJumps:
        """The variable's jumps.

        A list with the handout's number of cells begins at cell 0. Any other begins where the
        program's pawn finds its first square.
        """
        found = variable.found
        if not found.is_unnumbered or len(variable.value) == self._cells:
            return found
        # A look-up may be of this list under another name, but not of another list that has one.
        look_ups = [
            look_up
            for look_up in self.pawns.boards
            if label(look_up.value) == variable.name or label(look_up.value) not in self._written
        ]
        if not any(look_up.counts_from_one for look_up in look_ups):
            return found
        jumps = [replace(jump, source=jump.source + 1) for jump in found.jumps]
        return replace(found, jumps=jumps, last_cell=len(variable.value), is_unnumbered=False)

    def takes(self, variable: Binding, chosen: Sequence[Binding]) -> bool:
        name, board = normal(variable.name), [each.found for each in chosen]
        is_unused = not self.doubts.is_used(variable.name)
        is_list = any(found.last_cell for found in board)
        if not settings.has_fitting_value(variable) or name == "die":  # that is the last roll
            return False
        if name in settings.AMBIGUOUS:
            return is_unused
        if name == "start":
            return variable.value in (0, 1) and not is_list
        if name == "sides":
            return is_unused or variable.name in self._rolled
        if name in settings.VAGUE:
            is_a_limit = is_unused or variable.name in self._compared
            return (
                is_a_limit and not is_list and settings.could_be_the_finish(variable.value, board)
            )
        return True

    def add_questions(self, draft: Draft, chosen: list[Binding], taken: list[Binding]) -> None:
        """Add only notes. What the code leaves unread becomes a doubt, in doubts.py."""
        for variable in self.named_as_settings:
            if variable not in taken and settings.has_fitting_value(variable):
                note = f"{variable} is not taken as a setting of the board."
                draft.note(note, kind="about-variable")
            elif variable in taken and (rule := rule_for(variable.name)):
                draft.note(f"{variable} is taken as the rule {rule}.", kind="about-variable")

    @cached_property
    def _written(self) -> set[str]:
        """The names of the lists and tables that are written out, and not just named again."""
        return {
            v.name
            for v in self.all_variables
            if isinstance(v.value, list | dict) and not isinstance(v.parts[0], ast.Name)
        }

    @cached_property
    def _compared(self) -> set[str]:
        """The names that stand in a comparison or in min(), as a finish would."""
        parts: list[ast.expr] = []
        for node in self._nodes():
            if isinstance(node, ast.Compare):
                parts += [node.left, *node.comparators]
            elif isinstance(node, ast.Call) and label(node.func) == "min":
                parts += node.args
        return set(map(label, parts))

    @cached_property
    def _rolled(self) -> set[str]:
        """The names that stand in a call which may roll a die."""
        calls = (node for node in self._nodes() if isinstance(node, ast.Call))
        rolls = (call for call in calls if _ROLLING.search(label(call.func)))
        return {label(n) for call in rolls for n in ast.walk(call) if isinstance(n, ast.expr)}

    def _nodes(self) -> Iterator[ast.AST]:
        return (node for node, _ in self.variables.flows.nodes)
