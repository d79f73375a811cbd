"""Reading a whole file of solutions."""

import json
import logging
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from puzzlesat.arguments import unknown_name
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike, display_name
from puzzlesat.formats.base_form import is_base_form, read_base_form
from puzzlesat.formats.readers.assembly import FoundDesign, found_whole
from puzzlesat.formats.readers.choice import NoDesignError, designs_in, settled
from puzzlesat.formats.readers.entries import Entry, sheet_entries, split_entries
from puzzlesat.formats.readers.handouts import Handout, read_handout
from puzzlesat.formats.readers.layouts.fields import parse_fields
from puzzlesat.formats.readers.layouts.own_output import own_readings
from puzzlesat.formats.readers.layouts.pattern import compiled
from puzzlesat.formats.readers.ledger import BY_PATTERN, DoubtError, Ledger
from puzzlesat.formats.readers.limits import MOST_BYTES
from puzzlesat.formats.readers.plans.signs import looks_like_plan
from puzzlesat.formats.readers.reading import Hints
from puzzlesat.formats.readers.roles import shown
from puzzlesat.formats.readers.selection import all_but, selected
from puzzlesat.formats.readers.shapes import flat
from puzzlesat.formats.readers.stated import Stated, stated_problem, stated_rules
from puzzlesat.formats.readers.syntax.markup import as_plain
from puzzlesat.formats.readers.syntax.source import contents
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import BlockSystem, Design, LargeSet, Schedule, normalised
from puzzlesat.problems.specs import Problem

if TYPE_CHECKING:
    from puzzlesat.formats.readers.plans.steps import FoundPlan

F = TypeVar("F", FoundDesign, "FoundPlan")
LAYOUTS = (
    "rows",
    "columns",
    "blocks",
    "player-rows",
    "player-columns",
    "records",
    "incidence",
    "weeks",
    "solutions",
)

_DIMACS = re.compile(
    r"^(?:p w?cnf \d+ \d+|s (?:UN)?SATISFIABLE$|v(?: -?\d+)+$)|\ASAT\n-?1 -?2 ", re.M
)


class Manner(NamedTuple):
    """The options that say how to read a file."""

    layout: str | None = None
    fields: str | Sequence[str] | None = None
    lines: str | None = None
    pattern: str | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Manner":
        return cls(*map(options.get, cls._fields))


def read_design(
    source: "PathLike | Document",
    *,
    manner: Manner | None = None,
    players: int | None = None,
    problem: DesignProblem | None = None,
    roster: Collection[str] = (),
    is_uneven: bool = False,
) -> Design:
    """The one design, or part of a design, in a file. No line that could be data is left out.

    The problem's sizes and the roster's names help to tell players and groups apart. What was
    skipped or respelt is logged.
    """
    hints = make_hints(manner := manner or Manner(), problem)
    hints = replace(hints, players=players or hints.players, roster=roster, partial=True)
    hints = replace(hints, form="rounds", is_uneven=True) if is_uneven else hints
    document = source if isinstance(source, Document) else Document(source, manner.lines)
    found = document.only_design(hints)
    for note in found.ledger.notes:
        logging.getLogger("puzzlesat").info("%s: %s", document.name, note)
    return found.design


def make_hints(manner: Manner, problem: DesignProblem | None = None) -> Hints:
    """All that the readers ask of a problem, they ask here."""
    layout, fields, _, pattern = manner
    if pattern and (fields or layout not in (None, "records", "blocks", "weeks", "solutions")):
        raise InputError("--pattern describes records, and excludes --fields and that layout")
    if layout is not None and layout not in LAYOUTS:
        raise unknown_name("layout", layout, LAYOUTS)
    if fields and layout not in (None, "records", "weeks", "solutions"):
        raise InputError(f"--fields describes records, so it cannot go with --layout {layout}")
    hints = Hints(
        layout, parse_fields(fields) if fields else (), compiled(pattern) if pattern else None
    )
    if problem is None:
        return hints
    rules = problem.rules
    form = {BlockSystem: "blocks", Schedule: "rounds", LargeSet: "weeks"}[rules.form]
    sizes = replace(hints, players=rules.players, size=rules.size, rounds=rules.rounds)
    return replace(sizes, problem=problem, form=form, sizes=rules.sizes)


class Document:
    """A file that holds one solution or several."""

    def __init__(
        self, path: PathLike, lines: str | None = None, show: Callable[[str], object] | None = None
    ) -> None:
        self.name, self._lines, self._show = display_name(path), lines, show
        found = contents(path, MOST_BYTES)
        self._sheets, text = ({}, found) if isinstance(found, str) else (found, "")
        if "\x1b[" in text:  # colours in output that was saved from a terminal
            text = re.sub(r"\x1b\[[\d;]*m", "", text)
        if re.search(r"[\x00-\x08\x0e-\x1f]", text):
            raise InputError(f"{self.name} is not text")
        self._whole = text
        # Markup goes first, so that the lines are those that the messages count.
        self._text = text = selected(as_plain(text), lines) if lines else text
        if not text.strip() and not any(any(c) for rows in self._sheets.values() for _, c in rows):
            raise InputError(f"{self.name} is empty" + f" on --lines {lines}" * bool(lines))
        if ("cnf" in text or "SAT" in text or "\nv " in text[:200]) and _DIMACS.search(text):
            raise InputError(
                f"{self.name} is a DIMACS formula or a solver's answer to one; "
                "read those with: puzzlesat decode FORMULA ANSWER"
            )

    def _entries(self, is_whole: bool) -> list[Entry]:
        """A pattern is for the text as the user sees it."""
        with self._naming():
            sheets = sheet_entries(self._sheets)
            if self._lines:
                sheets = [replace(s, text=selected(s.text, self._lines)) for s in sheets]
            if entries := sheets or (
                [Entry(self._text)] if is_whole else split_entries(self._text)
            ):
                return entries
            raise InputError("it reports no solution")

    @cached_property
    def handout(self) -> Handout | None:
        with self._naming():
            return None if self._lines else read_handout(self._text, self._sheets)

    def stated_problem(self) -> Problem | None:
        handout = self.handout
        with self._naming():
            return stated_problem(f"# {handout.event}" if handout else self._whole)

    @cached_property
    def stated_rules(self) -> Stated:
        handout = self.handout
        with self._naming():
            return handout.stated() if handout else stated_rules(self._text)

    def designs(self, hints: Hints) -> Iterator[FoundDesign]:
        whole, is_told = Entry(self._text), hints.layout or hints.insists
        if self.handout and not hints.pattern:
            handout = self.handout
            yield from self._read(Entry(), lambda: [handout.found(hints.partial)])
            return
        if is_base_form(self._text) and not hints.pattern:
            yield from self._read(whole, lambda: [found_whole(*read_base_form(self._text))])
            return
        own = [] if is_told else own_readings(self._text)
        has_several_groups = hints.form == "rounds" and hints.size != hints.players
        if own and not (has_several_groups and {*map(len, own[0].rounds)} == {1}):
            yield from self._read(whole, lambda: flat(settled([r], hints, whole) for r in own))
            return
        entries = self._entries(bool(hints.pattern))
        if not is_told and not hints.partial and looks_like_plan(entries[0]):
            raise InputError(
                f"{self.name}: this looks like a jug plan; name its puzzle, "
                "as in --as jugs:8,5,3 --goal 4,4,0"
            )
        if len(entries) > 1 and entries[0].sheet:
            yield from self._designs_of_sheets(entries, hints)
            return
        for number, entry in enumerate(entries, 1):
            which = f", solution {number}" if entries[1:] else ""
            yield from self._read(entry, partial(designs_in, entry, hints), which)

    def _designs_of_sheets(self, entries: Sequence[Entry], hints: Hints) -> list[FoundDesign]:
        """Sheets may show one design in several ways, or hold a roster or notes."""
        designs: dict[object, FoundDesign] = {}
        errors = {}
        for entry in entries:
            read, sheet = partial(designs_in, entry, hints), f"sheet {entry.sheet!r}"
            try:
                for found in self._read(entry, read, f", {sheet}"):
                    named = replace(found, read_as=f"{found.read_as}, on the {sheet}")
                    designs.setdefault(normalised(found.design), named)
            except NoDesignError as error:
                errors[f"skipped the {sheet}"] = error
        if not designs:
            raise next(iter(errors.values()))
        next(iter(designs.values())).ledger.notes += errors
        return list(designs.values())

    def only_design(self, hints: Hints) -> FoundDesign:
        first, *others = self.designs(hints)
        if others:
            raise InputError(f"{self.name} holds {1 + len(others)} solutions, where one is needed")
        if first.disagreements:
            raise InputError(f"{self.name}: {first.disagreements[0]}")
        return first

    def plans(self, jugs: Jugs, pattern: str | None) -> Iterator["FoundPlan"]:
        from puzzlesat.formats.readers.plans.steps import read_plan  # a tenth of the time to start

        entries, steps = self._entries(bool(pattern)), compiled(pattern) if pattern else None
        for number, entry in enumerate(entries, 1):
            which = f", solution {number}" if entries[1:] else ""
            yield from self._read(entry, lambda: [read_plan(entry, jugs, steps)], which)  # noqa: B023

    def _read(self, entry: Entry, read: Callable[[], list[F]], which: str = "") -> list[F]:
        """Show the entry as it was read, also if that gives no verdict."""
        ledger = Ledger()
        try:
            with self._naming(which):
                try:
                    ledger = (found := read())[0].ledger
                except DoubtError as error:
                    ledger = error.ledger
                    raise InputError(f"{error}; {self._way_past(error, entry)}") from None
        finally:
            if self._show:
                entry = (
                    entry if entry.text else Entry(json.dumps(entry.tree) if which else self._text)
                )
                self._show("".join(f"{line}\n" for line in shown(entry, ledger)))
        return found

    def _way_past(self, error: DoubtError, entry: Entry) -> str:
        unwanted = {line for doubt in error.ledger.doubts if not doubt.way for line in doubt.lines}
        sheets = [sheet.text for sheet in sheet_entries(self._sheets) if sheet.sheet == entry.sheet]
        before = sheets[0] if sheets else as_plain(self._whole)
        lines = all_but(selected(before, self._lines or "1-"), unwanted, before)
        if error.doubt.way or not lines or not entry.text:
            return error.doubt.way or BY_PATTERN
        return f"correct it, or read the rest with --lines {lines if len(lines) < 99 else 'A-B'}"

    @contextmanager
    def _naming(self, which: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise type(error)(f"{self.name}{which}: {error}") from None
