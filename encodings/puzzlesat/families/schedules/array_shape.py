"""Reads the rows, columns and group of a difference array from a prescribed action."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from math import lcm

from puzzlesat.errors import InputError
from puzzlesat.problems.rules import Rules, Subset
from puzzlesat.symmetry.action import Action, Permutation, order_of, point_orbits
from puzzlesat.symmetry.groups import SmallGroup, Subgroup, elements_of

Cell = tuple[int, int]  # a row and a column
Entry = tuple[int, int, int]  # a cell and an element


class ArrayShape:
    """The first generators are the *translations*: they fix the rounds, and their orbits are the
    columns. Any later ones are *shifts*, which permute rows, columns and elements.

    With g groups, a column has g players. Or it has g - 1, and then sits together in one round,
    with the fixed player if there is one: that cell of the array is blank.
    """

    def __init__(self, rules: Rules, action: Action) -> None:
        self._action, rounds = action, tuple(range(rules.rounds or 0))
        generators = list(zip(action.players, action.rounds or repeat(rounds), strict=False))
        self.translations: list[Permutation] = []
        for g, on_rounds in generators:
            if on_rounds != rounds or not elements_of([*self.translations, g], rules.groups):
                break
            self.translations.append(g)
        self._shifts = generators[len(self.translations) :]
        if not self.translations:
            raise _unfit(rules)

        self.group = group = SmallGroup(self.translations)
        orbits = point_orbits(self.translations, rules.players)
        self.columns = [[g[o[0]] for g in group.elements] for o in orbits if len(o) == group.order]
        self.spare = [p for orbit in orbits if len(orbit) < group.order for p in orbit]
        self.place = {p: (c, x) for c, ps in enumerate(self.columns) for x, p in enumerate(ps)}
        self.has_blanks = group.order < rules.groups
        moved = [r for _, shift in self._shifts for r in rounds if shift[r] != r]
        room = len(rounds) - 1 - max(moved, default=0)
        self.subgroups = [] if self.has_blanks else disjoint_subgroups(group, rules.size)[:room]
        self.rows = len(rounds) - len(self.subgroups)
        if not self._has_columns(rules) or not all(self._is_shift(*g) for g in self._shifts):
            raise _unfit(rules)

        self.shift_order = lcm(*(order_of(g) for g, _ in self._shifts))
        self.row_orbits = point_orbits([shift for _, shift in self._shifts], self.rows)
        on_columns = (tuple(self.place[g[c[0]]][0] for c in self.columns) for g, _ in self._shifts)
        self.column_orbits = point_orbits(on_columns, len(self.columns))

    @property
    def kept_action(self) -> Action:
        """What the whole schedule keeps. A shift may move a round inside the columns."""
        if all(
            self.place[g[self.columns[0][x]]][1] in subgroup
            for g, _ in self._shifts
            for subgroup in self.subgroups
            for x in subgroup
        ):
            return self._action
        count, rounds = len(self.translations), self._action.rounds
        return Action(tuple(self.translations), rounds and rounds[:count])

    def is_blank(self, row: int, column: int) -> bool:
        return self.has_blanks and row == column

    def shifted(self, entry: Entry) -> list[Entry]:
        """Its image under each shift."""
        row, column, x = entry
        return [(rows[row], *self.place[g[self.columns[column][x]]]) for g, rows in self._shifts]

    def groups_of_row(self, row: int, entries: Sequence[tuple[int, int]]) -> Iterator[Subset]:
        """The translates of the group that has, in each listed column, that element."""
        for step in self.group.table:
            yield tuple(self.columns[c][step[x]] for c, x in entries)
        if self.has_blanks:
            yield (*self.columns[row], *self.spare)

    def inner_rounds(self) -> Iterator[list[Subset]]:
        """Rounds inside the columns: the cosets of a subgroup."""
        for subgroup in self.subgroups:
            steps = [self.group.table[g] for g in self.group.cosets(subgroup)[1]]
            yield [tuple(ps[step[h]] for h in subgroup) for ps in self.columns for step in steps]

    def _has_columns(self, rules: Rules) -> bool:
        if not self.has_blanks:
            return not self.spare
        seats = (self.group.order + 1, self.group.order + len(self.spare))
        is_seated = seats == (rules.groups, rules.size) and len(self.spare) <= 1
        return is_seated and self.rows <= len(self.columns)

    def _is_shift(self, on_players: Permutation, on_rounds: Permutation) -> bool:
        """Whether it maps columns to columns, all by one automorphism, and blanks to blanks."""
        if any(on_players[p] != p for p in self.spare):
            return False
        images = [[self.place[on_players[p]] for p in column] for column in self.columns]
        onto, image = [places[0][0] for places in images], [x for _, x in images[0]]
        table = self.group.table
        return (
            all(ps == [(c, x) for x in image] for c, ps in zip(onto, images, strict=True))
            and all(
                image[table[g][x]] == table[image[g]][image[x]]
                for g in self.group.generators
                for x in range(len(table))
            )
            and (not self.has_blanks or onto[: self.rows] == list(on_rounds))
        )


@lru_cache(maxsize=8)
def shape_of(rules: Rules, action: Action) -> ArrayShape:
    return ArrayShape(rules, action)


def disjoint_subgroups(group: SmallGroup, order: int) -> list[Subgroup]:
    """Subgroups of this order that share only the identity, chosen greedily."""
    found, taken = [], set[int]()
    for start in range(1, group.order if group.order % order == 0 else 0):
        generators, members = list[int](), frozenset([0])
        for g in range(start, group.order if start not in taken else 0):
            if g not in members and g not in taken:
                larger = group.generated_by([*generators, g])
                if order % len(larger) == 0 and not larger & taken:
                    generators, members = [*generators, g], larger
            if len(members) == order:
                found.append(members)
                taken |= members - {0}
                break
    return found


def _unfit(rules: Rules) -> InputError:
    return InputError(
        f"the differences encoding needs a group of {rules.groups} elements that fixes every round "
        "and no player, and then only generators that permute its orbits alike; leave out "
        "--symmetry to have one chosen"
    )
