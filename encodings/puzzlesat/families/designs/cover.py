"""The orbit encoding: choose orbits of blocks so that each set is covered often enough."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from puzzlesat.cnf.cardinality import Cardinality
from puzzlesat.cnf.formula import FALSE, TRUE, Formula
from puzzlesat.problems.rules import Rules, Subset
from puzzlesat.symmetry.orbit_matrix import OrbitMatrix, orbit_matrix, set_bits
from puzzlesat.symmetry.orbits import SlotOrbits


class Cover:
    """A variable for each column of the matrix, and one more for each further copy that fits.

    The columns that are `chosen` already are TRUE. Only those in the bits of `open_columns` get
    variables, which makes the formula of a nearly complete design very small.
    """

    def __init__(
        self,
        formula: Formula,
        name: str,
        matrix: OrbitMatrix,
        meaning: Callable[[str], str],
        most_copies: int = 1,
        chosen: Mapping[int, int] | None = None,
        open_columns: int | None = None,
    ) -> None:
        self.matrix, self._formula, chosen = matrix, formula, Counter(chosen)
        columns = range(len(matrix.columns)) if open_columns is None else set_bits(open_columns)
        keys = [(column, chosen.get(column, 0)) for column in columns]
        if most_copies > 1:
            room = matrix.room(chosen.elements())
            keys = [
                (column, copy)
                for column, first in keys
                for copy in range(first, min(most_copies, first + matrix.copies(column, room)))
            ]

        def in_words(key: tuple[int, int]) -> str:
            often = f" at least {key[1] + 1} times" if key[1] else ""
            return meaning(describe_players(matrix.columns[key[0]][0])) + often

        self.variables = formula.variables(name, keys, in_words)
        self.literals = {column: [TRUE] * times for column, times in chosen.items()}
        for (column, _), variable in self.variables.items():
            self.literals.setdefault(column, []).append(variable)

    def copies(self, block: Subset) -> list[int]:
        """The literals for "it is chosen at least once", "at least twice", and so on."""
        return self.literals.get(self.matrix.column_of.get(block, -1), [])

    def literal(self, block: Subset, times: int = 1) -> int:
        copies = self.copies(block)
        return copies[times - 1] if times <= len(copies) else FALSE

    def holders(self) -> list[list[int]]:
        """For each row, literals of which as many hold as blocks hold one set of it."""
        rows: list[list[int]] = [[] for _ in self.matrix.rows]
        for column, literals in self.literals.items():
            for row in self.matrix.entries[column]:
                rows[row] += literals
        return rows

    def order_copies(self) -> None:
        for literals in self.literals.values():
            for index in range(1, len(literals)):
                self._formula.add([-literals[index], literals[index - 1]])

    def constrain(self, count: Cardinality, rules: Rules) -> None:
        """Each t-set is in as many blocks as the rules say."""
        self.order_copies()
        for holders in self.holders():
            if rules.most is None:
                self._formula.add(holders)
            elif rules.is_exact:
                count.exactly(holders, rules.most)
            else:
                count.at_most(holders, rules.most)


class SlotCovers:
    """A cover for each base round or week. The other slots hold the images of those."""

    def __init__(
        self,
        formula: Formula,
        name: str,
        slots: SlotOrbits,
        rules: Rules,
        meaning: Callable[[int, str], str],
        of_seats: bool = False,  # whether the items are the players, each to be covered once
    ) -> None:
        self._slots, self.in_base = slots, dict[int, Cover]()
        t, most, copies = (1, 1, 1) if of_seats else (rules.strength, rules.most, rules.copies)
        for base, stabiliser in slots.stabiliser.items():
            matrix = orbit_matrix(rules, tuple(stabiliser), t, most or 1)
            self.in_base[base] = Cover(formula, name, matrix, partial(meaning, base), copies)

    def copies(self, players: Iterable[int], slot: int) -> list[int]:
        return self.in_base[self._slots.base[slot]].copies(self._slots.in_base(players, slot))

    def __call__(self, players: Iterable[int], slot: int) -> int:
        return next(iter(self.copies(players, slot)), FALSE)


def describe_players(subset: Subset) -> str:
    return " ".join(str(player + 1) for player in subset)
