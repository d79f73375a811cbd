"""Records that are no table: atoms, and a solver's variables."""

import re
from collections import Counter
from collections.abc import Sequence

from puzzlesat.formats.readers.ledger import BY_PATTERN, Ledger
from puzzlesat.formats.readers.limits import SAMPLE_CHARACTERS
from puzzlesat.formats.readers.names import with_quotes_masked
from puzzlesat.formats.readers.syntax.cells import Row, Table

MEETING = re.compile(r"(?:^|_)(?:meets?|met|together|partners?|paired|with|same)(?:$|_|[A-Z])")
_ATOM = re.compile(r"(?<![\w.])([a-z]\w*)\(([^()\n]+|[^()\n]*\([^()\n]+\)[^()\n]*)\)")
_VARIABLE = re.compile(
    r"\s*([a-z]+)[_\[(]+([^\W_]+(?:[_,\[\]]+ ?[^\W_]+)+?)[\])]*"
    r"\s*[=:\s]\s*(?:(1|true)|0|false)(?:\.0+)?;?\s*",
    re.I,
)
_LINES_LOOKED_AT = 300
_LONGEST_FACT = 200


def predicate_of(text: str, fields: Sequence[str]) -> str | None:
    """The name of the atoms that hold the design, if the text is made of atoms."""
    sample = _untagged(text[:SAMPLE_CHARACTERS])
    if "(" not in sample or re.search(r"[\[{]\s*(?:[\[{(]|\w+\()", sample):
        return None
    kinds = Counter((name, arguments.count(",") + 1) for name, arguments in _ATOM.findall(sample))
    ranked = [kind for kind, times in kinds.most_common() if times > 2]
    # Atoms of meetings follow from those of seats, and often outnumber them.
    ranked.sort(key=lambda kind: bool(MEETING.search(kind[0])) != (fields.count("player") == 2))
    wanted = [k for k in ranked if k[1] == len(fields)] or [k for k in ranked if k[1] > 2]
    return str(wanted[0][0]) if wanted else None


def _untagged(text: str) -> str:
    """The text with seat(week 1,ann) for seat(week(1),ann)."""
    return re.sub(r"(?<=[(,])([a-z]+)\((\w+)\)(?=[,)])", r"\1 \2", text)


def atom_rows(lines: Sequence[str], first_line: int, predicate: str, ledger: Ledger) -> list[Row]:
    """The arguments of each atom. Other atoms are skipped, unless their name is a slip."""
    from difflib import get_close_matches

    rows: list[Row] = []
    others: dict[str, list[Row]] = {}
    for number, line in enumerate(map(_untagged, map(with_quotes_masked, lines)), first_line):
        atoms = _ATOM.findall(line)
        for name, arguments in atoms:
            row = number, [word.strip(" ()") for word in arguments.split(",")]
            (rows if name == predicate else others.setdefault(name, [])).append(row)
        rest = _ATOM.sub("", line).strip(" .,")
        if f"{predicate}(" in rest or (atoms and re.search(r"[()]", rest)):
            ledger.doubt(number, rest, "has a broken atom")
        elif atoms:
            ledger.labels.add(number)
            ledger.put_aside(number, rest)
    for name, found in others.items():
        if len(found) == 1 and get_close_matches(name, [predicate]):
            ledger.doubt(
                found[0][0], f"{name}({','.join(found[0][1])})", "has a lone atom", BY_PATTERN
            )
        ledger.notes.append(f"skipped the atoms {name!r}")
    return rows


def variable_rows(table: Table, ledger: Ledger) -> list[Row]:
    """The indices of the variables that are true, in lines such as "x[4,1,2] = 1"."""
    sample = [line[:_LONGEST_FACT] for _, [line] in table.sample[:_LINES_LOOKED_AT]]
    variables = Counter(found[1] for found in map(_VARIABLE.fullmatch, sample) if found)
    if 2 * variables.total() <= len(sample):
        return []
    [(name, _)], rows = variables.most_common(1), list[Row]()
    for number, [line] in table.rows():
        found = _VARIABLE.fullmatch(line[:_LONGEST_FACT])
        if not found or found[1] != name:
            rows.append((number, [line]))
        elif found[3]:
            rows.append((number, re.findall(r"(?:(?:round|week|day|group)_)?[^\W_]+", found[2])))
        else:
            ledger.use(number)
    return rows
