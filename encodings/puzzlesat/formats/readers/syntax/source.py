"""From a file's bytes to its text, or to the sheets of a workbook."""

import io
import logging
import re
import unicodedata
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.files import PathLike, display_name, read_bytes
from puzzlesat.formats.readers.limits import MOST_BYTES, MOST_CELLS
from puzzlesat.formats.readers.syntax.cells import Row
from puzzlesat.formats.readers.vocabulary import UNCOMPUTED
from puzzlesat.text import decoded
from puzzlesat.verifier.places import listed

Sheets = dict[str, list[Row]]

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A formula with its cell and its value. One that gives the empty text has the type "str".
_FORMULA = re.compile(
    rb'<c (?![^>]*t="str")[^>]*?r="(\w+)"[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v>([^<]*))?'
)
_HIDDEN_ROW = re.compile(rb'<row (?=[^>]*hidden="(?:1|true)")[^>]*?\br="(\d+)"')
_WIDE = "".join(chr(code) for code in range(0xFF01, 0xFF5F) if not chr(code).isalpha())
_NARROW = {ord(c): unicodedata.normalize("NFKC", c) for c in _WIDE} | {
    ord(wide): narrow
    for wide, narrow in zip("【】〔〕《》〈〉「」│┃║。−", "[][]()()“”|||.-", strict=True)
}


def contents(path: PathLike, limit: int) -> str | Sheets:
    """A workbook's sheets, or text in composed form with plain line ends."""
    name, data = display_name(path), read_bytes(path, limit)
    if data.startswith(_OLD_OFFICE):
        raise InputError(f"{name} is an old or a locked Office file; save it as .xlsx or CSV")
    if data.startswith(_ZIP):
        return _sheets(data, name)
    text = decoded(data, name).replace("\r\n", "\n").replace("\r", "\n")
    return _composed(text.removesuffix("\x1a"))


def _composed(text: str) -> str:
    if text.isascii():
        return text
    return re.sub("[\ufeff\u200b\u200e\u200f]", "", unicodedata.normalize("NFC", text))


def folded(text: str) -> str:
    """The text with ASCII punctuation, digits and spaces. Names keep their spelling."""
    if text.isascii():
        return text
    if re.search(r"^(?=.*，)[^,\n]*,\S", text[:2000], re.M):  # wide commas within the cells of CSV
        text = text.replace("，", "、")
    # A no-break space stays only before a word such as "Lee", where it may join a name.
    text = re.sub(r"(?<![^\W\d])\xa0|\xa0(?![^\W\da-z][^\W\dA-Z]+\b)", " ", text)
    text = re.sub(r"[\u2000-\u200a\u202f\u3000]", " ", text)
    text = re.sub("(?<=」)[对対](?=「)", " vs ", text)
    text = re.sub("「([^「」\n]+[，、,][^「」\n]+)」", r"(\1)", text)  # a group, and no quoted name
    text = re.sub(r"(?m)^([①-⑳]|\d+(?=．\D))．? *", _as_list_number, text)
    wide = re.compile(f"[{re.escape(''.join(map(chr, _NARROW)))}]")
    text = re.sub(r"：(?!\d\d(?![ ,]?\d))|(?<!\d)：", ": ", text)  # it brings its own space
    return wide.sub(lambda found: _NARROW[ord(found[0])], text)


def _as_list_number(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[1]) + ". "


def _sheets(data: bytes, name: str) -> Sheets:
    import zipfile

    import openpyxl

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:  # none unpacks to more
            raise TooLargeError(f"{name} unpacks to more than the limit of {MOST_BYTES:,} bytes")
        # Libraries that compute nothing save 0, and ask the spreadsheet to compute on opening.
        unset = (b"", b"0") if b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml") else (b"",)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {
                sheet.title: list(_rows(sheet, archive.read(_part(sheet)), unset, name))
                for sheet in shown
            }
    except (InputError, TimeoutError):
        raise
    except Exception:  # openpyxl passes on whatever a damaged part raises
        raise InputError(f"{name} is a zip archive, but no readable .xlsx workbook") from None


def _part(sheet: Any) -> str:
    return str(sheet._worksheet_path)  # a streamed sheet tells neither formulas nor hidden rows


def _rows(sheet: Any, xml: bytes, unset: tuple[bytes, ...], name: str) -> Iterator[Row]:
    uncomputed = {cell.decode() for cell, value in _FORMULA.findall(xml) if value in unset}
    hidden, shown = {*map(int, _HIDDEN_ROW.findall(xml))}, []
    sheet.reset_dimensions()  # the stated ones may be wrong, or span a billion empty cells
    last = width = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [
            UNCOMPUTED
            if uncomputed and getattr(cell, "coordinate", "") in uncomputed
            else _cell_text(cell.value)
            for cell in row
        ]
        shown += [number] * (number in hidden and any(cells))
        width = max([width, *(at + 1 for at, cell in enumerate(cells) if cell)])
        if number * max(width, 1) > MOST_CELLS and (any(cells) or number > MOST_CELLS):
            raise TooLargeError(f"{name} has a sheet past the limit of {MOST_CELLS:,} cells")
        last = number if any(cells) else last
        if number < last + 3:  # of many empty rows, two tell all
            yield number, cells[:width]
    if shown:
        note = f"{name}: the sheet {sheet.title!r} has hidden rows, which were read too"
        logging.getLogger("puzzlesat").info("%s: %s", note, listed(shown))


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="minutes").removesuffix("T00:00")
    if isinstance(value, time):
        return value.isoformat(timespec="minutes")
    text = "" if value is None else str(value)
    if "_x" in text:  # how Excel saves control characters
        from openpyxl.utils.escape import unescape

        text = unescape(text)
    return _composed(text.replace("\r\n", "\n").replace("\r", "\n")).strip()
