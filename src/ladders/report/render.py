"""A template becomes Markdown, and Markdown becomes one self-contained page."""

import base64
import functools
import re
from collections.abc import Mapping
from html import unescape
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from ladders import text
from ladders.analysis import findings, ranking
from ladders.analysis.playing_time import telling_times
from ladders.analysis.timing import TOO_LONG_TO_COUNT
from ladders.game import words
from ladders.game.faults import listed
from ladders.game.pace import BY_THE_TURN
from ladders.game.rule_sheet import meetings_in_words, rule_sheet, unsure_jumps
from ladders.marking import advice
from ladders.report import marks, minutes
from ladders.report.bedtime import over_in_words
from ladders.report.markdown import as_code, escaped, tidied
from ladders.report.orders import order_in_words
from ladders.report.tables import board, summary, trials

_FILTERS = (
    text.as_stated,
    text.counted,
    text.duration,
    text.figure,
    text.percent,
    text.chance,
    text.percent_with_margin,
    text.precise,
    text.signed,
    text.uncapitalised,
    minutes.mean_time,
    minutes.p95_time,
    listed,
    words.capitalised,
    words.choices_in_words,
    words.jumps_in_words,
    meetings_in_words,
    rule_sheet,
    unsure_jumps,
    as_code,
)
_GLOBALS = {
    "SIMULATED": text.SIMULATED,
    "BY_THE_TURN": BY_THE_TURN,
    "AT_THE_FINISH": words.AT_THE_FINISH,
    "moved": {},  # links to data that lead elsewhere on this page
    "find": findings,
    "order_in_words": order_in_words,
    "advice": advice,
    "rank": ranking,
    "change": minutes.change,
    "over_in_words": over_in_words,
    "telling_times": telling_times,
    "TOO_LONG_TO_COUNT": TOO_LONG_TO_COUNT,
    "decimals_for_bonus": text.decimals_for_bonus,
    "board_tables": board,
    "marks_tables": marks,
    "summary_tables": summary,
    "trial_tables": trials,
}


_FOLDED_QUESTION = re.compile(r'<details class="question"><summary>(.*)</summary>')  # see parts.md


class _Section(NamedTuple):
    """An entry of the page's contents."""

    anchor: str
    title: str
    is_folded: bool


def markdown(template: str, context: Mapping[str, Any], *, html: bool = False) -> str:
    """Fill in a template.

    With `html`, the text has the folds and links that only a browser shows.
    """
    return tidied(_environment(for_markdown=True).get_template(template).render(context, html=html))


def page(template: str, context: Mapping[str, Any], folder: Path, *, contents: bool = True) -> str:
    """Render a template as one HTML file. It names each image by its path from `folder`."""
    parser = MarkdownIt("commonmark")
    tokens = parser.parse(markdown(template, context, html=True))
    sections: list[_Section] = []
    for token, following in pairwise(tokens):
        children = following.children or []
        anchor = f"section-{len(sections)}"
        if token.type == "heading_open" and token.tag in ("h1", "h2"):
            token.attrSet("id", anchor)
            heading = "".join(child.content for child in children)
            sections.append(_Section(anchor=anchor, title=heading, is_folded=False))
        elif token.type == "html_block" and (question := _FOLDED_QUESTION.search(token.content)):
            token.content = token.content.replace('"question"', f'"question" id="{anchor}"', 1)
            sections.append(_Section(anchor=anchor, title=unescape(question[1]), is_folded=True))
        for image in (child for child in children if child.type == "image"):
            encoded = base64.b64encode((folder / str(image.attrs["src"])).read_bytes()).decode()
            image.attrSet("src", f"data:image/svg+xml;base64,{encoded}")
    body = Markup(parser.renderer.render(tokens, parser.options, {}))
    shell = _environment(for_markdown=False).get_template("page.html")
    top, *below = sections
    return shell.render(title=top.title, sections=below if contents else [], body=body)


@functools.cache
def _environment(*, for_markdown: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("ladders.report"),
        autoescape=True,
        optimized=False,  # a template is filled in too seldom for that to pay
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=escaped if for_markdown else None,
    )
    environment.filters |= {function.__name__: function for function in _FILTERS}
    environment.globals |= _GLOBALS
    return environment
