"""A jug plan in any arrangement, rewritten with its steps in order along the lines."""

import re

from puzzlesat.errors import InputError
from puzzlesat.formats.readers.entries import Entry
from puzzlesat.formats.readers.ledger import excerpt
from puzzlesat.formats.readers.names import unmasked
from puzzlesat.formats.readers.plans.letters import LETTERS
from puzzlesat.formats.readers.plans.records import COUNTER, bracketed, table_lines, tree_lines
from puzzlesat.formats.readers.plans.words import has_verb, in_jug_order, jug_in
from puzzlesat.formats.readers.syntax import delimiters, nested
from puzzlesat.problems.jugs import Jugs, jug_name

Lines = list[tuple[int, str]]

_ATOM = re.compile(r"\b(?:\w+\()?([a-z]+)\(((?:\w+\)?,)+\w+)\)")
_SERIES = re.compile(r"\W*(\w[^:=|,;\t]{0,30}?)(?:[:=|,;\t]|  )[\s\[]*(\d+(?:[\s,;|]+\d+){2,})\W*")


def plan_lines(entry: Entry, jugs: Jugs) -> Lines:
    text, first = entry.text, entry.first_line
    tree = entry.tree or nested.parse_json(text) or nested.parse_yaml(text)
    if tree is None and re.match(r'[\s\[]*\{\s*"\w+":', text):
        raise InputError("it starts as JSON, but is not JSON throughout")
    if tree is None and text.count("array2d(") == 1:
        array = nested.with_ranges_listed(text[text.index("array2d(") :])
        tree = next((found.tree for found in nested.expressions(array, first)), None)
    if tree is not None:
        return _with_short_forms_spelt(list(enumerate(tree_lines(tree, jugs), 1)), jugs)
    lines = list(enumerate(re.sub(r"\[,\d+\]", "", unmasked(text)).split("\n"), first))
    tables = (
        [row for row in table.rows() if any(row[1])] for table in delimiters.tables(text, first)
    )
    return (
        _timed_atoms(lines, len(jugs.capacities))
        or _from_series(lines, jugs)
        or next(filter(None, (table_lines(rows, dict(lines), jugs) for rows in tables)), [])
        or _with_short_forms_spelt(lines, jugs)
    )


def _timed_atoms(lines: Lines, count: int) -> Lines:
    """Atoms such as at(1,3,5,0) and pour(a,b,3) in the order of their times: solvers keep none."""
    atoms = [(n, m[1], re.findall(r"\w+", m[2])) for n, text in lines for m in _ATOM.finditer(text)]
    moves = [atom for atom in atoms if has_verb(atom[1])]
    states = [atom for atom in atoms if "".join(atom[2]).isdigit() and not has_verb(atom[1])]
    states *= len(states) > 1 and all(len(words) == count + 1 for *_, words in states)
    moves *= all(len(words) == 2 + (name == "pour") for _, name, words in moves)
    timed: Lines = []
    for kind in filter(None, (states, moves)):
        times = ({int(w[at][:18]) for *_, w in kind if w[at].isdecimal()} for at in (-1, 0))
        at = next((at for at, each in enumerate(times, -1) if len(each) == len(kind)), None)
        if at is None:
            raise InputError("cannot tell which argument of its atoms is their time")
        for number, name, words in sorted(kind, key=lambda atom: int(atom[2][at][:18])):
            del words[at]
            timed.append((number, " ".join([name, *words]) if kind is moves else bracketed(words)))
    names = {name for _, name, _ in (*states, *moves)}
    for number, text in lines if timed else ():
        rest = _ATOM.sub(lambda atom: "" if atom[1] in names else atom[0], text)
        if re.search(r"\w\(\w*,|\(\w+\(|,\w*\)", rest):
            raise InputError(f"line {number} has an atom that is no step: {excerpt(rest)}")
    return timed


def _from_series(lines: Lines, jugs: Jugs) -> Lines:
    """The states of lines such as "big = [8, 3, 3, 6]", one for each jug."""
    found = [m for _, text in lines if (m := _SERIES.fullmatch(text))]
    found = [series for series in found if not COUNTER.fullmatch(series[1].strip())]
    levels = [re.findall(r"\d+", series[2]) for series in found]
    names = [jug_in(series[1], len(jugs.capacities)) for series in found]
    ordered = in_jug_order(jugs, names, levels)
    if not ordered or len(levels[0]) <= len(levels) + 1:
        return []
    if len({*map(len, levels)}) > 1:
        raise InputError("its lines of levels, one for each jug, differ in length")
    return list(enumerate(map(bracketed, zip(*ordered, strict=True)), 1))


def _with_short_forms_spelt(lines: Lines, jugs: Jugs) -> Lines:
    """The lines with "350" as a state, and "AB" or "(1, 2)" as a pour, where that is meant."""
    count, text = len(jugs.capacities), "\n".join(line for _, line in lines)
    lengths = [len(number) for number in re.findall(r"\d+", text)]
    if max(jugs.capacities) < 10 and lengths.count(count) > max(len(lengths) - 2, 1) and count > 1:
        return [(n, re.sub(r"\d\d+", lambda state: bracketed(state[0]), x)) for n, x in lines]
    letter, digit = f"([A-{jug_name(min(count, LETTERS) - 1)}])", f"([0-{min(count, 9)}])"
    short = re.compile(rf"(?i)\b{letter}(?!\1){letter}\b")
    pair = re.compile(rf"[(\[]{digit}, ?(?!\1){digit}[)\]]")
    pours = ["".join(ends).casefold() for ends in short.findall(text)] * (count <= LETTERS)
    is_short = {*pours} - {"to", "in"} and 3 * len(pours) > len(re.findall(r"[^\W\d]+", text))
    is_pair = count > 2 and 2 * len(pair.findall(text)) == len(lengths)
    if not (is_short or is_pair) or has_verb(text):
        return lines
    return [(n, (short if is_short else pair).sub(r"pour \1 into \2;", x)) for n, x in lines]
