"""A page as its reader meets it: sections, with their words, their tables and their data links."""

import html
import re
from dataclasses import dataclass

UNLIKE_THE_REST = r"Expected|Observed|19 in 20|.*\((turns|rolls)\)"  # rows, by their names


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

    def groups_of_numbers(self):
        """Those with decimals: each of the prose alone, and those of a table's column together."""
        number = re.compile(r"([\d,]+\.(\d+))(%| points)?")
        prose = re.sub(r"<table.*?</table>", " ", self.markup, flags=re.DOTALL)
        for table in re.findall(r"<table.*?</table>", self.markup, re.DOTALL):
            rows = [re.findall(r"<td.*?</td>", row) for row in re.findall(r"<tr><td.*", table)]
            apart = [row for row in rows if re.match(UNLIKE_THE_REST, text_of(row[0]))]
            prose += " ".join(cell for row in apart for cell in row)
            for column in zip(*(row for row in rows if row not in apart), strict=True):
                cells = " ".join(column)
                asides = " ".join(re.findall(r"<small>.*?</small>", cells))
                for part in (re.sub(r"<small>.*?</small>", "", cells), asides):
                    if numbers := number.findall(text_of(part)):
                        yield numbers
        without_bounds = re.sub(r"under 0\.1%|over 99\.9%", "", text_of(prose))
        yield from ([each] for each in number.findall(without_bounds))

    def row(self, name, heading=None):
        """The first row of that name, by its headings, in any table or in one with this heading."""
        for table in re.findall(r"<table.*?</table>", self.markup, re.DOTALL):
            headings = list(map(text_of, re.findall(r"<th .*?</th>", table)))
            for row in re.findall(r"<tr><td.*?</tr>", table):
                cells = list(map(text_of, re.findall(r"<td.*?</td>", row)))
                if cells[0] == name and heading in (None, *headings):
                    return dict(zip(headings, cells, strict=True))
        raise AssertionError(f"no row is called {name}")


class Page:
    def __init__(self, path):
        markup = path.read_text(encoding="utf-8")
        main = markup[markup.index("<main>") + 6 : markup.index("</main>")]
        self.text = text_of(main)
        self.top, *self.sections = map(
            Section, re.split(r'(?=<h2|<details class="question")', main)
        )

    def section(self, opening):
        return next(section for section in self.sections if section.text.startswith(opening))
