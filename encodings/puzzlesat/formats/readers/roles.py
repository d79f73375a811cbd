"""What --show prints: each line, and under each of its words a letter for its role."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from puzzlesat.formats.readers.entries import Entry
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.names import unmasked
from puzzlesat.formats.readers.shapes import Names, flat
from puzzlesat.formats.readers.syntax.lexer import either

LEGEND = "P player, L label, D other data, - skipped, ? in doubt"


def shown(entry: Entry, ledger: Ledger) -> Iterator[str]:
    from rich.cells import cell_len

    seated: dict[int, list[Names]] = defaultdict(list)
    for line, groups in () if ledger.is_tree else zip(ledger.lines, ledger.groups, strict=True):
        seated[line] += groups
    data, labels = {*ledger.data}, set() if ledger.is_tree else ledger.labels
    doubted = {line for doubt in ledger.doubts for line in doubt.lines}
    names = sorted({*map(unmasked, flat(ledger.design))}, key=len, reverse=True)
    words = re.compile(
        rf"(?<!\w)(?:{either([re.escape(n) for n in names if not n.isdigit()])})(?!\w)"
    )
    numbered = {group for group in ledger.design if "".join(group).isdigit()}
    asides, head = defaultdict(list), 0
    for line, aside in ledger.asides:
        asides[line].append(unmasked(aside))
    for line, text in enumerate(entry.text.split("\n"), entry.first_line):
        text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", unmasked(text).expandtabs()).rstrip()
        head = head if line in ledger.joined else line
        is_data = head in data or (ledger.is_tree and not data)
        role = "L" if head in labels or seated.get(head) else "D" if is_data else "-"
        roles = [role if c.isalnum() or (role == "-" and c != " ") else " " for c in text]
        for aside in (aside for aside in asides[line] if aside in text):
            roles[text.rindex(aside) : text.rindex(aside) + len(aside)] = "-" * len(aside)
        spans = list(_seats(text, flat(seated.get(head, ())), head == line))
        if role == "D":  # brackets or a matrix, where no line is known to seat anyone
            spans += (name.span() for name in words.finditer(text))
            runs = list(re.finditer(r"\d+(?:[ ,]+\d+)+", text))
            found = [run.span() for run in runs if (*re.findall(r"\d+", run[0]),) in numbered]
            spans += found if 2 * len(found) > len(runs) else []  # a cycle may equal a block
        for start, end in spans:
            roles[start:end] = "P" * (end - start)
        if text:
            marks = "".join(role * cell_len(c) for role, c in zip(roles, text, strict=True))
            yield f"{line:5} {'?' if line in doubted else ' '} {text}"
            yield from [f"{'':8}{marks.rstrip()}"] * bool(marks.strip())


def _seats(text: str, names: Sequence[str], is_head: bool) -> Iterator[tuple[int, int]]:
    """From the right, since labels come first. Players of one letter may be run together."""
    end = len(text)
    for name in map(unmasked, reversed(names)):
        places = (m.span() for m in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text[:end]))
        if span := max(places, default=None):
            yield span
            end = span[0]
        elif len(name) == 1 and is_head and name in text[:end]:
            end = text.rindex(name, 0, end)
            yield end, end + 1
