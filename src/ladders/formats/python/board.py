"""A Python file as the draft of a board: its jumps, its settings, and what must be asked."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ladders.formats import hints
from ladders.formats.blanks import BLANK, as_board_file
from ladders.formats.draft import Draft
from ladders.formats.found import FoundJumps
from ladders.formats.numbering import USUAL_FINISH
from ladders.formats.plain import Keyed, UnreadableError, shown
from ladders.formats.python import choice, settings
from ladders.formats.python.doubts import Doubts
from ladders.formats.python.flows import label
from ladders.formats.python.halves import half_of
from ladders.formats.python.source import Source
from ladders.formats.python.variables import Binding, Variables, with_their_sources
from ladders.formats.questions import Question
from ladders.formats.recognise import recognise
from ladders.formats.rule_words import is_worded_as_a_rule
from ladders.formats.tables.remarks import add_remarks
from ladders.formats.vocabulary import JUMP_KEYS, key_for, kind_in, normal
from ladders.game.faults import BoardError, Message, MessageKind, Place, listed
from ladders.text import counted

_FORM = textwrap.indent("\n".join(as_board_file()), "    ")
HIGHEST_FACE = 6  # numbers up to this are everywhere, and make no jump by themselves


class BoardName(NamedTuple):
    """What one board of a hand-in goes by."""

    label: str = ""  # as a table shows it: 'long', 'long (line 3)' or 'ladders and snakes'
    variable: str = ""  # the first of the variables that hold it
    unnamed_on: str = ""  # the line of a list that has no name to tell it by


Boards = dict[BoardName, list[Binding]]  # the variables that hold each


class Program:
    # The one mend for a board that can't be read. A copy of just its jumps would lose its rules.
    mend = f"\n  Write the game in a YAML file of its own, and fill in each {BLANK}:\n{_FORM}"

    def __init__(self, source: Source) -> None:
        self.source = source
        self.doubts = Doubts(source.tree)
        self.variables = Variables(source)
        self.all_variables = self.variables.bindings
        current = [v for v in self.all_variables if not v.superseded]
        self.current = choice.with_parallel_lists_joined(current)
        self._candidates = list(filter(choice.is_candidate, self.current))

    def draft(self, variable: str | None = None) -> Draft:
        """The draft of the board with this name, or else of the program's only board."""
        if variable:
            return self.draft_of(self._picked(variable))
        in_ifs = [jump for jump in self.doubts.jumps_in_ifs if jump.source > 1]  # 1 may be a flag
        if in_ifs and not any(map(choice.is_surely_a_board, self._candidates)):
            problem = "no board was found, and jumps in if-statements are not read"
            raise self._refusal(problem, in_ifs[0].line)
        chosen = choice.the_board(self._candidates, self.current, self.source.tree)
        if not chosen:
            raise self._why_there_is_no_board()
        draft = self.draft_of(chosen)
        where = self.source.where
        for v in chosen:
            if v.replaces:
                draft.note(
                    f"{v.name} is set on {where(v.replaces)} and again on {where(v.line)}. "
                    "The last one counts."
                )
        used = with_their_sources(chosen)
        if others := [other for other in self._candidates if other not in used]:
            draft.note(f"the board is {listed(chosen)}. Not used: {listed(others)}.")
        return draft

    def boards(self) -> Boards:
        """Every board that has a name, also where that name gets another value later."""
        current = [v for v in self._candidates if v.value or v.unknown_from]
        earlier = [
            v for v in self.all_variables if v.superseded and v.value and choice.is_candidate(v)
        ]
        groups = choice.every_board(current + earlier, self.source.tree)
        groups = [group for group in groups if any(v.value for v in group)]
        uses = Counter(map(_names_in, groups))
        return {_name_of(group, is_repeated=uses[_names_in(group)] > 1): group for group in groups}

    def _why_there_is_no_board(self) -> BoardError:
        if self.source.unparsed:
            return BoardError(*self.source.unparsed)
        filled_in = self.doubts.names_with_cells_set()
        for variable in self.current:
            if variable.name in filled_in and variable.unknown_from:
                return self._computed(variable.name, variable.unknown_from)
        return self._refusal("no board was found", kind="no-board")

    def _picked(self, wanted: str) -> list[Binding]:
        """Find the board that was asked for: 'name (line 3)', 'name:3', or the last 'name'."""
        boards = {name.label: group for name, group in self.boards().items()}
        wanted = re.sub(r":(\d+)$", r" (line \1)", wanted)
        current = [v for v in self.current if v.name == wanted]
        # A name such as `ladders` may be only half of a board.
        if current and not (kind_in(wanted) or any(map(half_of, current))):
            return [max(current, key=lambda v: (v in self._candidates, v.shared, v.line))]
        for name, group in reversed(boards.items()):
            if wanted == name or wanted in _ways_to_call(group):
                return self._unless_half(group)
        if current and not kind_in(wanted):
            return self._unless_half(current[-1:])
        problem = f"variable: it has no {shown(wanted)}"
        if boards:
            raise UnreadableError(f"{problem}. Pick {listed(boards, 'or')}")
        raise self._refusal(problem)

    def _unless_half(self, group: list[Binding]) -> list[Binding]:
        """The group, unless it is a table of one kind, and the file has one of the other kind."""
        kind = half_of(group[0])
        if kind is None or len(group) > 1:
            return group
        others = [v for v in self._candidates if half_of(v) not in (None, kind)]
        if others := others or choice.computed_half(group, self.current):
            raise self._refusal(
                f"variable: {group[0]} has only {kind}s, and {listed(others, 'or')} may be the "
                "other half"
            )
        return group

    def draft_of(self, chosen: list[Binding]) -> Draft:
        """The draft of the board that these variables hold."""
        for variable in chosen:
            self._refuse_if_in_doubt(variable)
        in_function = any(not variable.shared for variable in chosen)
        beside = [v for v in self.named_as_settings if v.shared or in_function]
        taken = [variable for variable in beside if self.takes(variable, chosen)]
        data = settings.as_keys(taken)
        for variable in chosen:
            _add(variable, self.jumps_of(variable), data, is_half=len(chosen) > 1)
        draft = recognise(data, chosen[0].origin)
        draft.is_program = self.doubts.is_program
        self.add_questions(draft, chosen, taken)
        return draft

    def jumps_of(self, variable: Binding) -> FoundJumps:
        return variable.found

    def takes(self, variable: Binding, chosen: Sequence[Binding]) -> bool:
        """A program's settings count only under our own keys. Data may use other words too."""
        name, is_used = normal(variable.name), self.doubts.is_used(variable.name)
        if not settings.has_fitting_value(variable) or _is_the_worksheets_own(variable, chosen):
            return False
        if name in settings.AMBIGUOUS:
            return not is_used
        if name in settings.OUR_KEYS or key_for(name) == "columns":  # those are only for drawing
            return True
        if self.doubts.is_program:
            return False
        if name not in settings.VAGUE:
            return True
        if name == "sides":
            return not is_used
        board = [each.found for each in chosen]
        if last_cell := board[0].last_cell:
            return key_for(name) == "finish" and bool(variable.value == last_cell)
        return not is_used and settings.could_be_the_finish(variable.value, board)

    def add_questions(self, draft: Draft, chosen: list[Binding], taken: list[Binding]) -> None:
        """Ask what the file leaves open. Refuse it if no answer would give its board."""
        self._refuse_unread_jumps(draft, chosen)
        board = [variable.found for variable in chosen]
        questions = [Question(f"{cell.place.part}: {cell.text}") for cell in self.source.unparsed]
        if draft.is_program and not _is_the_worksheets(chosen):
            questions.append(_of_a_program(draft, chosen))
        for variable in self.named_as_settings:
            is_open = variable not in taken and not _is_the_worksheets_own(variable, chosen)
            if is_open and settings.has_fitting_value(variable):
                questions += settings.question_about(variable, board)
        questions += hints.questions_about(self._other_constants(), draft.settings.get("columns"))
        draft.questions += questions
        add_remarks(draft, self.source.remarks)

    def _refuse_unread_jumps(self, draft: Draft, chosen: list[Binding]) -> None:
        """Refuse a file that may have other jumps than those that were read."""
        for variable in chosen:
            if draft.is_program and variable.found.faults:
                raise self._refusal(f"{variable.name} can't be read as jumps", variable.line)
            if call := self.doubts.stranger_given(variable.name):
                stranger = f"{label(call.func)}, from another file"
                problem = f"this hands {variable.name} to {stranger}, which may change it"
                raise self._refusal(problem, call.lineno)
        written = {(jump.source, jump.end) for jump in draft.all_jumps()}
        squares = range(HIGHEST_FACE + 1, 2 * max(draft.highest_square, USUAL_FINISH))
        for jump in self.doubts.jumps_in_ifs:
            if max(jump.source, jump.end) in squares and (jump.source, jump.end) not in written:
                problem = "this looks like a jump in an if-statement, and those are not read"
                raise self._refusal(problem, jump.line)
        if self.source.running:
            problem = "this runs another file, which may change the board"
            raise self._refusal(problem, self.source.running[0])

    def _other_constants(self) -> Iterator[hints.Said]:
        """A program has many switches and texts of its own, so there the name must tell."""
        for variable in self.current:
            name, value = variable.name, variable.value
            if variable.unknown_from or key_for(name) or variable in self._candidates:
                continue
            if settings.setting_for(variable) or value is None:
                continue
            is_own = isinstance(value, bool | str | dict) and not is_worded_as_a_rule(name)
            if not (self.doubts.is_program and is_own):
                yield settings.said_by(variable)

    def _refuse_if_in_doubt(self, variable: Binding) -> None:
        name = variable.name
        if choice.is_one_end(variable):
            raise self._refusal(f"{name} has only one end of each jump", variable.line)
        if variable.value is None and (imported := self.doubts.own_imports.get(name)):
            problem = f"{name} comes from {imported.module}, and imports are not followed"
            raise self._refusal(problem, imported.line)
        if variable.unknown_from:
            raise self._computed(name, variable.unknown_from)
        if line := self.doubts.line_that_adds(name):
            raise self._refusal(f"the values of {name} are used as distances, not squares", line)

    def _computed(self, name: str, line: int) -> BoardError:
        problem = f"code computes or changes {name}, and the file is never run"
        return self._refusal(problem, line, "computed")

    def _refusal(
        self, problem: str, line: int | None = None, kind: MessageKind = "other"
    ) -> BoardError:
        text = f"{problem}.{self.mend}"
        if line is None:
            return BoardError(Message(Place(self.source.origin), text, kind))
        return BoardError(self.source.message(line, text, kind))

    @cached_property
    def named_as_settings(self) -> list[Binding]:
        return [v for v in self.current if settings.setting_for(v) and not choice.is_candidate(v)]


def _is_the_worksheets(board: Sequence[Binding]) -> bool:
    """Whether this is the worksheet's board, whose numbering and rules are known."""
    return normal(board[0].name) == "special_cells"


def _is_the_worksheets_own(variable: Binding, board: Sequence[Binding]) -> bool:
    """The worksheet's pawn begins on 0, whatever a program means by `start`."""
    return _is_the_worksheets(board) and normal(variable.name) == "start"


def _of_a_program(draft: Draft, board: Sequence[Binding]) -> Question:
    finding = (
        f"this is a program. It has {counted(len(draft.all_jumps()), 'jump')} in {listed(board)}, "
        "but its rules are in its code, which is not read"
    )
    return Question.of_the_whole_game(finding)


def _names_in(group: list[Binding]) -> str:
    return " and ".join(variable.name for variable in group)


def _ways_to_call(group: list[Binding]) -> Iterator[str]:
    """The names by which a user may ask for this board.

    In a notebook, a bare line number is counted through all the cells.
    """
    yield f"{_names_in(group)} (line {group[0].line})"
    for variable in group:
        yield variable.name
        yield str(variable)
        yield f"{variable.name} (line {variable.line})"


def _name_of(group: list[Binding], *, is_repeated: bool) -> BoardName:
    """The line tells apart the boards that have the same name."""
    first = group[0]
    names = _names_in(group)
    if not is_repeated:
        return BoardName(label=names, variable=first.name)
    return BoardName(label=f"{names} ({first.source.where(first.line)})", variable=first.name)


def _add(variable: Binding, found: FoundJumps, data: Keyed, *, is_half: bool) -> None:
    name, value = variable.name, variable.value
    if key_for(name) in JUMP_KEYS:
        data.add(name, found)
    elif isinstance(value, dict) and any(map(key_for, value)):
        data.add("board", value)
    else:
        kind = half_of(variable) if is_half else kind_in(name)
        data.add(f"{kind or 'jump'}s", found)
