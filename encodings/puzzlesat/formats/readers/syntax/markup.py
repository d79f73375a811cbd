"""HTML, Markdown, LaTeX and MediaWiki as plain text, with tabs between the cells of a table."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from html import unescape
from html.parser import HTMLParser
from typing import Any

from puzzlesat.formats.readers.names import with_quotes_masked
from puzzlesat.formats.readers.syntax.cells import BREAK, VOID

_BLOCK = re.compile(r"p|div|li|br|pre|caption|table|tr|[uo]l|d[td]|h\d")
_UNSEEN = ("script", "style", "title", "svg")
# Not all that HTML has: in "Ann&Pi;Bo&Mu;" they are players.
_ENTITY = re.compile(
    r"&(?:nbsp|e[mn]sp|amp|quot|apos|[lg]t|[mn]dash|#\d{2,5}|#x[\da-fA-F]{2,4}"
    r"|szlig|[a-zA-Z](?:acute|grave|circ|tilde|cedil|slash|uml));"
)
_LATEX_RULE = re.compile(
    r"\\(?:hline|toprule|midrule|bottomrule|centering|noindent|item|quad|qquad|left|right|[,;! ])"
    r"(?![a-z])|\\[\[\]()]|\\(?:c(?:line|midrule)(?:\(\w+\))?|end|label|multirow\{[^{}]*\})\{[^{}]*\}"
    r"|(?<!\\)(?:\$|%.*)|\\begin\{[^{}]*\}(?:\[\w+!?\])?(?:\{(?:[^{}&]|\{[^{}&]*\})*\})*"
)
_PREAMBLE = re.compile(r"(?ms)^\\documentclass.*?(?:^\\begin\{document\}|\Z)")
_SETTING = re.compile(r"(?m)^(?!.*(?:[&,|]|\\\{|\d\W+\d))\\.*")  # a macro may hold rows


def as_plain(text: str) -> str:
    """Each row stays on the line that it started on, so that messages can name it."""
    if "<" in text and re.search(r"(?i)<(?:table|ul|ol|pre|p|body|div)(?: [^<>]*)?>|<li>", text):
        return _Page().read(text)
    if "{|" in text and re.search(r"(?m)^\{\|", text):
        return _from_wiki(text)
    if "\\" in text and re.search(r"(?m)\\begin\{|\\\{|\\\\[ \t]*(?:$|\\hline)", text):
        return _from_latex(text)
    if "|" in text and (ruled := re.sub(r"(?m)^(?=.*\|)[ |:]*-[-|: ]*$", VOID, text)) != text:
        return re.sub(r"(?m)^.*\|.*", lambda row: _markdown_row(row[0].strip()), ruled)
    return unescaped(text)


def unescaped(text: str) -> str:
    """Text that was copied from a page's source. The semicolon of &nbsp; ends no group."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]).replace("\n", " "), text)


def tabbed(cells: Iterable[str]) -> str:
    tidy = (re.sub(r"(?<!\s)\s*\n\s*", BREAK, cell.strip()).replace("\t", " ") for cell in cells)
    return "\t".join('"' + c.replace('"', '""') + '"' if c[:1] == '"' else c for c in tidy)


class _Page(HTMLParser):
    def read(self, text: str) -> str:
        self._lines: list[str] = []
        self._cells: list[str] = []
        self._text, self._line, self._span, self._mode = "", 1, 0, ""
        self._taken: dict[int, int] = {}  # the rows for which a cell from above fills a column
        self.feed(text)
        self.close()
        self._end("tr")
        return "\n".join(self._lines)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not re.fullmatch(r"[\w:-]+", tag):  # a broken tag takes in the text up to the next
            self.handle_data(self.get_starttag_text() or "")
        self._end(tag)
        self._mode = tag if tag in (*_UNSEEN, "pre") else self._mode
        if tag in ("td", "th"):
            spans = {k: int(v) for k, v in attrs if v and re.fullmatch("[1-9][0-9]{0,2}", v)}
            self._lines += self._text.split()  # what stands between cells
            self._text = ""
            while self._taken.get(len(self._cells)):
                self._cells.append("")
            self._taken[len(self._cells)] = spans.get("rowspan", 1)
            self._span = spans.get("colspan", 1)

    def handle_endtag(self, tag: str) -> None:
        self._end(tag)
        self._mode = "" if tag == self._mode else self._mode
        if tag in ("table", "ul", "ol", "p") and not self._span:
            self._lines.append("")
            self._taken.clear()

    def handle_data(self, data: str) -> None:
        if not (self._text.strip() or self._cells):
            self._line = self.getpos()[0]
        if self._mode not in _UNSEEN:
            self._text += data if self._mode else re.sub(r"[ \t\n]+", " ", data)

    def _end(self, tag: str) -> None:
        """End the cell, the row or the line of text that this tag ends."""
        if self._span and tag in ("td", "th", "tr", "table"):
            self._cells += [self._text, *[""] * (self._span - 1)]
            self._text, self._span = "", 0
        if self._span:
            self._text += "\n" if _BLOCK.fullmatch(tag) else ""
        elif _BLOCK.fullmatch(tag) and (self._cells or self._text.strip()):
            self._lines += [VOID] * (self._line - 1 - len(self._lines))
            self._lines += (tabbed(self._cells) + self._text.rstrip()).split("\n")
            self._taken = {at: rows - 1 for at, rows in self._taken.items() if rows > 1}
            self._text, self._cells = "", []


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _markdown_row(row: str) -> str:
    """markdown-it would drop the cells beyond the header's, so it gets one cell at a time."""
    return tabbed(map(_inline_text, re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", row))))


@lru_cache(maxsize=1 << 12)
def _inline_text(cell: str) -> str:
    if re.search(r"[\\`*_\[<]|&\S", cell):
        parts = _markdown().parseInline(re.sub(r"(?i)<br ?/?>", "&#10;", cell))[0].children
        cell = "".join(part.content for part in parts if part.type != "html_inline")
    return with_quotes_masked(cell)


def _on_its_first_line(cells: Iterable[str], source: str) -> str:
    return tabbed(cells) + f"\n{VOID}" * source.count("\n")


def _from_latex(text: str) -> str:
    text = _PREAMBLE.sub(lambda preamble: _SETTING.sub("", preamble[0]), text, count=1)
    text = _LATEX_RULE.sub(" ", text.replace("\\\\", "\0"))
    text = re.sub(
        r"\\multicolumn\{(\d{1,2})\}\{[^{}]*\}(\{[^&\0]*)",
        lambda span: span[2] + "&" * (int(span[1]) - 1),
        re.sub(r"\\(?:to|[rR]ightarrow)\b", "→", text),
    )
    text = re.sub(r"\\[a-zA-Z]+\*?|(?<!\\)[{}]", "", text).replace("--", "-").replace("~", " ")
    text = re.sub(r"(?m)^ +$", VOID, text) if "&" in text else text
    text = re.sub(
        r"(?<![^\n\0])[^&\n\0]*(?<!\\)&[^\0]*(?=\0)|(?<![^\n\0])[^&\n\0]*(?<!\\)&.*",
        lambda row: _on_its_first_line(re.split(r"(?<!\\)&", row[0].replace("\n", " ")), row[0]),
        text,
    )
    return re.sub(r"\\([{}#_%$&])", r"\1", re.sub(r"\0 *\n?", "\n", text))


def _from_wiki(text: str) -> str:
    def row(found: re.Match[str]) -> str:
        cells = re.split(r"\|\||!!|\n[|!]", found[0][1:])
        # What stands before a single bar is the cell's style.
        return _on_its_first_line((re.sub(r"^[^|]*=[^|]*\|", "", c) for c in cells), found[0])

    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|''+", r"\1", text)
    text = re.sub(r"(?m)^(?:\{\||\|-).*", VOID, re.sub(r"(?m)^\|(?:[+}]|-[^|\n]*\|)", "", text))
    return re.sub(r"(?m)^[|!].*(?:\n[|!].*)*", row, text)
