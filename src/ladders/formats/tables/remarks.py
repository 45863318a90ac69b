"""Titles and remarks. Each gets a note, and a question if it may bear on the game."""

from collections.abc import Sequence

from ladders.formats.draft import Draft
from ladders.formats.hints import of_a_text, questions_about
from ladders.formats.plain import shown
from ladders.formats.questions import Question
from ladders.formats.tables.rows import Row
from ladders.formats.tables.settings import said_in


def add_remarks(draft: Draft, rows: Sequence[Row]) -> None:
    draft.questions += of_remarks(rows, draft.settings.get("columns"))
    for row in rows:
        draft.note(note_on_remark(row))


def note_on_remark(row: Row) -> str:
    return f"{row.place} is taken as a title or remark: {shown(row.quote)}."


def of_remarks(rows: Sequence[Row], columns: object) -> list[Question]:
    """Ask about each by its label and its value, as in 'dice max 8', and by its words."""
    questions = questions_about(map(said_in, rows), columns)
    for row in rows:
        questions += of_a_text(row.text, said_in(row))
    return questions
