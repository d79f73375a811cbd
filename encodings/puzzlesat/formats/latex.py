"""Solutions as LaTeX that needs no package: tables cut to the size of a page, or else lists."""

from collections.abc import Iterator, Sequence

from puzzlesat.formats.latex_text import COMMAND, DEFINITIONS, PREAMBLE, escaped, width
from puzzlesat.problems.solutions import BlockSystem, Design, Group, LargeSet, Player, weeks_of

# LaTeX makes \@nodocument harmless at \begin{document}, which tells the two uses apart.
OPENING = rf"""% This file compiles alone, and can be given to \input.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\endofsolutions{{}}\else
\documentclass{{article}}\def\endofsolutions{{\end{{document}}}}
{PREAMBLE}\begin{{document}}\fi
"""
CLOSING = "\\endofsolutions\n"
_ROWS_A_PAGE = 30  # stacked accents make a row taller
# In points at 10 pt. The line is that of the article class at 11 pt, which holds the least.
_LINE = 328
_BETWEEN_COLUMNS = 12
_WIDEST_UNBROKEN_NAME = 160
_BYES = "Sitting out"


def design_lines(design: Design, byes: Sequence[Group] = ()) -> list[str]:
    """`byes` has, for each round, the players who sit out."""
    lines = list(
        _blocks(design.blocks) if isinstance(design, BlockSystem) else _weeks(design, byes)
    )
    # Not in the opening, which a resumed list may have from before these were needed.
    return [DEFINITIONS] * any(COMMAND in line for line in lines) + lines


def _blocks(blocks: Sequence[Group]) -> Iterator[str]:
    cells = list(map(_set, blocks))
    if step := int(_LINE // (max(map(width, cells)) + _BETWEEN_COLUMNS)):
        yield from _tabulars([cells[at : at + step] for at in range(0, len(cells), step)], [])
    else:
        yield from _listed([(f"Block {b}", block) for b, block in enumerate(blocks, 1)])


def _weeks(design: Design, byes: Sequence[Group]) -> Iterator[str]:
    word = "Day" if isinstance(design, LargeSet) else "Round"
    for number, week in enumerate(weeks_of(design), 1):
        if isinstance(design, LargeSet):
            yield rf"\noindent Week {number}\par\nopagebreak"
        most = max(map(len, week))
        heads = [f"Group {g}" for g in range(1, most + 1)] + [_BYES] * bool(byes)
        rounds = [
            [*groups, *[()] * (most - len(groups)), *byes[r : r + 1]]
            for r, groups in enumerate(week)
        ]
        rows = [[word, *heads], *([str(r), *map(_set, row)] for r, row in enumerate(rounds, 1))]
        if _columns_that_fit(rows) >= min(2, len(heads)):
            yield from table(rows)
            continue
        for r, row in enumerate(rounds, 1):
            yield rf"\noindent {word} {r}\par\nopagebreak"
            yield from _listed(list(zip(heads, row, strict=True)))


def table(rows: Sequence[Sequence[Player]]) -> Iterator[str]:
    """The first row and column are headings, and are repeated in each piece."""
    cells = [list(map(str, row)) for row in rows]
    step = max(1, _columns_that_fit(cells))
    for start in range(1, len(cells[0]), step):
        header, *body = ([row[0], *row[start : start + step]] for row in cells)
        yield from _tabulars(body, header)


def heading(text: str) -> str:
    return rf"\noindent\textbf{{{escaped(text)}}}\par\nopagebreak\smallskip" + "\n"


def _columns_that_fit(rows: list[list[str]]) -> int:
    """Beside the first, in whichever piece they are."""
    first, *others = (
        max(map(width, column)) + _BETWEEN_COLUMNS for column in zip(*rows, strict=True)
    )
    room = _LINE - first
    for step in range(min(len(others), int(room // min(others))), 0, -1):
        if all(sum(others[at : at + step]) <= room for at in range(0, len(others), step)):
            return step
    return 0


def _tabulars(rows: list[list[str]], header: list[str]) -> Iterator[str]:
    for start in range(0, len(rows), _ROWS_A_PAGE):
        yield rf"\noindent\begin{{tabular}}{{{'l' * len(rows[0])}}}"
        if header:
            yield _row(header) + r" \hline"
        yield from map(_row, rows[start : start + _ROWS_A_PAGE])
        yield r"\end{tabular}\par\medskip"


def _listed(groups: list[tuple[str, Group]]) -> Iterator[str]:
    """As paragraphs, which TeX itself breaks into lines and pages."""
    yield r"\begingroup\raggedright\leftskip3em \parindent-2em"
    for label, group in groups:
        if group:
            yield rf"{label}: \{{{', '.join(map(_kept_together, map(str, group)))}\}}\par"
    yield r"\endgroup\medskip"


def _kept_together(name: str) -> str:
    is_kept = not name.isdigit() and width(name) <= _WIDEST_UNBROKEN_NAME
    return rf"\mbox{{{escaped(name)}}}" if is_kept else escaped(name)


def _row(cells: list[str]) -> str:
    return " & ".join(map(escaped, cells)) + r" \\"


def _set(group: Group) -> str:
    return "{" + ", ".join(map(str, group)) + "}" if group else ""
