"""Each letter of a title is drawn in a valid PDF. The tests make the fonts that they need."""

import re
import tempfile

import pytest
from examples import ROOT
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from ladders.cli import main
from ladders.plots import fonts

RARE = "\U00030001"  # a Chinese character that hardly any font has


def save_font(path, *, letter, is_true_type, is_bold):
    """A font of the family Sample, with one letter, which is a triangle."""
    builder = FontBuilder(1000, isTTF=is_true_type)
    names = [".notdef", "letter"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(letter): "letter"})
    pen = TTGlyphPen(None) if is_true_type else T2CharStringPen(1000, None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 800))
    pen.lineTo((1000, 0))
    pen.closePath()
    if is_true_type:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    else:
        builder.setupCFF(path.stem, {}, dict.fromkeys(names, pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    style = "Bold" if is_bold else "Regular"
    builder.setupNameTable({"familyName": "Sample", "styleName": style, "psName": path.stem})
    builder.setupOS2(usWeightClass=700 if is_bold else 400)
    builder.setupPost()
    builder.save(path)
    return font_manager.ttfFontProperty(font_manager.get_font(str(path)))


@pytest.fixture
def printed(tmp_path, monkeypatch):
    """Print a board with the rare letter in its title, on a machine that has these fonts."""

    def forget():
        fonts._other_font_with.cache_clear()
        fonts._family_of_its_own.cache_clear()
        font_manager.fontManager._findfont_cached.cache_clear()

    def draw(*installed):
        forget()
        monkeypatch.setattr(fonts, "_installed", lambda: list(installed))
        known = [*font_manager.fontManager.ttflist, *installed]
        monkeypatch.setattr(font_manager.fontManager, "ttflist", known)
        board, pdf = tmp_path / "a.yaml", tmp_path / "a.pdf"
        board.write_text(f"title: A {RARE}\nfinish: 9", encoding="utf-8")
        assert main(["draw", str(board), "--output", str(pdf)]) == 0
        return pdf.read_bytes()

    yield draw
    forget()


def test_a_font_with_postscript_outlines_is_not_passed_off_as_true_type(printed, tmp_path):
    pdf = printed(save_font(tmp_path / "Cff.otf", letter=RARE, is_true_type=False, is_bold=True))
    assert re.search(rb"/BaseFont /\w+\+Cff", pdf)
    assert (b"/Type3" in pdf, b"/FontFile2" in pdf) == (True, False)


def test_a_bold_title_takes_the_face_that_has_the_letter(printed, tmp_path):
    pdf = printed(
        save_font(tmp_path / "Lacking.ttf", letter="x", is_true_type=True, is_bold=True),
        save_font(tmp_path / "Having.ttf", letter=RARE, is_true_type=True, is_bold=False),
    )
    assert re.search(rb"/BaseFont /\w+\+Having", pdf)
    assert not re.search(rb"LastResort|/Type3", pdf)


def test_a_printed_board_is_the_same_wherever_its_temporary_files_lie(tmp_path, monkeypatch):
    printed = set()
    for folder in (tmp_path / "0", tmp_path / "z"):
        folder.mkdir()
        monkeypatch.setattr(tempfile, "tempdir", str(folder))
        assert (
            main(["draw", str(ROOT / "boards/classic.yaml"), "--output", str(tmp_path / "a.pdf")])
            == 0
        )
        printed.add((tmp_path / "a.pdf").read_bytes())
        assert not list(folder.iterdir())
    assert len(printed) == 1
