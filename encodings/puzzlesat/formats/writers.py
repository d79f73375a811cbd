"""Solutions as text, JSON, CSV and Markdown, which `verify` reads back, and for other systems."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from puzzlesat.formats import algebra, latex
from puzzlesat.formats.formula_guard import guarded
from puzzlesat.problems.jugs import Move, jug_name
from puzzlesat.problems.solutions import (
    Assignment,
    BlockSystem,
    Design,
    Group,
    LargeSet,
    Plan,
    Player,
    Round,
    Schedule,
    Solution,
    groups_of,
    weeks_of,
)

FORMATS = ("text", "json", "csv", "markdown", "gap", "sage", "latex")
JSON_VERSION = 1
Row = Sequence[Player]
# Other names are written as JSON strings: those with anything but words, those that could be two
# players ("Ann and Bo", "1 2"), and those that stand for an empty seat.
PLAIN_NAME = re.compile(
    r"(?!\d+ \d|(?:None|null|nan|NaN|NA)$)\w+(?: (?!(?:[a-z]{1,6}|VS?|Vs|и|против) )\w+)*"
)


def to_json(solution: Solution) -> dict[str, Any]:
    """The solution as data for `json.dumps`."""
    if isinstance(solution, Plan):
        return {"states": solution.states, "moves": [_move_to_json(m) for m in solution.moves]}
    if isinstance(solution, Assignment):
        return {"literals": solution.literals}
    if isinstance(solution, Schedule):
        return {"rounds": solution.rounds}
    if isinstance(solution, BlockSystem):
        return {"blocks": solution.blocks}
    return {"weeks": solution.weeks}


def json_line(data: object) -> str:
    return json.dumps(data, ensure_ascii=False) + "\n"


def render(solution: Solution, format: str, roster: Sequence[Player] = ()) -> str:
    """One solution, ending in a newline. Some of the `roster` may sit out, or be in no block."""
    if format == "json":
        if isinstance(solution, Schedule):
            rounds = ", ".join(map(_round_as_json, solution.rounds))
            return f'{{"solution": {{"rounds": [{rounds}]}}}}\n'
        if isinstance(solution, Assignment):
            return (
                f'{{"solution": {{"literals": [{", ".join(map(_digits, solution.literals))}]}}}}\n'
            )
        return json_line({"solution": to_json(solution)})
    if format == "csv":
        return csv_lines(list(records(solution)))
    if writer := {"gap": _gap, "sage": _sage, "latex": _latex}.get(format):
        lines = writer(solution, tuple(roster))
    else:
        lines = _markdown(solution) if format == "markdown" else _text(solution)
    return "".join(line.rstrip() + "\n" for line in lines)


def opening(format: str) -> str:
    """What a file needs before its solutions."""
    openings = {"gap": algebra.GAP_OPENING, "sage": algebra.SAGE_OPENING, "latex": latex.OPENING}
    return openings.get(format, "")


def closing(format: str) -> str:
    return latex.CLOSING if format == "latex" else ""


def comments(format: str, *lines: str) -> str:
    """Nothing, in a format that has no comments."""
    mark = {"text": "#", "gap": "#", "sage": "#", "latex": "%"}.get(format)
    return "".join(f"{mark} {' '.join(line.split())}\n" for line in lines if mark)


def render_numbered(rendered: str, format: str, number: int, caption: str = "") -> str:
    """The output of `render` as entry `number`, counted from 1, in a list of solutions."""
    if format in ("json", "gap", "sage"):
        return rendered
    if format == "latex":
        return latex.heading(f"Solution {number}: {caption}".removesuffix(": ")) + rendered
    if format == "csv":
        header, *lines = rendered.removesuffix("\n").split("\n")
        rows = "".join(f"{number},{line}\n" for line in lines)
        return f"solution,{header}\n{rows}" if number == 1 else rows
    if format == "markdown":
        return f"## Solution {number}\n\n{rendered}\n"
    return f"Solution {number}\n{rendered}\n"


def records(solution: Solution) -> Iterator[Row]:
    """A header, then a record for each step, literal or seat."""
    if isinstance(solution, Plan):
        yield ["step", "move", *map(jug_name, range(len(solution.states[0])))]
        for step, state in enumerate(solution.states):
            yield [step, str(solution.moves[step - 1]) if step else "start", *state]
    elif isinstance(solution, Assignment):
        yield ["variable", "value"]
        yield from ([abs(literal), int(literal > 0)] for literal in solution.literals)
    else:
        unused = {LargeSet: 0, Schedule: 1, BlockSystem: 2}[type(solution)]
        yield ["block", "player"] if unused == 2 else ["week", "round", "group", "player"][unused:]
        for w, week in enumerate(weeks_of(solution), 1):
            for r, groups in enumerate(week, 1):
                for g, group in enumerate(groups, 1):
                    yield from ((w, r, g, player)[unused:] for player in group)


def csv_lines(rows: Sequence[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_spreadsheet_text, row) for row in rows)
    return text.getvalue()


def _spreadsheet_text(cell: Player) -> Player:
    return guarded(cell) if isinstance(cell, str) else cell


@lru_cache(maxsize=1 << 14)  # the solutions of one search share most of their rounds
def _round_as_json(groups: Round) -> str:
    return json.dumps(groups, ensure_ascii=False)


_digits = lru_cache(maxsize=None)(str)  # a third of the time that `str` takes


def _move_to_json(move: Move) -> dict[str, str]:
    ends = {"from": move.source, "to": move.target}
    named = {key: jug_name(jug) for key, jug in ends.items() if jug is not None}
    return {"action": str(move).split()[0], **named}


def _byes(solution: Solution, roster: Sequence[Player]) -> list[Group]:
    """Who sits out in each round; nothing if nobody ever does."""
    if not (roster and isinstance(solution, Schedule)):
        return []
    playing = ({player for group in groups for player in group} for groups in solution.rounds)
    byes = [tuple(player for player in roster if player not in players) for players in playing]
    return byes if any(byes) else []


def _gap(solution: Solution, roster: Group) -> Iterable[str]:
    if isinstance(solution, Design):
        return algebra.gap_design(solution, to_json, _byes(solution, roster), roster)
    return algebra.gap_record(to_json(solution))


def _sage(solution: Solution, roster: Group) -> Iterable[str]:
    if isinstance(solution, Design):
        return algebra.sage_design(solution, to_json, _byes(solution, roster), roster)
    return algebra.sage_record(to_json(solution))


def _latex(solution: Solution, roster: Group) -> Iterable[str]:
    if isinstance(solution, Design):
        return latex.design_lines(solution, _byes(solution, roster))
    return latex.table(list(records(solution)))


def _text(solution: Solution) -> Iterable[str]:
    if isinstance(solution, Assignment):
        yield " ".join(["v", *map(_digits, solution.literals), "0"])
    elif isinstance(solution, Plan):
        rows = [[str(cell) for cell in row] for row in records(solution)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for step, move, *levels in rows:
            cells = [step.rjust(widths[0]), move.ljust(widths[1])]
            yield "  ".join(cells + list(map(str.rjust, levels, widths[2:])))
    else:
        yield from _design_text(solution)


def _design_text(design: Design) -> Iterator[str]:
    players = {player for group in groups_of(design) for player in group}
    if all(isinstance(player, int) for player in players):
        width = max(len(str(player)) for player in players)
        separator, shown = " ", {player: str(player).rjust(width) for player in players}
    else:
        separator, shown = ", ", {player: _quoted(player) for player in players}
    for w, week in enumerate(weeks_of(design), 1):
        if isinstance(design, LargeSet):
            yield from ["", f"Week {w}"] if w > 1 else [f"Week {w}"]
        for r, groups in enumerate(week, 1):
            cells = [separator.join(shown[player] for player in group) for group in groups]
            if isinstance(design, BlockSystem):
                yield from (f"Block {b}: {cell}" for b, cell in _aligned_numbers(cells))
            else:
                label = "  Day" if isinstance(design, LargeSet) else "Round"
                yield f"{label} {r:>{len(str(len(week)))}}: " + " | ".join(cells)


def _aligned_numbers(cells: Sequence[str]) -> Iterator[tuple[str, str]]:
    width = len(str(len(cells)))
    return ((str(number).rjust(width), cell) for number, cell in enumerate(cells, 1))


def _quoted(player: Player) -> str:
    name = str(player)
    return name if PLAIN_NAME.fullmatch(name) else json.dumps(name, ensure_ascii=False)


def _markdown(solution: Solution) -> Iterable[str]:
    if isinstance(solution, Plan | Assignment):
        yield from markdown_table(list(records(solution)))
    elif isinstance(solution, BlockSystem):
        cells = (", ".join(map(_quoted, block)) for block in solution.blocks)
        yield from markdown_table([("Block", "Players"), *enumerate(cells, 1)])
    else:
        for w, week in enumerate(weeks_of(solution), 1):
            if isinstance(solution, LargeSet):
                yield from ["", f"### Week {w}", ""] if w > 1 else [f"### Week {w}", ""]
            columns = range(max(map(len, week)))  # an event's given rounds may have fewer groups
            table: list[Row] = [["Round", *(f"Group {g + 1}" for g in columns)]]
            for r, groups in enumerate(week, 1):
                table.append([r, *(", ".join(map(_quoted, group)) for group in groups)])
            yield from markdown_table(table)


def markdown_table(rows: Sequence[Row]) -> Iterator[str]:
    """The lines of a table whose first row is its header. Cells stay text."""
    for index, row in enumerate(rows):
        cells = (re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", str(cell)) for cell in row)
        yield "| " + " | ".join(cells) + " |"
        if index == 0:
            yield "|" + " --- |" * len(row)
