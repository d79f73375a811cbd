"""Our own handouts, read from what they show, so that changes by hand count.

Their words for rounds and groups are the user's, so no general layout could be sure of them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import groupby

from puzzlesat.errors import InputError
from puzzlesat.formats.handouts import HANDOUT_VERSION, SITS_OUT, STAMP
from puzzlesat.formats.readers.assembly import FoundDesign
from puzzlesat.formats.readers.ledger import Ledger, excerpt
from puzzlesat.formats.readers.syntax.cells import Row
from puzzlesat.formats.readers.syntax.source import Sheets
from puzzlesat.problems.solutions import Design, Schedule, players_of, renamed
from puzzlesat.verifier.places import Places, counted

_STAMP_ROWS = 10


@dataclass
class Handout:
    event: str  # as typed on the command line
    played: int
    hosts: int
    labels: list[str] = field(default_factory=list)
    rounds: list[list[list[str]]] = field(default_factory=list)
    resting: list[tuple[int, str]] = field(default_factory=list)  # with the index of the round
    itineraries: list[tuple[str, str, str]] = field(default_factory=list)  # name, round, place
    skipped: list[str] = field(default_factory=lambda: ["the table of meetings"])

    def found(self, is_partial: bool) -> FoundDesign:
        """Rounds to keep need not agree with the itineraries, since later ones get deleted."""
        design: Design = Schedule(
            tuple(tuple(map(tuple, filter(None, groups))) for groups in self.rounds)
        )
        if not (players := players_of(design)):
            raise InputError("the handout has no rounds")
        ledger = Ledger(notes=[f"skipped {part}" for part in self.skipped], is_tree=True)
        read_as = (
            f"{counted(len(self.rounds), 'round')} of a handout, {counted(len(players), 'player')}"
        )
        places, faults = Places((), [self.labels]), [] if is_partial else self._disagreements()
        if all(re.fullmatch("0|[1-9][0-9]{0,8}", str(player)) for player in players):
            design = renamed(design, int)
        return FoundDesign(design, "rows", read_as, places, ledger, faults)

    def _disagreements(self) -> list[str]:
        tables = [{p: g for g, group in enumerate(r, 1) for p in group} for r in self.rounds]
        faults = [
            f"{name} both sits out and has a group in {self.labels[r]}"
            for r, name in self.resting
            if name in tables[r]
        ]
        table_of = dict(zip(self.labels, tables, strict=True))
        for name, label, place in self.itineraries:
            if table_of.get(label, {}).get(name) != _number(place):
                faults.append(
                    f"the itinerary of {name} has {place!r} for {label}, unlike the rounds"
                )
        return faults


def read_handout(text: str, sheets: Sheets) -> Handout | None:
    """None if the file is no handout of ours."""
    if sheets:
        return _from_sheets(sheets)
    stamp = "<footer>Made with" in text and STAMP.search(text)
    return _Page(_blank(stamp)).read(text) if stamp else None


def _blank(stamp: re.Match[str]) -> Handout:
    if stamp["version"] != str(HANDOUT_VERSION):
        raise InputError(
            f"it has handout format {stamp['version']}, which this release cannot read"
        )
    return Handout(stamp["event"].strip(), int(stamp["played"] or 0), int(stamp["hosts"] or 0))


def _number(label: str) -> int | None:
    found = re.search(r"(?<![0-9])[0-9]{1,9}$", label)
    return int(found[0]) if found else None


def _from_sheets(sheets: Sheets) -> Handout | None:
    filled = {name: [row for row in rows if any(row[1])] for name, rows in sheets.items()}
    stamps = (
        (name, at, stamp)
        for name, rows in filled.items()
        for at, (_, cells) in enumerate(rows[:_STAMP_ROWS])
        if (stamp := STAMP.fullmatch(cells[0]))
    )
    if (first := next(stamps, None)) is None:
        return None
    name, at, stamp = first
    handout, rows = _blank(stamp), filled.pop(name)[at + 1 :]
    if rows:
        _read_rounds(handout, rows)
    (_, heads), *people = filled.pop("Itineraries", None) or [(0, [])]
    for _, (person, *places) in people:
        handout.itineraries += [
            (person, *entry) for entry in zip(heads[1:], places, strict=False) if entry[1]
        ]
    handout.skipped = [f"the sheet {name!r}" for name, rows in filled.items() if rows]
    return handout


def _read_rounds(handout: Handout, rows: Sequence[Row]) -> None:
    """Each row is a round's number, a group's number, and names. They may be in any order."""
    (line, heads), *body = rows
    if "Names" not in heads[2:3]:
        raise InputError(f"row {line} should head the rounds: {excerpt(' '.join(heads))}")
    seats = []
    for line, cells in body:
        round, group, *names = (*cells, "")
        if (number := _number(round)) is None or (_number(group) is None and group != SITS_OUT):
            raise InputError(f"row {line} is no group of a round: {excerpt(' '.join(cells))}")
        seats.append((number, _number(group) or 0, list(filter(None, names))))
    for r, (number, entries) in enumerate(groupby(sorted(seats), key=lambda seat: seat[0])):
        handout.labels.append(f"{heads[0]} {number}")
        handout.rounds.append([])
        for _, table, names in entries:
            if table:
                handout.rounds[r].append(names)
            else:
                handout.resting += [(r, name) for name in names]


class _Page(HTMLParser):
    """Collects the text of each heading, item and cell, and files it by where it stands."""

    def __init__(self, handout: Handout) -> None:
        super().__init__()
        self._handout, self._section, self._card = handout, "", ""
        self._text: str | None = None
        self._heads: list[str] = []
        self._cells: list[str] = []
        self._is_aside = self._is_head = False

    def read(self, text: str) -> Handout:
        self.feed(text)
        self.close()
        if "</html>" not in text:
            raise InputError("the handout is cut off")
        return self._handout

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        kinds = (dict(attrs).get("class") or "").split()
        if tag == "section":
            self._section = dict(attrs).get("id") or ""
        elif tag in ("h3", "h4", "li", "th", "td"):
            self._file("li")  # HTML lets an item's end tag be left out
            self._text, self._is_aside = "", False
        elif tag in ("thead", "tbody"):
            self._is_head = tag == "thead"
        elif "with" in kinds:
            self._is_aside = True
        elif self._section == "rounds" and ("group" in kinds or "out" in kinds):
            self._card = "group" if "group" in kinds else "out"
            if self._card == "group" and self._handout.rounds:
                self._handout.rounds[-1].append([])

    def handle_data(self, data: str) -> None:
        if self._text is not None:
            self._text += "" if self._is_aside else data
        elif self._section == "rounds" and data.strip():
            raise InputError(
                f"line {self.getpos()[0]} is no part of a group: {excerpt(data.strip())}"
            )

    def handle_endtag(self, tag: str) -> None:
        if tag in ("h3", "h4", "li", "ul", "th", "td"):
            self._file(tag)
        elif tag == "section":
            self._section = ""
        elif tag == "tr" and self._cells:
            (name, *places), self._cells = self._cells, []
            if self._is_head:
                self._heads = places
            else:
                self._handout.itineraries += [
                    (name, *e) for e in zip(self._heads, places, strict=False)
                ]

    def _file(self, tag: str) -> None:
        if self._text is None:
            return
        text, self._text, handout = self._text.strip(), None, self._handout
        if self._section == "itineraries" and tag in ("th", "td"):
            self._cells.append(text)
        if self._section != "rounds" or tag == "h4" or not text:
            return
        if tag == "h3":
            handout.labels.append(text)
            handout.rounds.append([])
            self._card = ""
        elif not (handout.rounds and self._card):
            raise InputError(f"line {self.getpos()[0]} is no part of a group: {excerpt(text)}")
        elif self._card == "out":
            handout.resting.append((len(handout.rounds) - 1, text))
        else:
            handout.rounds[-1][-1].append(text)
