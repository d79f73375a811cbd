"""Splitting a file into its solutions."""

import re
from collections import defaultdict
from dataclasses import dataclass

from puzzlesat.errors import InputError
from puzzlesat.formats.readers.labels import ROUND_KINDS, kind_of, label_kind, peeled
from puzzlesat.formats.readers.limits import SAMPLE_CHARACTERS
from puzzlesat.formats.readers.shapes import flat, recur
from puzzlesat.formats.readers.syntax.cells import Tree, depth
from puzzlesat.formats.readers.syntax.markup import as_plain, tabbed
from puzzlesat.formats.readers.syntax.nested import check_nesting, parse_json
from puzzlesat.formats.readers.syntax.source import Sheets, folded
from puzzlesat.formats.readers.vocabulary import KINDS

_WORDS = [word for word, kind in KINDS.items() if kind == "solution"]
_HEADS = [*_WORDS, "schedule", "option", "variant"]
_SOLUTION = f"(?i:{'|'.join(_WORDS)})"
_HEADING = re.compile(
    rf"(?m)^[#%*=/ \t-]*(?i:{'|'.join(_HEADS)})[ :#]*(?:[nN]o\.? ?)?\d{{1,9}}(?: of \d+)?"
    rf"[:.*= \t-]*(?:\(.*\):?|, time.*)?$|^{_SOLUTION} #?\d+: "
)
_MINIZINC_END = re.compile(r"(?m)^-{10}[ \t]*$")
# A table of results may hold the whole solution in one cell.
_LINES_IN_A_CELL = re.compile(r'(?<=[,;\t])"[^"\n]+(?:\n[^"\n]*){2,}"(?![^,;\t\n])')
_LIST_IN_A_CELL = re.compile(r'(?<![^,;\t\n])"([(\[{] ?[(\[{](?:[^"\n]|"")*[)\]}])"(?![^,;\t\n])')


@dataclass(frozen=True)
class Entry:
    """One solution of a file, as text or already parsed."""

    text: str = ""
    first_line: int = 1
    tree: Tree = None
    sheet: str = ""
    skipped: str = ""  # what the rest of its line held

    def line_of(self, text: str) -> int:
        return self.first_line + self.text.count("\n", 0, self.text.find(text))


def split_entries(text: str) -> list[Entry]:
    text = re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text
    if documents := _json_documents(text):
        check_nesting(documents)
        if documents[1:] and all(map(_is_part, documents)):
            return [Entry(tree=documents)]
        found = (solution for document in documents for solution in _solutions_in(document))
        return [Entry(each) if isinstance(each, str) else Entry(tree=each) for each in found]
    text = folded(as_plain(text))
    if '"' in text:
        if entries := _by_cells(text):
            return entries
        text = _LIST_IN_A_CELL.sub(lambda cell: cell[1].replace('""', '"'), text)
    if len(cells := _LINES_IN_A_CELL.findall(text[:SAMPLE_CHARACTERS])) == 1:
        text = text.replace(cells[0], f"\n{cells[0][1:-1]}\n")
    return _by_heading(text) or _by_ruling(text) or [Entry(text)]


def sheet_entries(sheets: Sheets) -> list[Entry]:
    """An entry for each sheet; but sheets with names such as "Round 1" are one, with headings."""
    texts: dict[str, str] = defaultdict(str)
    for title, rows in sheets.items():
        width = max((len(cells) for _, cells in rows), default=0)
        is_text = all(sum(map(bool, cells)) < 2 for _, cells in rows)  # pasted into one column
        lines = [""] * (rows[-1][0] if rows else 0)
        for number, cells in rows:
            padded = [*cells, *[""] * (width - len(cells))]
            lines[number - 1] = "".join(cells) if is_text else tabbed(padded)
        if label_kind(title) in ROUND_KINDS:
            texts["rounds"] += "\n".join(["", title, *lines, ""])
        else:
            texts[title] += "\n".join(lines)
    return [Entry(folded(text), sheet=title) for title, text in texts.items() if text.strip()]


def _json_documents(text: str) -> list[Tree]:
    """The text as JSON, or as JSON lines of objects."""
    if (tree := parse_json(text)) is not None:
        return [tree]
    if not re.match(r'\s*\{\s*"', text) or _MINIZINC_END.search(text):
        return []
    documents: list[Tree] = []
    for number, line in enumerate(text.split("\n"), 1):
        if isinstance(document := parse_json(line), dict):
            documents.append(document)
        elif line.strip() and documents:
            raise InputError(f"line {number} is not a JSON object, as the lines before it are")
        elif line.strip():
            break
    return documents


def _is_part(document: dict[str, Tree]) -> bool:
    """Whether a line of JSON is a record or a round, and not a whole solution."""
    is_numbered = any(
        kind_of(k) in ROUND_KINDS and k[-1] != "s" and not depth(v) for k, v in document.items()
    )
    is_whole = {"states", "instance"} & {*document} or _solutions_in(document) != [document]
    return not is_whole and (is_numbered or depth(document) < 4)


def _solutions_in(document: Tree) -> list[Tree]:
    """The solutions that a solver's JSON lists; else the document itself."""
    match document:
        case {"solution": solution} if solution is not None:
            return [{"solution": solution}]
        case {"classes": [*listed]} | {"solutions": [*listed]}:
            return list(map(_without_structure, listed))
        case {"Call": [*calls]} | {"Witnesses": [*calls]}:  # clingo --outf=2
            return [atoms for atoms in flat(map(_solutions_in, calls)) if isinstance(atoms, str)]
        case {"Value": [*atoms]}:
            return [" ".join(map(str, atoms))]
        case {"type": "solution", "output": {**output}}:  # minizinc --json-stream
            return [output.get("json") or str(output.get("default"))]
        case {**fields} if {"instance", "complete", "solution", "type"} & {*fields}:
            return [document] * any(depth(v) > 1 for key, v in fields.items() if key != "instance")
    return [document]


def _without_structure(listed: Tree) -> Tree:
    """The orbits and base blocks that `classify` gives beside a solution are no part of it."""
    is_class = isinstance(listed, dict) and {"solution", "automorphisms"} <= listed.keys()
    return {"solution": listed["solution"]} if is_class else listed


def _by_cells(text: str) -> list[Entry]:
    """A table of runs, most of whose rows have a whole solution in a cell."""
    rows = enumerate(map(_LIST_IN_A_CELL.findall, text.rstrip().split("\n")), 1)
    cells = {n: max(found, key=len, default="").replace('""', '"') for n, found in rows}
    wholes = {n: cell for n, cell in cells.items() if recur(re.findall(r"[^\[\](){},]*\w", cell))}
    if 2 * len(wholes) < len(cells) or not wholes:
        return []
    return [Entry(cell, n, skipped="skipped the other cells") for n, cell in wholes.items()]


def _by_heading(text: str) -> list[Entry]:
    headings = [*_HEADING.finditer(text)] if any(map(text.casefold().__contains__, _HEADS)) else []
    if len(headings) == 1:  # a lone line such as "Solution 1" may as well be a footer
        return [Entry(_HEADING.sub("", text))]
    return _pieces(text, headings)[1:]


def _by_ruling(text: str) -> list[Entry]:
    """MiniZinc ends each solution with ten dashes. People rule off a title or each round too."""
    *pieces, tail = _pieces(text, list(_MINIZINC_END.finditer(text)) if "-" * 10 in text else [])
    firsts = [(re.findall(r"(?m)^[^%\n]*[^\s%].*", p.text[:9999]) or [""])[0][:40] for p in pieces]
    are_assigned = bool(pieces) and all("=" in piece.text for piece in pieces)
    are_alike = len({re.sub(r"[\W\d]+", "", first) for first in firsts}) == 1
    labels = {label.text for first in firsts for label in peeled(first.strip(" #*-="))[0][:1]}
    if len(labels) > 1 or not (are_assigned or are_alike):
        return []
    after = re.findall(r"\w+", re.sub(r"(?m)^Finished in.*|[%=].*", "", tail.text[:9999]))
    before = {*re.findall(r"\w+", " ".join(firsts))}
    if any(word in before or re.search(r"\d", word) for word in after):
        return [*pieces, tail] if are_assigned and re.match(r"\s*.*=", tail.text) else []
    are_lines = not any(re.search(r"\n|=|\[\[\[", piece.text.strip()) for piece in pieces)
    return [] if are_lines and len(pieces) > 1 and "=" * 10 not in tail.text else pieces


def _pieces(text: str, cuts: list[re.Match[str]]) -> list[Entry]:
    entries, line, start = [], 1, 0
    for end, following in [*(cut.span() for cut in cuts), (len(text), len(text))]:
        entries.append(Entry(text[start:end], line))
        line, start = line + text.count("\n", start, following), following
    return entries
