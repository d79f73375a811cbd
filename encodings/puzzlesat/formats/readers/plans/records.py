"""Tables and JSON about jugs, rewritten as lines such as "2. pour A to B (3, 5, 0)"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from puzzlesat.formats.readers.plans.words import has_verb, in_jug_order, jug_in, tokens
from puzzlesat.formats.readers.shapes import flat, most
from puzzlesat.formats.readers.syntax.cells import Row, Tree, depth
from puzzlesat.problems.jugs import Jugs

COUNTER = re.compile(
    r"(?i)\W*+(step|move|nr?|t|time|index|id|schritt|étape|paso|)([ _]?n[our]\w*)?\W*"
)
_SOURCE = re.compile(r"(?i)(from|source|src)(_?jug)?|jug|bucket")
_TARGET = re.compile(r"(?i)(to|target|into|dst|dest\w*)(_?jug)?")
_AMOUNT = re.compile(r"(?i)amount|poured|moved|^(?:lit(?:er|re)s|gallons|volume|quantity|qty)$")
_LEVEL = re.compile(r"[*\[]*(-?\d+(?:\.0)?) ?[^\W\d]*(?: ?\([^\d()]*\))?[*!\]✓✔ ]*")
_ROWS_ABOVE_A_HEADER = 20


def bracketed(items: Sequence[str]) -> str:
    return f"({', '.join(items)})"


def table_lines(rows: Sequence[Row], texts: Mapping[int, str], jugs: Jugs) -> list[tuple[int, str]]:
    """The lines of a table whose header names the jugs, or the ends of a move."""
    for at, (_, heads) in enumerate(rows[:-1][:_ROWS_ABOVE_A_HEADER]):
        below = [row for row in rows[at + 1 :] if row[1] != heads]
        if len(rows[at + 1][1]) == len(heads) + 1:  # pandas gives its index no head
            heads = ["", *heads]
        # Numbers head columns only as the names of the jugs, beside the head of a counter.
        numbers = [head for head in heads if re.fullmatch(r"\W*\d[\W\d]*", head)]
        are_named = COUNTER.fullmatch(heads[0]) and in_jug_order(jugs, numbers, numbers)
        if (
            re.search("[fep]|J[~>]J", tokens(" ".join(heads), len(jugs.capacities))[0])
            or re.search(r"=|\(\d+(?!\d* ?\w*\))", " ".join(heads))
            or (numbers[1:] and not are_named)
            or any(h == c and h.isalpha() for h, c in zip(heads, rows[at + 1][1], strict=False))
        ):
            break  # the steps have begun
        records = {line: cells for line, cells in below if len(cells) == len(heads) > 1}
        is_table = 2 * len(records) > len(below) and rows[at + 1][0] in records
        is_table &= not most(any(map(_is_unbalanced, row)) for _, row in below)
        if is_table and (steps := _record_lines(heads, [*records.values()], jugs)):
            written = dict(zip(records, steps, strict=True))
            return [(n, written.get(n) or texts[n]) for n, _ in [*rows[:at], *below]]
    return []


def _is_unbalanced(cell: str) -> bool:
    return cell.count("(") + cell.count("[") != cell.count(")") + cell.count("]")


def _record_lines(heads: Sequence[str], records: Sequence[Sequence[str]], jugs: Jugs) -> list[str]:
    """A line for each record, empty if it is no step. No lines if the heads say nothing."""
    count, columns = len(jugs.capacities), list(zip(*records, strict=True))
    ends = [at for end in (_SOURCE, _TARGET) for at, h in enumerate(heads) if end.fullmatch(h)]
    ends *= len(ends) > 1 or any(map(has_verb, flat(records[:2])))
    numeric = [at for at, column in enumerate(columns) if most(map(_LEVEL.fullmatch, column))]
    counters = [at for at in numeric if COUNTER.fullmatch(heads[at])]
    levels = [at for at in numeric if not re.search("(?i)total|cost|sum", heads[at])]
    levels = [at for at in levels if at not in (*counters, *ends)]
    amounts = [at for at, head in enumerate(heads) if _AMOUNT.search(head)]
    amounts = [] if len(levels) == count and {*amounts} <= {*levels} else amounts
    levels = [at for at in levels if at not in amounts]
    if len(levels) == count + 1 and len({*columns[levels[0]]}) == len(records):
        del levels[0]  # it counts the steps, under a word that we do not know
    levels.sort(key=lambda at: not re.search("(?i)before|old|prev|start|from", heads[at]))
    halves = [levels[:-count], levels[-count:]] if len(levels) in (count, 2 * count) else [[], []]
    halves = [in_jug_order(jugs, [jug_in(heads[at], count) for at in h], h) or h for h in halves]

    def line(cells: Sequence[str]) -> str:
        words = [cell for at, cell in enumerate(cells) if at not in (*numeric, *ends, *amounts)]
        named = [cells[at] for at in ends if re.search(r"\w", cells[at])]
        verb = next(filter(has_verb, words), "pour" * (len(named) == 2))
        has_words = any(re.match(r"[^\W\d]{3}", cells[at]) for at in halves[1][:1])
        if not verb and (has_words or not any(map(_LEVEL.fullmatch, cells))):
            return ""
        step = "".join(f"{cells[at]}. " for at in counters[:1] if cells[at].isdigit())
        move = f"{verb} {' to '.join(named)}"
        digit = "[0-9]" if "pour" in verb.casefold() else "[1-9]"  # 0 may stand for no amount
        moved = [f"with {cells[at]}" for at in amounts if verb and re.search(digit, cells[at])]
        moved += [
            f"{heads[at]}={cells[at]}"
            for at in levels
            if jug_in(heads[at], count) and not halves[1]
        ]
        values = ([m[1] if (m := _LEVEL.fullmatch(cells[at])) else "?" for at in h] for h in halves)
        before, after = (bracketed(state) if state else "" for state in values)
        remarks = (word for word in words if not has_verb(word))
        return step + "\t".join(filter(None, [before, move, *moved, *remarks, after]))

    return (
        list(map(line, records))
        if (halves[1] or ends or amounts) and "capacity" not in heads
        else []
    )


def tree_lines(tree: Tree, jugs: Jugs) -> Iterator[str]:
    if not (depth(tree) and _holds_steps(tree)):
        yield from _text(tree).split("\n")
    elif isinstance(tree, dict):
        steps = (value for key, value in tree.items() if key != "instance" and _holds_steps(value))
        yield from _stated(tree, "start|initial", "start")
        yield from flat(tree_lines(value, jugs) for value in steps)
        yield from _stated(tree, "final|end|result", "final")
    elif all(isinstance(item, dict) and not _holds_steps(item) for item in tree):
        heads = list(dict.fromkeys(flat(tree)))
        records = [[_text(item.get(head)) for head in heads] for item in tree]
        lines = zip_longest(_record_lines(heads, records, jugs), tree)
        yield from (line or _text(item)[1:-1] for line, item in lines)
    else:
        yield from flat(tree_lines(item, jugs) for item in tree)


def _stated(record: dict[str, Tree], keys: str, word: str) -> Iterator[str]:
    for key, value in record.items():
        if re.match(f"(?i){keys}", key) and depth(value) == 1 and not _holds_steps(value):
            yield f"{word} {_text(value)}"


def _holds_steps(value: Tree) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_steps, value.values()))
    if depth(value) == 1:
        return any(re.search(r"\w[^\w.]+\w|^[a-zA-Z]{2}$", str(item)) for item in value)
    return "\n" in value if isinstance(value, str) else depth(value) > 1


def _text(value: Tree) -> str:
    if isinstance(value, dict):
        return bracketed([f"{key}: {_text(inner)}" for key, inner in value.items()])
    return bracketed(list(map(_text, value))) if depth(value) else str(value or "")
