"""Charts for a document: every SVG also as PNG and PDF."""

import io
import re
import shutil
import zipfile

import pytest
from PIL import Image
from projects import SMALL, Project

STUDY = {"name": "dice", "like": "small", "vary": {"die": "2..4"}}
ONLY_DRAW = {"draw", "diagram", "plot_trials", "page", "plot_study"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    boards = [SMALL | {"observed": {"games": 100, "average": 4}}]
    made = Project(tmp_path_factory.mktemp("formats"), games=500, boards=boards, studies=[STUDY])
    made.without = made.run().everything()
    made.configure(figure_formats=["pdf", "png"])
    return made.run()


def test_every_chart_gets_its_copies_and_nothing_is_played_or_solved_again(project):
    assert {rule for _, rule in project.jobs} == ONLY_DRAW
    charts = list(project.results.glob("**/*.svg"))
    assert len(charts) == 17
    for chart in charts:
        with Image.open(chart.with_suffix(".png")) as picture:
            assert round(picture.info["dpi"][0]) == 300
        assert chart.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
    assert [name for name in project.without if name.suffix == ".png"] == []


def test_a_pdf_is_cropped_and_has_real_text(project):
    chart = (project.results / "figures/means.pdf").read_bytes()
    to_print = (project.results / "boards/small/board.pdf").read_bytes()
    for pdf in (chart, to_print):
        assert b"/Type3" not in pdf
        assert b"/ToUnicode" in pdf
    (width,) = re.findall(rb"/MediaBox \[ 0 0 (\S+)", chart)
    assert float(width) < 5 * 72  # the SVG's, with its margins


def test_the_zip_asks_for_the_same_formats(project):
    with zipfile.ZipFile(io.BytesIO((project.results / "rerun.zip").read_bytes())) as archive:
        assert "figure_formats: [png, pdf]" in archive.read("config/config.yaml").decode()


def test_a_dropped_format_leaves_only_what_the_user_made(project, tmp_path):
    later = project.copy(tmp_path / "copy")
    retouched = later.write("results/figures/means.png", "mine").relative_to(later.results)
    later.configure(figure_formats=[])
    assert later.run().everything() == project.without | {retouched: b"mine"}
    later.configure(figure_formats=["png"])
    assert "Kept what was changed or saved in a result's place" in later.run().output
    assert later.kept() == {"kept/1/figures/means.png": b"mine"}
    assert "delete" not in later.output


def test_once_the_receipts_are_lost_no_old_copy_of_a_chart_stays_in_its_place(project, tmp_path):
    later = project.copy(tmp_path / "copy")
    shutil.rmtree(later.results / ".work")
    later.configure(figure_formats=[])
    assert later.run().everything() == project.without
    assert "kept/1/figures/means.png" in later.kept()
    assert "no record of" in later.output
    assert "any file in results/kept/1/, you can delete it" in later.output
    assert "was changed" not in later.output


def test_the_same_run_gives_the_same_bytes(project, tmp_path):
    assert Project(tmp_path, **project.config).run().everything() == project.everything()


def test_a_letter_that_our_font_lacks_comes_from_another_or_the_run_says_so(tmp_path):
    # matplotlib ships a font for the first name. The title has a very rare Chinese character.
    boards = [
        SMALL | {"name": "\u2312\u214a\u29bf"},
        SMALL | {"name": "b", "title": "a\U00030000b"},
    ]
    project = Project(tmp_path, games=10, boards=boards[:1], figure_formats=["pdf"]).run()
    fonts = set(
        re.findall(
            rb"/BaseFont /\w+\+([\w-]+)", (project.results / "figures/means.pdf").read_bytes()
        )
    )
    assert fonts > {b"DejaVuSans"}
    assert not any(b"LastResort" in font for font in fonts)
    assert "font" not in project.output
    project.configure(boards=boards)
    assert project.run().output.count("no installed font has") == 1


def test_another_format_is_refused_with_the_mend(tmp_path):
    output = Project(tmp_path, boards=[SMALL], figure_formats=["jpg"]).run(status=1).output
    assert "figure_formats: 'jpg' is no format of ours. Write png, pdf or both" in output
