"""A page as its reader meets it: sections, with their words, their tables and their data links."""

import html
import re
from dataclasses import dataclass


def text_of(markup):
    if "<main>" in markup:
        markup = markup[markup.index("<main>") : markup.index("</main>")]
    markup = re.sub(r"<script.*?</script>", "", markup, flags=re.DOTALL)
    spaced = re.sub(r"</t[dh]>", " ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", spaced)).split())


@dataclass
class Section:
    markup: str

    @property
    def text(self):
        return text_of(self.markup)

    @property
    def links(self):
        lines = re.findall(r"<p>Data: (.*)</p>", self.markup)
        return [link for line in lines for link in re.findall(r'href="([^"]+)"', line)]

    def row(self, name):
        """The first row of that name, by the headings of its table."""
        for table in re.findall(r"<table.*?</table>", self.markup, re.DOTALL):
            headings = list(map(text_of, re.findall(r"<th .*?</th>", table)))
            for row in re.findall(r"<tr><td.*?</tr>", table):
                cells = list(map(text_of, re.findall(r"<td.*?</td>", row)))
                if cells[0] == name:
                    return dict(zip(headings, cells, strict=True))
        raise AssertionError(f"no row is called {name}")


class Page:
    def __init__(self, path):
        markup = path.read_text(encoding="utf-8")
        main = markup[markup.index("<main>") + 6 : markup.index("</main>")]
        self.text = text_of(main)
        self.top, *self.sections = map(Section, re.split(r"(?=<h2)", main))

    def section(self, opening):
        return next(section for section in self.sections if section.text.startswith(opening))
