"""A template becomes Markdown, and Markdown becomes one self-contained page."""

import base64
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from ladders.game.faults import listed
from ladders.report import numbers, words
from ladders.report.markdown import escaped, table, tidied

_FILTERS = (
    *(numbers.figure, numbers.signed, numbers.precise, numbers.percent),
    *(numbers.counted, numbers.duration, listed, table),
    *(words.rules_in_words, words.jumps_in_words, words.move_in_words),
)


def markdown(template: str, context: Mapping[str, Any], *, html: bool = False) -> str:
    """With `html`, the text has the folds and links that only a browser can show."""
    environment = _environment(finalize=escaped)
    environment.filters |= {function.__name__: function for function in _FILTERS}
    environment.globals |= {"html": html, **context}
    return tidied(environment.get_template(template).render())


def page(template: str, context: Mapping[str, Any], figures: Mapping[str, bytes]) -> str:
    """`figures` has the SVG for each image that the template names."""
    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(markdown(template, context, html=True))
    headings: list[str] = []
    for opening, inline in pairwise(tokens):
        children = inline.children or []
        if opening.type == "heading_open" and opening.tag in ("h1", "h2"):
            opening.attrSet("id", f"section-{len(headings)}")
            headings.append("".join(child.content for child in children))
        for image in (child for child in children if child.type == "image"):
            encoded = base64.b64encode(figures[str(image.attrs["src"])]).decode()
            image.attrSet("src", f"data:image/svg+xml;base64,{encoded}")
    body = Markup(parser.renderer.render(tokens, parser.options, {}))
    shell = _environment().get_template("page.html")
    return shell.render(title=headings[0], sections=headings[1:], body=body)


def _environment(**options: Any) -> Environment:
    return Environment(
        loader=PackageLoader("ladders.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **options,
    )
