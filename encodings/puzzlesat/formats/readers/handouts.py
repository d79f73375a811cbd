"""Our own handouts, read from what they show, so that changes by hand count.

Their words for rounds and groups are the user's, so no general layout could be sure of them.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser

from puzzlesat.errors import InputError
from puzzlesat.formats.handouts import (
    APART,
    HANDOUT_VERSIONS,
    HOST_HEAD,
    HOSTED_BY,
    ITINERARIES_SHEET,
    NAMES_HEAD,
    ROUNDS_SHEET,
    SITS_OUT,
    STAMP,
)
from puzzlesat.formats.readers.assembly import FoundDesign
from puzzlesat.formats.readers.ledger import Ledger, excerpt
from puzzlesat.formats.readers.stated import Stated, recorded_apart
from puzzlesat.formats.readers.syntax.cells import Row
from puzzlesat.formats.readers.syntax.source import Sheets
from puzzlesat.problems.events import Words
from puzzlesat.problems.solutions import Design, Schedule, players_of, renamed
from puzzlesat.verifier.places import Places, counted

_STAMP_ROWS = 10
_ON_A_PAGE = re.compile(f'(?:<footer>|<meta name="generator" content="){STAMP.pattern}')


@dataclass
class Handout:
    version: int
    event: str  # as typed on the command line
    played: int
    hosts: int
    apart: str = ""  # as it is recorded
    words: dict[str, str] = field(default_factory=dict)
    labels: list[str] = field(default_factory=list)
    rounds: list[list[list[str]]] = field(default_factory=list)
    resting: list[tuple[int, str]] = field(default_factory=list)  # with the index of the round
    itineraries: list[tuple[str, str, str]] = field(default_factory=list)  # name, round, place
    skipped: list[str] = field(default_factory=lambda: ["the table of meetings"])

    def stated(self) -> Stated:
        apart = recorded_apart(self.apart or "[]") if self.version > 1 else None
        words = Words(**{key: text for key, text in self.words.items() if text})
        rotate_hosts = "--rotate-hosts" in self.event
        return Stated(self.played, self.hosts, self.resting, rotate_hosts, apart, words)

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
        groups_of = dict(zip(self.labels, self.rounds, strict=True))
        for name, label, entry in self.itineraries:
            place, _, host = entry.partition(f"\n{HOSTED_BY}")
            if (table := table_of.get(label, {}).get(name)) == _number(place):
                if not (table and host) or host == groups_of[label][table - 1][0]:
                    continue
                place = HOSTED_BY + host
            faults.append(f"the itinerary of {name} has {place!r} for {label}, unlike the rounds")
        return faults


def read_handout(text: str, sheets: Sheets) -> Handout | None:
    """None if the file is no handout of ours."""
    if sheets:
        return _from_sheets(sheets)
    stamp = "Made with puzzlesat" in text and _ON_A_PAGE.search(text)
    return _Page(_blank(stamp)).read(text) if stamp else None


def _blank(stamp: re.Match[str]) -> Handout:
    if stamp["version"] not in map(str, HANDOUT_VERSIONS):
        raise InputError(
            f"it has handout format {stamp['version']}, which this release cannot read"
        )
    played, hosts = (int(stamp[key] or 0) for key in ("played", "hosts"))
    return Handout(int(stamp["version"]), stamp["event"].strip(), played, hosts)


def _number(label: str) -> int | None:
    found = re.search(r"(?<![0-9])[0-9]{1,9}$", label)
    return int(found[0]) if found else None


def _word(label: str) -> str:
    return re.sub(r"\s*[0-9]+$", "", label) if _number(label) is not None else ""


def _from_sheets(sheets: Sheets) -> Handout | None:
    filled = {name: [row for row in rows if any(row[1])] for name, rows in sheets.items()}
    stamps = (
        (name, at, stamp)
        for name, rows in reversed(filled.items())
        for at, (_, cells) in enumerate(rows[:_STAMP_ROWS])
        if (stamp := STAMP.fullmatch(cells[0]))
    )
    if (first := next(stamps, None)) is None:
        return None
    name, at, stamp = first
    handout, rows = _blank(stamp), filled.pop(name)
    (_, heads), *people = filled.pop(ITINERARIES_SHEET, None) or [(0, [])]
    if handout.version > 1:
        handout.apart = "".join(cell for _, cells in rows for cell in cells[1:2])
        rows = filled.pop(ROUNDS_SHEET if ROUNDS_SHEET in filled else next(iter(filled), ""), [])
        at = next((at for at, row in enumerate(rows[:_STAMP_ROWS]) if _is_head(row)), 1) - 1
    if rows[at + 1 :]:
        handout.words["title"] = rows[0][1][0] if at >= 0 else ""
        _read_rounds(handout, rows[at + 1 :])
    for _, (person, *places) in people:
        handout.itineraries += [
            (person, *entry) for entry in zip(heads[1:], places, strict=False) if entry[1]
        ]
    handout.skipped = [f"the sheet {name!r}" for name, rows in filled.items() if rows]
    return handout


def _is_head(row: Row) -> bool:
    return not {NAMES_HEAD, HOST_HEAD}.isdisjoint(row[1][2:3])


def _read_rounds(handout: Handout, rows: Sequence[Row]) -> None:
    """Each row is a round's number, a group's number, and names. They may be in any order.

    Rows with the same two numbers are one group.
    """
    (line, heads), *body = rows
    if not _is_head(rows[0]):
        raise InputError(f"row {line} should head the rounds: {excerpt(' '.join(heads))}")
    handout.words |= {"round_word": heads[0], "group_word": heads[1]}
    seats: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line, cells in body:
        round, group, *names = (*cells, "")
        if (number := _number(round)) is None or (_number(group) is None and group != SITS_OUT):
            raise InputError(f"row {line} is no group of a round: {excerpt(' '.join(cells))}")
        seats[number][_number(group) or 0] += filter(None, names)
    for r, (number, tables) in enumerate(sorted(seats.items())):
        handout.labels.append(f"{heads[0]} {number}")
        handout.rounds.append([])
        for table, names in sorted(tables.items()):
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
        elif tag == "meta" and dict(attrs).get("name") == APART:
            self._handout.apart = dict(attrs).get("content") or ""
        elif tag in ("h1", "h3", "h4", "li", "th", "td"):
            self._file("li")  # HTML lets an item's end tag be left out
            self._text, self._is_aside = "", False
        elif tag in ("thead", "tbody"):
            self._is_head = tag == "thead"
        elif "with" in kinds:
            self._is_aside = True
        elif "at" in kinds:
            self.handle_data("\n")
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
        if tag in ("h1", "h3", "h4", "li", "ul", "th", "td"):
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
        if tag == "h1":
            handout.words.setdefault("title", text)
        elif tag == "h3" or (tag == "h4" and self._card == "group"):
            handout.words.setdefault("round_word" if tag == "h3" else "group_word", _word(text))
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
