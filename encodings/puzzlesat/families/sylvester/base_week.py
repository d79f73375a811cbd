"""One base week of the `orbits` encoding, in two layers: which triples, and on which days."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import combinations

from puzzlesat.cnf.cardinality import Cardinality
from puzzlesat.cnf.formula import FALSE, TRUE, Formula
from puzzlesat.families.designs.cover import describe_players
from puzzlesat.families.sylvester.ordering import choose_bases, leaders, order_slots
from puzzlesat.families.sylvester.slots import Slot, day_slots
from puzzlesat.problems.rules import Subset
from puzzlesat.symmetry.action import point_orbits
from puzzlesat.symmetry.base_blocks import Base
from puzzlesat.symmetry.orbits import repeats_no_set, subset_orbits

Orbit = list[Subset]  # sorted, and named by its first triple


class BaseWeek:
    """The week's stabiliser H splits a class into orbits, and a day's stabiliser K splits those.

    u(O): the H-orbit O is in the week. These cover the H-orbits of pairs.
    d(c, r, j): of the orbit that the week takes from class c, base day r has the j-th K-orbit.
    Together they decide who is seated. A variable for each (triple, day) would say the same
    with many times the variables, and solves several times more slowly.
    """

    def __init__(
        self,
        formula: Formula,
        count: Cardinality,
        slot: Slot,
        classes: Sequence[Orbit],
        players: int,
        number: int,
    ) -> None:
        self.slot, self._formula, self._count = slot, formula, count
        self._classes, self._players = classes, players
        self._days = day_slots(slot.generators, players)
        self._orbits = [list(filter(self._may_use, _split(c, slot))) for c in classes]
        self._u = formula.variables(
            "used",
            (orbit[0] for orbits in self._orbits for orbit in orbits),
            lambda t: f"players {describe_players(t)} are a group in base week {number}",
        )
        self._home = {t: (c, o) for c, orbits in enumerate(self._orbits) for o in orbits for t in o}
        # For each kind of day, and each H-orbit: its K-orbits that can be in such a day.
        self._parts = {
            day.generators: {
                orbit[0]: [p for p in _split(orbit, day) if repeats_no_set(p, 1)]
                for orbits in self._orbits
                for orbit in orbits
            }
            for day in self._days
            if not day.follows
        }
        self._d = formula.variables(
            "day",
            (
                (c, r, j)
                for c in range(len(classes))
                for r in range(len(self._days))
                for j in range(self._choices(c, r))
            ),
            lambda key: (
                f"base week {number} has part {key[2] + 1} of its orbit from the class of players "
                f"{describe_players(classes[key[0]][0])} on base day {key[1] + 1}"
            ),
        )
        self.is_used = TRUE
        if slot.named_by is None:
            meaning = f"there is a base week {number}"
            self.is_used = formula.variables("week", [number], lambda _: meaning)[number]

    def uses(self, c: int) -> dict[Subset, int]:
        """The variable of each orbit that the week may take from a class."""
        return {orbit[0]: self._u[orbit[0]] for orbit in self._orbits[c]}

    def used(self, triple: Subset) -> int:
        return self._u[self._home[triple][1][0]] if triple in self._home else FALSE

    def decisions(self) -> list[int]:
        return [*self._u, *self._d]

    def constrain(self, is_ordered: bool) -> None:
        formula, classes = self._formula, range(len(self._classes))
        with formula.family("a pair is in one group", "Each pair is in one group of a week."):
            self._cover_pairs()
        if formula.has_empty_clause:
            return
        with formula.family("a triple has one day", "An orbit in use has one place in the week."):
            for c in classes:
                places = [d for r in range(len(self._days)) for d in self._places(c, r)]
                self._count.exactly_one([*places, -formula.any_of(self.uses(c).values())])
            holds = [
                [formula.any_of(self._places(c, r)) for c in classes]
                for r in range(len(self._days))
            ]
        with formula.family("a player has one group", "Each player is seated once a day."):
            in_use = [self._seat_players(r, row) for r, row in enumerate(holds)]
        with formula.family("number of days", "The orbits of days make up a week."):
            days = self._players // 2
            lengths = [
                x for x, day in zip(in_use, self._days, strict=True) for _ in range(day.length)
            ]
            self._count.exactly([*lengths, *[-self.is_used] * days], days)
        if is_ordered:
            with formula.family("order of rounds", "Orbits of days are sorted."):
                for r, earlier in enumerate(order_slots(formula, self._days, holds)):
                    self._choose_base_day(r, earlier)

    def decode(self, true: Set[int]) -> Base | None:
        """The base blocks of the week, with players from 1."""
        blocks: dict[int, list[Subset]] = defaultdict(list)
        for (c, r, j), d in self._d.items():
            if d in true:
                for u, parts in self._options(c, r):
                    if u in true and j < len(parts):
                        blocks[r].append(tuple(player + 1 for player in parts[j][0]))
        days = tuple(Base(self._days[r].generators, tuple(blocks[r])) for r in sorted(blocks))
        return Base(self.slot.generators, days) if days else None

    def literals(self, days: Sequence[Sequence[Subset]]) -> Iterator[int]:
        chosen = choose_bases(self._days, list(map(set, days)), self.slot.generators, self._classes)
        for r, index in enumerate(chosen):
            if index is not None:
                yield from self.seating(days[index], r)

    def seating(self, triples: Iterable[Subset], r: int) -> Iterator[int]:
        """The literals that put these triples on a base day."""
        for triple in triples:
            yield self.used(triple)
            if triple in self._home:
                c, orbit = self._home[triple]
                parts = self._parts[self._days[r].generators][orbit[0]]
                yield next((self._d[c, r, j] for j, p in enumerate(parts) if triple in p), FALSE)

    def _may_use(self, orbit: Orbit) -> bool:
        name = self.slot.named_by
        return repeats_no_set(orbit, 2) and (
            not name or name in orbit or not any(len({*name} & {*t}) == 2 for t in orbit)
        )

    def _options(self, c: int, r: int) -> list[tuple[int, list[Orbit]]]:
        parts = self._parts[self._days[r].generators]
        return [(u, parts[first]) for first, u in self.uses(c).items()]

    def _choices(self, c: int, r: int) -> int:
        return max((len(parts) for _, parts in self._options(c, r)), default=0)

    def _places(self, c: int, r: int) -> list[int]:
        return [self._d[c, r, j] for j in range(self._choices(c, r))]

    def _cover_pairs(self) -> None:
        covering: dict[Subset, list[int]] = defaultdict(list)
        for triple in self._home:
            for pair in combinations(triple, 2):
                covering[pair].append(self.used(triple))
        for orbit in subset_orbits(self.slot.generators, combinations(range(self._players), 2)):
            self._count.exactly_one([*covering[orbit[0]], -self.is_used])

    def _seat_players(self, r: int, holds: list[int]) -> int:
        """Each K-orbit of players is seated by one class. Return whether the day is in use."""
        firsts = {orbit[0] for orbit in point_orbits(self._days[r].generators, self._players)}
        seated_by: dict[int, list[int]] = {player: [] for player in sorted(firsts)}
        for c, is_held in enumerate(holds):
            for player, seat in self._seats(c, r, is_held, firsts):
                seated_by[player].append(seat)
        in_use = self._formula.any_of(holds)
        for seats in seated_by.values():
            self._count.exactly_one([*seats, -in_use])
        return in_use

    def _seats(self, c: int, r: int, is_held: int, players: Set[int]) -> Iterator[tuple[int, int]]:
        """For each player, a literal which says that the class seats it on this day."""
        formula, options, places = self._formula, self._options(c, r), self._places(c, r)
        ways: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for u, parts in options:
            formula.extend([-u, -d] for d in places[len(parts) :])
            for d, part in zip(places, parts, strict=False):
                for player in (p for triple in part for p in triple if p in players):
                    ways[player].append((u, d))
        for player, pairs in sorted(ways.items()):
            if len(pairs) == sum(len(parts) for _, parts in options):
                yield player, is_held
                continue
            [seat] = formula.auxiliaries(1)
            partners: dict[int, list[int]] = {x: [] for x in (*(u for u, _ in options), *places)}
            for u, d in pairs:
                partners[u].append(d)
                partners[d].append(u)
            formula.extend([-u, -d, seat] for u, d in pairs)
            formula.extend([[-seat, is_held], *([-seat, -x, *ys] for x, ys in partners.items())])
            yield player, seat

    def _choose_base_day(self, r: int, earlier: list[int]) -> None:
        for c, orbits in enumerate(self._orbits):
            least = leaders(self._days[r], sorted(t for orbit in orbits for t in orbit))
            options = self._options(c, r)
            for j, d in enumerate(self._places(c, r)):
                fits = [u for u, parts in options if j < len(parts) and parts[j][0] in least]
                if len(fits) < len(options):
                    self._formula.add([-d, earlier[c], *fits])


def _split(orbit: Orbit, slot: Slot) -> Iterator[Orbit]:
    """The orbits of the slot's stabiliser whose images in the slot's orbit repeat no triple."""
    for part in subset_orbits(slot.generators, orbit):
        if len(part) * slot.length == len(orbit):
            yield sorted(part)
