"""The kinds of file that a board is read from."""

from pathlib import Path

PROGRAMS = (".py", ".ipynb")
MARKUP = (".yaml", ".yml", ".json")
TEXTS = (".txt", ".text", ".csv", ".tsv", ".tab", ".dat", "")
WORKBOOKS = (".xlsx", ".xlsm")
OF_BOARDS = (*PROGRAMS, *MARKUP, *TEXTS, *WORKBOOKS)


def can_hold_a_board(file: Path) -> bool:
    """Whether its suffix is one that we read. Any other file is refused without being opened."""
    return file.suffix.lower() in OF_BOARDS
