"""The pages in a real browser."""

import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import numpy as np
import pandas as pd
import plain_player
import pytest
from examples import CLASSIC, ROOT, SAMPLES
from pages import Page
from playwright.sync_api import expect, sync_playwright
from projects import Project

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NEARLY_FAIR = dict.fromkeys(range(1, 7), 10**6) | {1: 10**6 + 20}  # a 1 is a little likelier
PAGES = ["report.html", "boards/classic/report.html", "boards/designed/report.html"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH to open the pages in")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    boards = [
        {"name": "classic", "observed": "config/swathi-challa-2016.csv"},
        {"name": "designed", "like": "worksheet", "design": {"longer_by": 1}},
        {"name": "a_very_long_name_" * 4, "like": "three-by-three", "change": {}},
        {"name": "nearly", "like": "classic", "rules": {"die": NEARLY_FAIR}},
        {"name": "broken", "finish": 9, "jumps": {3: 22}},
        {"file": str(ROOT / "pupils/board-0[14].*"), "like": "worksheet"},
    ]
    return (
        Project(tmp_path_factory.mktemp("pages"), games=20_000, boards=boards).run(status=1).results
    )


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """The results of the configs that the manual names, by name."""
    project = Project(tmp_path_factory.mktemp("examples"))
    for folder in ("boards", "pupils"):
        shutil.copytree(ROOT / folder, project.folder / folder, dirs_exist_ok=True)
    project.run("--config", "output=out/config", "games=20000")
    for name in ("family", "classroom", "neto-silva"):
        config = str(ROOT / f"config/{name}.yaml")
        project.run("--configfile", config, "--config", f"output=out/{name}", "games=20000")
    return {path.name: path for path in project.folder.glob("out/*")}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    yield page
    page.close()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_stands_alone_and_fits_a_phone(page, results, name):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.goto((results / name).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")

    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert complaints == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    images = page.evaluate("[...document.images].map(image => [image.naturalWidth, image.alt])")
    assert len(images) >= 3
    assert all(width > 0 and len(alt) > 30 for width, alt in images)
    for link in map(urlsplit, page.evaluate("[...document.links].map(link => link.href)")):
        assert Path(unquote(link.path)).is_file()
        assert not link.fragment or page.locator(f"main #{link.fragment}").count() == 1


def test_the_answer_is_on_a_phones_first_screen(page, results):
    page.goto((results / "report.html").as_uri())
    answer = page.locator(".answer").first
    assert "36.2 turns" in answer.inner_text()
    assert answer.bounding_box()["y"] + answer.bounding_box()["height"] < 740
    assert "do not fit" in page.locator("main > ul").first.inner_text()


def test_the_summary_table_sorts_by_number_with_blanks_last(page, results):
    page.goto((results / "report.html").as_uri())
    table = page.locator(".sortable").first
    for expected in (["8.13", "36.19"], ["36.19", "8.13"]):
        table.get_by_role("button", name="Exact mean").click()
        means = table.locator("td:nth-child(5)").all_inner_texts()
        assert list(dict.fromkeys(mean for mean in means if mean in expected)) == expected
        assert means[-1] == ""


def test_sorting_goes_by_the_value_and_not_by_its_rounded_text(page, results):
    page.goto((results / "report.html").as_uri())
    table = page.locator(".sortable").first
    for expected in (["classic", "nearly"], ["nearly", "classic"]):  # both show as 36.19
        table.get_by_role("button", name="Exact mean").click()
        names = table.locator("td:first-child").all_inner_texts()
        assert [name for name in names if name in expected] == expected


def test_on_a_phone_a_table_keeps_its_row_names_and_a_figure_can_be_enlarged(page, results):
    page.goto((results / "report.html").as_uri())
    table = page.locator(".sortable").first
    assert table.evaluate("table => { table.scrollLeft = 100; return table.scrollLeft }") == 100
    assert table.locator("td").first.bounding_box()["x"] >= 0
    image = page.locator("main img").first
    points_wide = image.evaluate("image => image.naturalWidth") * 0.75
    assert 10.5 * image.bounding_box()["width"] / points_wide >= 10  # its text, in pixels
    image.click()
    assert image.bounding_box()["width"] > 600
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.emulate_media(media="print")
    assert image.bounding_box()["width"] == pytest.approx(12.5 / 2.54 * 96, abs=1)


def test_on_a_phone_the_minutes_for_four_are_in_view(page, results):
    page.goto((results / "report.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for name in ("Minutes for 4", "First of 4 wins", "Our average", "Change (minutes)"):
        heading = page.locator("th", has_text=name).first.bounding_box()
        assert heading["x"] + heading["width"] <= 360, name


def test_the_marks_fit_a_phone_and_keep_their_order_after_a_visit(page, results):
    page.goto((results / "report.html").as_uri())
    marks = page.locator(".marks")
    assert marks.evaluate("table => table.scrollWidth <= table.clientWidth")
    for _ in ("the earners first", "and then last"):
        marks.get_by_role("button", name="Bonuses").click()
    page.get_by_text("Contents").click()
    page.get_by_role("navigation").get_by_role("link", name="Who earns").click()
    marks.get_by_role("link", name="board-01").click()
    page.go_back()
    assert marks.locator("td:first-child").all_inner_texts() == ["board-04", "board-01"]


def test_sorting_by_bonuses_brings_those_who_earned_them_to_the_top(page, examples):
    page.goto((examples["classroom"] / "report.html").as_uri())
    marks = page.locator(".marks")
    tops = []
    for _ in ("descending", "ascending"):
        marks.get_by_role("button", name="Bonuses").click()
        tops.append(marks.locator("tbody td:nth-child(2)").first.inner_text())
    earned = pd.read_csv(examples["classroom"] / "marks.csv").groupby("pupil").bonus.nunique()
    assert tops == [str(earned.max()), "0"]


def test_the_reader_can_look_up_the_odds(page, results):
    page.goto((results / "boards/classic/report.html").as_uri())
    page.get_by_label("About to roll").fill("67")
    page.get_by_label("The other").fill("79")
    answer = "The pawn that is about to roll, on 67, wins 50.3%. The other, on 79, wins 49.7%."
    expect(page.locator("output")).to_have_text(answer)
    page.get_by_role("link", name="All boards").click()
    page.go_back()
    expect(page.locator("output")).to_have_text(answer)
    page.get_by_label("About to roll").fill("98")
    after = plain_player.race(CLASSIC, [78, 79], 900)[0][0]
    expect(page.locator("output")).to_have_text(
        "A pawn that lands on 98 slides down to 78. "
        f"The pawn that is about to roll, on 78, wins {after:.1%}. "
        f"The other, on 79, wins {1 - after:.1%}."
    )
    page.get_by_label("The other").fill("100")
    assert page.locator("output").inner_text() == "Give two squares from 0 to 99."


def looked_up(page, path, about_to_roll, other):
    page.goto("about:blank")  # or the page would be reloaded, with its fold still open
    page.goto(path.as_uri())
    page.locator("summary", has_text="Who is ahead?").click()
    page.get_by_label("About to roll").fill(str(about_to_roll))
    page.get_by_label("The other").fill(str(other))
    return page.locator("output").inner_text().splitlines()


def test_the_odds_know_that_pawns_bump_and_that_a_ladder_may_fail(page, examples):
    boards = examples["family"] / "boards"
    (bumped,) = looked_up(page, boards / "bump/report.html", 78, 98)
    assert "78 is sent back to 0. The pawn that is about to roll, on 0, wins 20.7%" in bumped
    climbs, stays = looked_up(page, boards / "family/report.html", 10, 80)
    assert climbs == "2 times in 3, a pawn that lands on 80 climbs to 100. That pawn has won."
    assert stays.startswith("1 time in 3, a pawn that lands on 80 stays there. The pawn that is")


def test_the_odds_count_a_missed_turn_and_an_extra_roll(page, examples):
    def told(about_to_roll, other):
        (line,) = looked_up(
            page, examples["family"] / "boards/family/report.html", about_to_roll, other
        )
        return line

    odds = pd.read_csv(examples["family"] / "boards/family/tables/odds.csv")
    win = odds.set_index(["square", "other_square"]).win
    owing = pd.read_csv(examples["family"] / "boards/family/tables/owing_odds.csv", index_col=0).win
    assert f"must miss 1 turn. The pawn that is about to roll, on 52, wins {owing[52]:.1%}" in told(
        52, 50
    )
    assert f"The pawn that rolls next, on 52, wins {win[52, 50]:.1%}" in told(50, 52)
    assert f"The pawn that is about to roll, on 50, wins {win[50, 50]:.1%}" in told(50, 50)
    assert f"The pawn that rolls next, on 13, wins {win[13, 10]:.1%}" in told(10, 13)
    assert f"The pawn that is about to roll, on 13, wins {win[13, 10]:.1%}" in told(13, 10)
    assert f"The pawn that rolls next, on 77, wins {owing[77]:.1%}" in told(50, 77)
    assert "%" not in told(13, 39)


def test_the_contents_list_a_folded_question_and_open_it(page, results):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((results / "boards/classic/report.html").as_uri())
    page.get_by_role("navigation").get_by_text("Which snakes and ladders matter most?").click()
    expect(page.get_by_text("Of the ladders, the biggest help")).to_be_in_viewport()


def test_a_link_or_back_to_a_folded_section_opens_it(page, results):
    address = (results / "boards/classic/report.html").as_uri()
    page.goto(address)
    fold = page.locator("details", has_text="Which snakes and ladders matter most?").last
    answer = page.get_by_text("Of the ladders, the biggest help")
    anchor = fold.get_attribute("id")
    expect(answer).to_be_hidden()
    fold.locator("summary").first.click()
    page.wait_for_function("history.state?.open.includes(true)")
    page.get_by_role("link", name="All boards").click()
    page.go_back()
    expect(answer).to_be_visible()
    page.goto("about:blank")
    page.goto(f"{address}#{anchor}")
    expect(answer).to_be_in_viewport()


def test_on_a_phone_a_margin_stands_under_its_figure(page, examples):
    page.goto((examples["family"] / "report.html").as_uri())
    cell = page.locator("td", has_text="85%").filter(has=page.locator(".margin")).first
    assert cell.inner_text().split("\n") == ["85%", "\xa0±\xa01%"]


def test_on_a_phone_a_swiped_study_keeps_the_whole_name_of_a_variant(page, examples):
    page.goto((examples["neto-silva"] / "report.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    table = page.locator("table[data-naming-columns]").first
    table.evaluate("table => table.scrollLeft = table.scrollWidth")
    names = table.locator("tbody td:first-child")
    assert names.first.bounding_box()["x"] >= 0
    assert len(set(names.all_inner_texts())) == names.count() > 1


@pytest.mark.parametrize("config", ["config", "family", "classroom", "neto-silva"])
def test_on_a_phone_each_table_fits_or_says_that_it_scrolls(page, examples, config):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((examples[config] / "report.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.wait_for_function(
        """() => [...document.querySelectorAll("table")].every(table =>
          table.scrollWidth > table.clientWidth
            === getComputedStyle(table.parentNode, "::before").content.includes("Swipe"))"""
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_parent_reads_the_chance_of_a_quarter_of_an_hour_with_bumping_and_without(examples):
    family = Page(examples["family"] / "boards/family/report.html")
    assert "4 players take 7.4 minutes" in family.top.text
    assert "86 within 10 minutes and 99 within a quarter of an hour" in family.text
    assert "quickest if a roll past the end finishes (6.2 minutes). It is slowest" in family.text
    assert not re.search(r"about \d+\.\d", family.text)
    bedtime = Page(examples["family"] / "report.html").section("Will it be over")
    playing = 1 - np.cumsum(plain_player.law(CLASSIC, 28))  # 112 rolls are 28 rounds
    assert bedtime.row("classic")["Over within 15 minutes"] == f"{1 - playing[-1] ** 4:.0%}"
    assert bedtime.row("bump")["Over within 15 minutes"] == "85% ± 1%"


def test_a_studys_text_and_table_round_a_margin_alike(examples):
    study = Page(examples["neto-silva"] / "report.html").section("How does the game")
    means = re.findall(
        r'</td><td class="right"[^>]*>[\d.]+<span class="margin">\xa0±\xa0([\d.]+)<', study.markup
    )
    widest = re.search(r"The widest margin of a mean is ± (\S+) minutes", study.text)[1]
    assert widest == min(means) == "0.1"


@pytest.mark.parametrize(
    ("config", "name", "screens", "opening"),
    [
        ("config", "report.html", 6, "How long does each board take?"),
        ("config", "boards/classic/report.html", 6, "How is it played?"),
        ("config", "boards/worksheet-longer/report.html", 5, "Is it the board that was asked for?"),
        ("family", "boards/family/report.html", 5, "How does it compare with the classic board?"),
        ("family", "boards/bump/report.html", 5, "How does it compare with the classic board?"),
        ("config", "boards/three-by-three/report.html", 5, "How many minutes does it take"),
        ("classroom", "report.html", 2.5, "Who earns the bonuses?"),
        ("neto-silva", "report.html", 3, "How does the game depend on"),
    ],
)
def test_a_page_is_a_few_screens_long(page, examples, config, name, screens, opening):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((examples[config] / name).as_uri())
    assert page.evaluate("document.documentElement.scrollHeight") <= 800 * screens
    assert page.locator("h2").first.inner_text().startswith(opening)
    for image in page.locator("main img:visible").all():
        points_wide = image.evaluate("image => image.naturalWidth") * 0.75
        assert 10.5 * image.bounding_box()["width"] / points_wide <= 16  # the text's size


@pytest.mark.parametrize(("board", "has_it"), [("family", True), ("bump", False)])
def test_a_fold_names_the_last_seat_only_if_it_shows_it(board, has_it, page, examples):
    page.goto((examples["family"] / "boards" / board / "report.html").as_uri())
    fold = page.locator("details", has_text="Turns by all")
    assert ("seat" in fold.locator("summary").text_content()) == has_it
    assert ("Last seat wins" in fold.locator("table").text_content()) == has_it


def test_the_familys_first_screen_says_what_bumping_does(page, examples):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((examples["family"] / "report.html").as_uri())
    for words in (
        "A game takes 6.4 minutes for 2 players, 7.8 minutes for 3 and 9.2 minutes for 4",
        "a game for 4 takes 7.4 minutes, against 9.2",
        "With pawns that bump, the 9.2 minutes of the classic board become 10.5 ± 0.1 minutes",
        "Pawns that bump: land on another pawn, and it goes back to the start.",
    ):
        expect(page.get_by_text(words)).to_be_in_viewport()


@pytest.mark.parametrize("name", ["config/boards/classic", "family/boards/family"])
def test_a_boards_distribution_and_trials_need_no_fold_opened(page, examples, name):
    config, _, board = name.partition("/")
    page.goto((examples[config] / board / "report.html").as_uri())
    expect(page.get_by_alt_text("The exact chance of each length")).to_be_visible()
    expect(page.locator("th", has_text="Longest (turns)").first).to_be_visible()
    for form in ("SVG", "CSV"):
        expect(page.get_by_role("link", name=form, exact=True)).to_be_visible()


@pytest.mark.parametrize("config", ["config", "family", "classroom", "neto-silva"])
def test_no_column_is_hidden_on_a_laptop(page, examples, config):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((examples[config] / "report.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for table in page.locator("table").all():
        assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280


def test_a_studys_header_stays_in_sight(page, examples):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((examples["neto-silva"] / "report.html").as_uri())
    page.get_by_text("Every variant").click()
    page.locator(".long tbody tr").last.scroll_into_view_if_needed()
    expect(page.locator(".long th").first).to_be_in_viewport()


def test_a_study_of_meeting_says_what_each_way_does_and_keeps_its_table(page, examples):
    page.goto((examples["neto-silva"] / "report.html").as_uri())
    theirs = pd.read_csv(SAMPLES / "neto-silva.csv")
    turns = theirs.pivot(index=["board", "players", "overshoot"], columns="meet")
    added = (turns.mean_total_turns.swap - turns.mean_total_turns.share) * 8 / 60
    told = re.search(
        r"swap is (\S+) to (\S+) minutes longer", page.locator("main li").first.inner_text()
    )
    assert tuple(map(float, told.groups())) == pytest.approx((added.min(), added.max()), abs=0.15)
    assert page.locator(".sortable tbody tr").count() == 108


def test_no_label_of_a_figure_is_clipped(page, results, examples):
    figures = sorted(results.glob("**/*.svg")) + sorted(
        examples["neto-silva"].glob("studies/*/*.svg")
    )
    assert len(figures) > 20
    for figure in figures:
        page.goto(figure.as_uri())
        clipped = page.evaluate(
            """() => {
              const frame = document.documentElement.getBoundingClientRect();
              return [...document.querySelectorAll("text")].filter(text => {
                const box = text.getBoundingClientRect();
                return box.left < frame.left - 1 || box.right > frame.right + 1
                  || box.top < frame.top - 2 || box.bottom > frame.bottom + 2;
              }).map(text => text.textContent);
            }"""
        )
        assert clipped == [], figure
