"""A template becomes Markdown, and Markdown becomes one self-contained page."""

import base64
import functools
from collections.abc import Mapping
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from ladders import text
from ladders.analysis import findings
from ladders.game import words
from ladders.game.faults import listed
from ladders.report.markdown import escaped, tidied
from ladders.report.marks import tick
from ladders.report.table import Table, cell

_FILTERS = (
    *(text.figure, text.signed, text.precise, text.percent),
    *(
        text.about,
        text.roughly,
        text.percent_about,
        text.counted,
        text.duration,
        listed,
        cell,
        tick,
    ),
    *(words.rules_in_words, words.jumps_in_words, words.capitalised),
    *(words.keys_in_words, words.choices_in_words),
)
_GLOBALS = {
    "Table": Table,
    "SIMULATED": text.SIMULATED,
    "AT_THE_FINISH": words.AT_THE_FINISH,
    "find": findings,
    "side_by_side": zip_longest,
    "decimals_for_bonus": text.decimals_for_bonus,
}


def markdown(template: str, context: Mapping[str, Any], *, html: bool = False) -> str:
    """With `html`, the text has the folds and links that only a browser can show."""
    return tidied(_environment(for_markdown=True).get_template(template).render(context, html=html))


def page(template: str, context: Mapping[str, Any], folder: Path, *, contents: bool = True) -> str:
    """The template names each image by its path from `folder`."""
    parser = MarkdownIt("commonmark")
    tokens = parser.parse(markdown(template, context, html=True))
    headings: list[str] = []
    for opening, inline in pairwise(tokens):
        children = inline.children or []
        if opening.type == "heading_open" and opening.tag in ("h1", "h2"):
            opening.attrSet("id", f"section-{len(headings)}")
            headings.append("".join(child.content for child in children))
        for image in (child for child in children if child.type == "image"):
            encoded = base64.b64encode((folder / str(image.attrs["src"])).read_bytes()).decode()
            image.attrSet("src", f"data:image/svg+xml;base64,{encoded}")
    body = Markup(parser.renderer.render(tokens, parser.options, {}))
    shell = _environment(for_markdown=False).get_template("page.html")
    return shell.render(title=headings[0], sections=headings[1:] * contents, body=body)


@functools.cache
def _environment(*, for_markdown: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("ladders.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=escaped if for_markdown else None,
    )
    environment.filters |= {function.__name__: function for function in _FILTERS}
    environment.globals |= _GLOBALS
    return environment
