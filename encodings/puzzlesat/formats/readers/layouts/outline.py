"""Rows of groups, with the labels, heads and blank lines that divide them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import getitem

from puzzlesat.formats.readers.labels import Label, number_in
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.shapes import Names

# The row of groups that a label stands on or above, the label, and its line's number and text.
Mark = tuple[int, Label, int, str]


@dataclass
class Outline:
    """Keys are places in `rows`. An empty cell of a row is an empty group."""

    ledger: Ledger
    rows: list[Sequence[Names]] = field(default_factory=list)
    marks: dict[str, list[Mark]] = field(default_factory=lambda: defaultdict(list))
    heads: dict[int, list[Label]] = field(default_factory=dict)
    gaps: Counter[int] = field(default_factory=Counter)
    strays: set[int] = field(default_factory=set)  # other lines, which may be headings
    seats: dict[int, Names] = field(default_factory=dict)  # where a table leaves seats empty
    is_punctuated: bool = True
    is_text: bool = False

    def mark(self, label: Label, line: int = 0, text: str = "") -> None:
        self.marks[label.family].append((len(self.rows), label, line, text))


def outline_of_rounds(
    rounds: Mapping[Names, list[Names]], kinds: Sequence[str], ledger: Ledger
) -> Outline:
    """A row for each key. Numbers go by their order, and other labels as they came."""
    ranks = []
    for values in zip(*rounds, strict=True):
        labels = list(dict.fromkeys(values))
        if all(label.isdigit() for label in labels):
            labels.sort(key=lambda label: number_in(label) or 0)
        ranks.append({label: at for at, label in enumerate(labels)})
    outline, before = Outline(ledger), Names()
    for key in sorted(rounds, key=lambda key: list(map(getitem, ranks, key))):
        for level, (kind, value) in enumerate(zip(kinds, key, strict=False)):
            if value and key[: level + 1] != before[: level + 1]:
                outline.mark(
                    Label(str(level), kind, f"{kind} {value}" if value.isdigit() else value)
                )
        outline.rows.append(rounds[before := key])
    return outline
