"""A handout as a workbook. `formats/readers/handouts.py` relies on its rows and columns."""

import io
import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, zip_longest
from math import ceil
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties

from puzzlesat.formats.handouts import (
    HOST_HEAD,
    HOSTED_BY,
    ITINERARIES_SHEET,
    NAMES_HEAD,
    ROUNDS_SHEET,
    SITS_OUT,
)
from puzzlesat.pictures.handout_content import FOR_THE_ORGANISER, Content
from puzzlesat.pictures.lettering import printable, width_of, wrapped
from puzzlesat.problems.solutions import Player

_POINTS, _TITLE_POINTS, _LEADING = 11, 16, 1.35
_BOLD, _TITLE = (Font(name="Calibri", bold=True, size=size) for size in (_POINTS, _TITLE_POINTS))
_HEAD, _STRIPE, _AGAIN = (PatternFill("solid", fgColor=c) for c in ("D5DEE9", "F1F4F8", "FFD98A"))
_LEFT = Alignment(horizontal="left", vertical="top", wrap_text=True)
_UPWARDS = Alignment(horizontal="center", textRotation=90)
_DIGITS_AN_EM = 1.8  # a column's width is counted in digits
_WIDEST = 45
_SMALLEST_SCALE = 80  # per cent; beyond that a table takes more pages
_ACROSS_PORTRAIT, _ACROSS_LANDSCAPE = 105, 150  # digits on a page, at that scale
_LONGEST_CELL = 30_000
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # a spreadsheet would read a character's code


def as_workbook(content: Content) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    book.properties.title, book.properties.creator = printable(content.title), "puzzlesat"
    _rounds(book, content)
    _itineraries(book, content)
    _meetings(book, content)
    _for_the_organiser(book, content)
    book.save(file)
    return file.getvalue()


def _width(texts: Iterable[object], share: float = 1) -> float:
    """Enough for that share of the texts. The others wrap."""
    ems = sorted(width_of(text, 1) for text in texts)
    return min(2 + _DIGITS_AN_EM * ems[round(share * (len(ems) - 1))], _WIDEST)


def _lines(text: str, width: float, points: float = _POINTS) -> int:
    room = (width - 0.5) / _DIGITS_AN_EM * _POINTS
    return sum(len(wrapped(line, points, room)) for line in text.split("\n"))


class _Sheet:
    """The heads above and beside `first_cell` stay in sight, and are on every page."""

    def __init__(
        self, book: Workbook, name: str, widths: Sequence[float], first_cell: str = ""
    ) -> None:
        self.raw: Any = book.create_sheet(name)
        self._widths, self._rows, self._lines = widths, 0, cache(_lines)
        sheet, width = self.raw, sum(widths)
        for column, each in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(column)].width = each
        if first_cell:
            row, column = coordinate_to_tuple(first_cell)
            sheet.freeze_panes, sheet.print_title_rows = first_cell, f"{row - 1}:{row - 1}"
            sheet.print_title_cols = f"A:{get_column_letter(column - 1)}"
        fits = width <= _ACROSS_LANDSCAPE
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=fits)
        sheet.page_setup.orientation = "portrait" if width <= _ACROSS_PORTRAIT else "landscape"
        sheet.page_setup.fitToHeight, sheet.page_setup.scale = 0, _SMALLEST_SCALE
        sheet.page_margins = PageMargins(left=0.5, right=0.5, top=0.6, bottom=0.6)

    def cell(self, value: int | str | None, below: str = "", **style: object) -> Any:
        if isinstance(value, str):
            value = printable(value) + (f"\n{printable(below)}" if below else "")
            value = _ESCAPE.sub("_x005F_", value)
        cell = WriteOnlyCell(self.raw, value)
        if isinstance(value, str):  # never a formula or an error, even once it is edited
            cell.data_type, cell.number_format = "s", "@"
        for key, setting in {"alignment": _LEFT, **style}.items():
            if setting:
                setattr(cell, key, setting)
        return cell

    def heads(self, heads: Iterable[int | str | None], **style: object) -> list[Any]:
        return [self.cell(head, "", font=_BOLD, fill=_HEAD, **style) for head in heads]

    def append(self, cells: Sequence[Any], height: float = 0) -> None:
        """Not every program makes a row as high as its wrapped text."""
        self._rows += 1
        texts = ((getattr(c, "value", 0), w) for c, w in zip(cells, self._widths, strict=False))
        lines = max((self._lines(*text) for text in texts if isinstance(text[0], str)), default=1)
        if height or lines > 1:
            self.raw.row_dimensions[self._rows].height = height or lines * _POINTS * _LEADING
        self.raw.append(cells)

    def add_title(self, title: str) -> None:
        """It wraps, since a line that is wider than the table would shrink the whole page."""
        widths = [total for total in accumulate(self._widths) if total <= _ACROSS_LANDSCAPE]
        self.raw.merged_cells.add(f"A1:{get_column_letter(len(widths))}1")
        lines = _lines(title, widths[-1], 1.1 * _TITLE_POINTS) + 0.3
        self.append([self.cell(title, font=_TITLE)], lines * _TITLE_POINTS * _LEADING)

    def leave_out_of_print(self) -> None:
        """A workbook cannot say so, but it can ask to print only an empty cell."""
        self.raw.print_area = "XFD1048576"


def _rounds(book: Workbook, content: Content) -> None:
    """A group that is too large for the width of a page takes several rows."""
    widths = [_width([content.round_word]), _width([content.group_word, SITS_OUT])]
    width = max(_width(content.players, 0.95), 10)
    largest = max(len(group) for groups in content.rounds for group in groups)
    lines = ceil(largest / max((_ACROSS_LANDSCAPE - sum(widths)) // width, 1))
    seats = max(ceil(largest / lines), 2)
    sheet = _Sheet(book, ROUNDS_SHEET, widths + [width] * seats, "C3")
    sheet.add_title(content.title)
    names = [HOST_HEAD, "Guests"] if content.hosts_rotate else [NAMES_HEAD, None]
    heads = [content.round_word, content.group_word, *names, *[None] * (seats - 2)]
    sheet.append(sheet.heads(heads))
    for r, groups in enumerate(content.rounds):
        fill = _STRIPE if r % 2 else None
        for label in (*range(1, len(groups) + 1), SITS_OUT):
            host = content.host(r, label) if isinstance(label, int) else None
            waiting = list(groups[label - 1] if isinstance(label, int) else content.sitting_out(r))
            while waiting:
                row: list[Player | None] = [None] * (content.hosts_rotate and waiting[0] != host)
                row += [waiting.pop(0) if waiting else None for _ in range(len(row), seats)]
                cells = [sheet.cell(value, fill=fill) for value in (r + 1, label)]
                cells += [sheet.cell(p, fill=fill, font=_BOLD if p == host else None) for p in row]
                sheet.append(cells)


def _itineraries(book: Workbook, content: Content) -> None:
    rounds = range(len(content.rounds))
    heads = list(map(content.round_name, rounds))
    across = _width([heads[-1], f"{content.group_word} 100", SITS_OUT])
    if content.hosts_rotate:
        across = max(across, _width((f"{HOSTED_BY}{p}" for p in content.players), 0.9))
    widths = [_width(["Name", *content.players]), *[across] * len(heads)]
    sheet = _Sheet(book, ITINERARIES_SHEET, widths, "B2")
    sheet.append(sheet.heads(["Name", *heads]))
    for at, player in enumerate(content.players):
        fill = _STRIPE if at % 2 else None
        row = [sheet.cell(player, fill=fill)]
        for r in rounds:
            place = content.place(player, r)
            words = place if isinstance(place, str) else f"{content.group_word} {place}"
            is_hosted = content.hosts_rotate and isinstance(place, int)
            host = content.host(r, int(place)) if is_hosted else None
            below = "" if host is None else f"{HOSTED_BY}{host}"
            row.append(sheet.cell(words, below, fill=fill, font=_BOLD if host == player else None))
        sheet.append(row)


def _meetings(book: Workbook, content: Content) -> None:
    players, corner = content.players, "Times together"
    sheet = _Sheet(book, "Meetings", [_width([corner, *players]), *[4] * len(players)], "B2")
    heads = sheet.heads([corner]) + sheet.heads(players, alignment=_UPWARDS)
    sheet.append(heads, 1.15 * _width(players) / _DIGITS_AN_EM * _POINTS)
    for player in players:
        row = [sheet.cell(player)]
        for other in players:  # a pair that never meets has an empty cell
            count = content.times(player, other)
            row.append(
                sheet.cell(count, fill=_AGAIN, alignment=None) if count > 1 else count or None
            )
        sheet.append(row)
    if not content.prints_meetings:
        sheet.leave_out_of_print()


def _for_the_organiser(book: Workbook, content: Content) -> None:
    sheet = _Sheet(book, FOR_THE_ORGANISER, [_ACROSS_PORTRAIT])
    record = content.apart if content.rules.apart else ""
    pieces = [record[at : at + _LONGEST_CELL] for at in range(0, len(record), _LONGEST_CELL)]
    sheet.raw.column_dimensions["B"].hidden = True
    for line, piece in zip_longest([*content.summary, content.stamp], pieces):
        sheet.append([sheet.cell(line), sheet.cell(piece, alignment=None)])
    sheet.leave_out_of_print()
