"""The `differences` encoding: only the schedules that come from a difference array."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from itertools import combinations, pairwise, product
from math import comb
from typing import TypeVar

from puzzlesat.cnf.formula import FALSE, TRUE, Formula
from puzzlesat.errors import InputError
from puzzlesat.families.designs.recipe import DesignEncoding, DesignRecipe
from puzzlesat.families.schedules.array_shape import ArrayShape, Cell, Entry, shape_of
from puzzlesat.problems.designs import Golfers
from puzzlesat.problems.rules import from_zero
from puzzlesat.problems.solutions import Design, Round, Schedule, sorted_round, weeks_of
from puzzlesat.symmetry.action import Action

T = TypeVar("T", bound=Hashable)
Difference = tuple[Cell, Cell, int]


class Differences(DesignEncoding):
    """a(r, c, x): the array has the element x in row r and column c.

    The players are (column, element). Row r is the round of all translates of the group
    {(c, a[r][c])}. No pair meets twice exactly when, for any two columns, the rows' differences
    are distinct. The same then holds for any two rows, so the shorter side gives the pairs.
    """

    name = "differences"
    problems = (Golfers,)
    _is_partial = True
    # A renamed or reordered schedule will do as well as the one that the array gives.
    treats_players_alike = treats_rounds_alike = True

    def __init__(self, recipe: DesignRecipe, formula: Formula) -> None:
        super().__init__(recipe, formula)
        self._shape = shape = _shape(recipe)
        self._elements = range(shape.group.order)
        grid = product(range(shape.rows), range(len(shape.columns)))
        self._cells = [cell for cell in grid if not shape.is_blank(*cell)]
        self._by_rows = shape.rows < len(shape.columns)
        # What a translation of the two entries' row, or of their column, leaves the same.
        table, undo = shape.group.table, shape.group.inverses
        self._minus = [
            [table[y][undo[x]] if self._by_rows else table[undo[x]][y] for x in self._elements]
            for y in self._elements
        ]

    @classmethod
    def predicted_clauses(cls, recipe: DesignRecipe) -> int:
        rules = recipe.rules
        short, long = sorted([min(recipe.rounds, rules.groups), rules.size])
        clauses = 3 * comb(short, 2) * long * rules.groups**2
        if not recipe.action or rules.groups**2 > recipe.max_clauses:
            return clauses
        return clauses // _shape(recipe).shift_order

    @classmethod
    def _kept_action(cls, recipe: DesignRecipe) -> Action | None:
        """An action that was renamed to hold given rounds is only the kept part already."""
        return _shape(recipe).kept_action if recipe.action and not recipe.given else recipe.action

    def declare(self) -> None:
        self._a: dict[Entry, int] = {}
        zeros, free = self._zero_cells(), []
        entries = ((*cell, x) for cell in self._cells for x in self._elements)
        for orbit in _orbits(entries, self._shape.shifted):
            cells = {entry[:2] for entry in orbit}
            if cells & zeros or len(cells) < len(orbit):
                self._a |= dict.fromkeys(orbit, FALSE if orbit[0][2] else TRUE)
            else:
                free.append(orbit)
        self._variables = self.formula.variables("entry", [o[0] for o in free], self._meaning)
        for orbit in free:
            self._a |= dict.fromkeys(orbit, self._variables[orbit[0]])

    def constrain(self) -> None:
        with self.formula.family("a cell has one entry", "Each cell has exactly one entry."):
            for cell, *_ in _orbits(self._cells, self._shifted_cell):
                self.count.exactly_one(self._a[(*cell, x)] for x in self._elements)
        lines = self._pairs_of_cells()
        d: dict[Difference, int] = {}
        with self.formula.family("differences", "Two entries give their difference."):
            for p, q in (pair for pairs in lines for pair in pairs):
                if (p, q, 0) not in d:
                    self._define_difference(p, q, d)
        with self.formula.family(
            "differences are distinct", "No two lines have a difference twice."
        ):
            repeats = ([d[p, q, z] for p, q in pairs] for pairs in lines for z in self._elements)
            for literals in dict.fromkeys(tuple(sorted(literals)) for literals in repeats):
                if len(literals) == len(self._elements):
                    self.count.exactly_one(literals)
                else:
                    self.count.at_most_one(literals)
        if self._shape.shift_order == 1 and not self._shape.has_blanks:
            with self.formula.family("order of lines", "The entries beside the zeros rise."):
                self._sort_long_side(lines[0] if lines else [])

    def decisions(self) -> Sequence[int]:
        return list(self._variables)

    def decode(self, true: Set[int]) -> Design:
        rows: list[list[tuple[int, int]]] = [[] for _ in range(self._shape.rows)]
        for (r, c, x), literal in self._a.items():
            if literal == TRUE or literal in true:
                rows[r].append((c, x))
        rounds = [list(self._shape.groups_of_row(r, row)) for r, row in enumerate(rows)]
        rounds += self._shape.inner_rounds()
        return Schedule(tuple(sorted_round([p + 1 for p in g] for g in gs) for gs in rounds))

    def literals(self, solution: Design) -> list[int]:
        true = set(self.pin(weeks_of(solution)[0]))
        if self.recipe.in_order(self.decode(true)) != self.recipe.in_order(solution):
            return [FALSE]
        return [v if v in true else -v for v in self._variables]

    def pin(self, rounds: Iterable[Round]) -> list[int]:
        """Each row takes the first round that is left and that has a group to fill it."""
        place, left, found = self._shape.place, list(rounds), []
        for r in range(self._shape.rows):
            columns = [c for row, c in self._cells if row == r]
            for groups, group in ((held, member) for held in left for member in held):
                entries = sorted(place.get(p, (-1, 0)) for p in from_zero(group))
                literals = [self._a.get((r, *entry), FALSE) for entry in entries]
                if [c for c, _ in entries] == columns and FALSE not in literals:
                    found += [literal for literal in literals if literal != TRUE]
                    left.remove(groups)
                    break
        return found

    def _meaning(self, entry: Entry) -> str:
        r, c, x = entry
        return f"player {self._shape.columns[c][x] + 1} is in the base group of round {r + 1}"

    def _shifted_cell(self, cell: Cell) -> list[Cell]:
        return [entry[:2] for entry in self._shape.shifted((*cell, 0))]

    def _zero_cells(self) -> set[Cell]:
        """Translating a row or a column changes no difference, so some entries may be zero.

        A fixed column is zero, or else one cell in each long orbit of rows. So is a fixed row.
        """
        shape, zeros = self._shape, set[Cell]()
        rows, columns = shape.row_orbits, shape.column_orbits
        fixed_rows = [r for r, *others in rows if not others]
        fixed_columns = [c for c, *others in columns if not others]
        if fixed_rows:
            zeros.update(product(fixed_rows[:1], range(len(shape.columns))))
        elif fixed_columns:
            zeros.update((0, orbit[0]) for orbit in columns if len(orbit) == shape.shift_order)
        if fixed_columns:
            column = fixed_columns[-1 if shape.has_blanks else 0]  # the last have no blank
            zeros.update((row, column) for row in range(shape.rows))
        else:
            last = len(shape.columns) - 1
            zeros.update((orbit[0], last) for orbit in rows if len(orbit) == shape.shift_order)
        return zeros

    def _pairs_of_cells(self) -> list[list[tuple[Cell, Cell]]]:
        """For any two lines of the shorter side, their cells that lie opposite."""
        across, lines = int(self._by_rows), defaultdict(list)
        for p, q in combinations(self._cells, 2):
            if p[across] == q[across]:
                lines[p[1 - across], q[1 - across]].append((p, q))
        return list(lines.values())

    def _sort_long_side(self, opposite: list[tuple[Cell, Cell]]) -> None:
        """Without a shift its lines can trade places, so the entries beside the zeros may rise."""
        line = [[self._a[(*cell, x)] for x in self._elements] for _, cell in opposite]
        for earlier, later in pairwise(line):
            for x in self._elements:
                self.formula.add([-later[x], *earlier[:x]])
                self.formula.add([-earlier[x], *later[x + 1 :]])

    def _shifted_difference(self, difference: Difference) -> list[Difference]:
        p, q, z = difference
        images = zip(self._shape.shifted((*p, 0)), self._shape.shifted((*q, z)), strict=True)
        return [(x[:2], y[:2], self._minus[y[2]][x[2]]) for x, y in map(sorted, images)]

    def _define_difference(self, p: Cell, q: Cell, d: dict[Difference, int]) -> None:
        """d(p, q, z): the entry at q less that at p is z. Any two of the three give the third."""
        first, second = ([self._a[(*cell, x)] for x in self._elements] for cell in (p, q))
        for orbit in _orbits(((p, q, z) for z in self._elements), self._shifted_difference):
            z = orbit[0][2]
            if first[0] == TRUE or second[0] == TRUE:
                literal = second[z] if first[0] == TRUE else first[self._minus[0][z]]
            elif len({member[:2] for member in orbit}) < len(orbit):
                literal = FALSE
            else:
                [literal] = self.formula.auxiliaries(1)
            d |= dict.fromkeys(orbit, literal)
        if TRUE in (first[0], second[0]):
            return
        third = [d[p, q, z] for z in self._elements]
        self.count.exactly_one(third)
        clauses = (
            clause
            for y, minus in zip(second, self._minus, strict=True)
            for x, z in zip(first, map(third.__getitem__, minus), strict=True)
            for clause in ([-x, -y, z], [-x, y, -z], [x, -y, -z])
        )
        if len({*first, *second, *third, FALSE}) > 3 * len(third):
            self.formula.extend(clauses)
        else:
            for clause in clauses:
                self.formula.add(clause)


def _shape(recipe: DesignRecipe) -> ArrayShape:
    if not recipe.action:
        raise InputError("the differences encoding has no formula without its group")
    return shape_of(recipe.rules, recipe.action)


def _orbits(items: Iterable[T], images: Callable[[T], list[T]]) -> Iterator[list[T]]:
    seen: set[T] = set()
    for start in items:
        if start not in seen:
            seen.add(start)
            orbit = [start]
            for item in orbit:
                new = [image for image in dict.fromkeys(images(item)) if image not in seen]
                seen.update(new)
                orbit += new
            yield orbit
