"""The gate's first question: may any text that a reading left over be data?"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from puzzlesat.formats.readers.labels import PLACE_KINDS, counts_up, kind_of, pattern_of, peeled
from puzzlesat.formats.readers.ledger import BY_PATTERN, Ledger, doubt_at, excerpt
from puzzlesat.formats.readers.limits import SAMPLE_CHARACTERS
from puzzlesat.formats.readers.names import likeness, unmasked
from puzzlesat.formats.readers.reading import Hints, Reading
from puzzlesat.formats.readers.shapes import are_sizes, flat
from puzzlesat.formats.readers.syntax.plain import COMMENT, RULING
from puzzlesat.formats.readers.vocabulary import AND, DATE, VERSUS

_WORD = re.compile(
    r"\w+=[^\s(\[{]\S*|\d+(?:[.:]\d\d+|\.\d)+\w*|[^\s,;:|/()\[\]{}<>*&#%.!?\"'“”=、–—-]+"
)
_UNREADABLE = re.compile(r"^[\s,;|]*(?:\.\.\.|…|\?)[\s,;|.…?]*$")
_GROUPED = re.compile(
    rf"[|;]|[)\]}}]\W{{0,20}}[(\[{{]|\s(?:{VERSUS}|-)\s|\b[^\W\d]-\w\b|\d-\d+\W+\d+-\d"
)
_NO_ROW = "names players, but is not written as the rows are"
_ROWS_LOOKED_AT = 200


def left_over(lines: Sequence[str], first: int, ledger: Ledger) -> Iterator[tuple[int, str]]:
    """Each line that is neither data nor a label. So no step of a reader can lose one."""
    entered = ledger.entered() | {*ledger.bracketed}
    for number, line in enumerate(lines, first):
        is_last = number == first + len(lines) - 1 and line.strip() in ("(", "[", "{")
        if number not in entered and (is_last or (line.strip() and not RULING.fullmatch(line))):
            yield number, line.strip()


class Leftovers:
    """Enters each text that is left over as a note or as a doubt."""

    def __init__(self, reading: Reading, players: Collection[str], size: int, hints: Hints):
        self.reading, self.players, self.size, self.hints = reading, players, size, hints
        self.ledger = ledger = reading.ledger
        self.first, self.last = min(ledger.data, default=0), max(ledger.data, default=0)
        self._letters = {*players} if all(len(name) == 1 for name in players) else set()
        self._key = str if self._letters else likeness
        self._by_words = {tuple(map(self._key, _WORD.findall(name))): name for name in players}
        self._longest = max(map(len, self._by_words), default=1)

    def check(self, text: str, first: int) -> None:
        ledger, lines = self.ledger, text.rstrip().split("\n")
        for line, aside in ledger.asides:
            named = [*filter(None, words := self._words(aside))]
            is_one = aside in self.players and aside[0].isupper() and len(aside) > 1
            are_many = len({*named}) > 3 or len(named) == len(words) > 1
            is_figure = re.fullmatch(r"[(\[]\d+[-–:]\d+[)\]]|\d+[.)]|[A-Z]\d+|\d\d", aside)
            if is_one or (are_many and not is_figure):
                what = "has players where a remark would be"
                ledger.doubts.append(doubt_at([line] * (line > 0), aside, what, BY_PATTERN))
            elif not is_figure and any(name.isdigit() or not name[1:] for name in named):
                is_last = 0 <= line - first < len(lines) and lines[line - first].endswith(aside)
                ledger.notes += [f"skipped {excerpt(aside)} on line {line}"] * is_last
        others = dict(left_over(lines, first, ledger)) if ledger.data else {}
        entered = [*ledger.data[:_ROWS_LOOKED_AT], *ledger.data[-1:], *ledger.labels]
        rows = [lines[at - first].strip() for at in entered if 0 <= at - first < len(lines)]
        faults = {} if self.hints.pattern else self._faults(others, rows, lines, first)
        for line, other in others.items():
            if fault := faults.get(line):
                ledger.doubts.append(doubt_at([line], other, fault))
            else:
                ledger.notes.append(f"skipped line {line}: {excerpt(other)}")

    def _faults(
        self, others: dict[int, str], rows: Sequence[str], lines: Sequence[str], first: int
    ) -> dict[int, str]:
        words = {line: self._words(text) for line, text in others.items()}
        lone = {line: n[0] for line, w in words.items() if len(n := [*filter(None, w)]) == 1}
        # A roster, a key or a table of standings has a line for each player.
        has_roster = len({*lone.values()}) == len(self.players)
        are_seats = len(lone) > 3 * len(self.players) and not all(map(str.isdigit, lone.values()))
        forms, alike = {*map(_form, rows)}, Counter(map(_form, {*others.values()}))
        patterns, faults = Counter(map(pattern_of, others.values())), {}
        between = [n for n in others if self.first < n < self.last and n - 1 not in others]
        # No round is lost where the labels count on, or where each round has such a line.
        are_headings = counts_up(self.reading.labels)
        are_headings |= len(between) >= len(self.reading.rounds) - 1 > 1
        for line, text in others.items():
            form, is_between = _form(text), self.first < line < self.last
            if COMMENT.match(text):
                named = len({*words[line]} - {""})
                is_row = named >= self.size and 3 * named > 2 * len(words[line])
                is_row &= is_between or _form(COMMENT.sub(r"\1", text).strip()) in forms
                faults[line] = "is a comment that reads like a row" * is_row
            elif line in lone and are_seats:
                faults[line] = "is one of many that name a player outside the rows"
            elif line in lone and has_roster and not is_between:
                continue
            elif fault := self._fault(line, text, words[line]):
                faults[line] = fault
            elif form in forms and (
                2 * alike[form] >= max(len(self.ledger.data), 6)
                or (line > self.first and form.count("w") > 3 and _GROUPED.search(text))
            ):
                faults[line] = "is written as the rows are, but holds other players"
            elif is_between and not (are_headings or patterns[pattern_of(text)] > 1):
                above, below = (lines[line - first + step].strip() for step in (-1, 1))
                is_title = not above and (below or all(lines[self.first - first :][1:2]))
                faults[line] = "stands among the rows, but is none" * (not is_title)
            elif line == first + len(lines) - 1 > self.last and self._is_begun(text, rows):
                faults[line] = "may be a row that is cut off"
        return faults

    def _is_begun(self, text: str, rows: Sequence[str]) -> bool:
        start, word = pattern_of(text), _WORD.findall(re.sub(r"^\w*\d+[.:)]", "", text))[:1]
        is_name = word and any(p.startswith(word[0]) for p in self.players if not p.isdigit())
        return sum(pattern_of(row).startswith(start) for row in rows) > 1 or bool(
            is_name and len(text.split()) < 3
        )

    def _fault(self, line: int, text: str, words: Sequence[str]) -> str:
        named, distance = [*filter(None, words)], max(self.first - line, line - self.last)
        kinds, count = len({*named}), len(self.players)
        has_names = any(len(name) > 1 and not name.isdigit() for name in named)
        # One letter may be any word, but three next to the rows are players.
        has_letters = distance < 2 and sum(map(str.isalpha, {*named} & self._letters)) > 2
        if _UNREADABLE.search(text) and line > self.first - 4:
            return "cannot be read"
        if self.hints.partial:
            if has_names or re.search(rf"^\W*\d[\W\dx]*$|[^\W\d] {VERSUS} [^\W\d]", text):
                return _NO_ROW
        elif not _GROUPED.search(text):
            # Sizes stand above the data. Below it, only an array's shape is no cut-off row.
            bare = r"[\d\s,x()-]+" if line < self.first else r"\(\d+(?:, \d+)+\)"
            groups = len(flat(self.reading.rounds)) if re.fullmatch(bare, text) else 0
            if groups and are_sizes(text, count, self.size, groups):
                is_block = kinds == len(words) == self.size and line < self.first
                is_block &= not self.reading.has_rounds
                return "may be the design's sizes or a group" * is_block
            runs = [len({*run}) for is_named, run in groupby(words, bool) if is_named]
            is_roster = runs == [len(named)] == [count] and not 0 < text.count(",") < count - 2
            is_roster |= kind_of(text.partition(":")[0]) == "player" and len(named) >= count - 1
            has_sizes = len(named) < 6 and not (has_names or has_letters)
            has_sizes &= bool(re.search(r"[^\W\d]{3}|=", text))
            if (has_sizes and line < self.first) or ((is_roster or has_sizes) and not words[0]):
                return ""
        # A table of how often pairs meet has few different numbers.
        are_many = kinds > 3 and (3 if distance < 4 else 2) * len(named) > len(words)
        are_many |= kinds == count > 3 and bool(_GROUPED.search(text))
        is_dense = 2 * kinds > len(named) >= len(words) / 2 and any(map(all, pairwise(words)))
        is_led = any(words[:1]) and (
            len(words) == 1 or (distance < 2 and line > self.first and len(words) < 3)
        )
        is_led |= has_names and distance < 2 and any(words[:2]) and line > self.first
        is_led |= has_names and line - 1 in self.ledger.labels and distance < 2 and len(words) < 5
        is_led &= has_names or line > self.first
        return _NO_ROW * (are_many or is_dense or is_led or has_letters)

    def _words(self, text: str) -> list[str]:
        """The player that each word, or run of words, is; whatever separates them."""
        labels, rest = peeled(text := unmasked(text[:SAMPLE_CHARACTERS]).lstrip("#%/>*- "))
        text = rest if all(label.kind in PLACE_KINDS for label in labels) else text
        # The 3 of "3 groups" is no player.
        text = re.sub(r"\b\d+ ([a-z]+s)\b", lambda m: "count" if kind_of(m[1]) else m[0], text)
        found = _WORD.findall(re.sub(DATE, "date", text))
        keys, words, at = list(map(self._key, found)), list[str](), 0
        while at < len(found):
            spans = (tuple(keys[at : at + length]) for length in range(self._longest, 0, -1))
            span = next((span for span in spans if span in self._by_words), ())
            word, at = found[at], at + max(len(span), 1)
            is_spelt = len({*word} & self._letters) == len(word) == len(found[0]) > 1
            if span or (is_spelt and abs(len(word) - self.size) < 2):
                words += [self._by_words[span]] if span else word
            elif not re.fullmatch(f"{VERSUS}|{AND}", word):
                words.append("")
        return words or [""]


def _form(line: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"\w+", "w", line[:200]))
