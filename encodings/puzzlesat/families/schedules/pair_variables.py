"""One variable for each orbit of (pair, round) under a prescribed group."""

from collections.abc import Iterable

from puzzlesat.cnf.formula import FALSE, Formula
from puzzlesat.families.designs.cover import describe_players
from puzzlesat.families.schedules.calendar import Calendar
from puzzlesat.problems.rules import Subset
from puzzlesat.problems.solutions import Round, sorted_round
from puzzlesat.symmetry.action import inverse
from puzzlesat.symmetry.orbits import subset_orbits

Matrix = list[list[int]]


class PairVariables:
    """m(a, b, r): players a and b share a group in round r."""

    def __init__(self, formula: Formula, calendar: Calendar) -> None:
        self._rounds = rounds = calendar.round_orbits
        weeks, rules = calendar.week_orbits, calendar.rules
        pairs = list(rules.subsets(2))
        self.week_pairs = {w: list(subset_orbits(weeks.stabiliser[w], pairs)) for w in weeks.bases}
        images_in_week = {
            (pair, week): len(orbit)
            for week, orbits in self.week_pairs.items()
            if weeks.stabiliser[week]
            for orbit in orbits
            for pair in orbit
        }
        copies = {
            orbit[0]: sum(r // calendar.days == orbit[0] // calendar.days for r in orbit)
            for orbit in rounds.orbits
        }

        def possible(orbit: list[Subset], base: int) -> bool:
            images = images_in_week.get((orbit[0], base // calendar.days), 1)
            if rules.strength == 2 and len(orbit) * copies[base] > (rules.most or 0) * images:
                return False  # its pairs would meet too often in the week
            is_allowed = not rules.holes or all(map(rules.allows, orbit))
            return is_allowed and _fits_in_groups(orbit, calendar.size)

        orbits = {
            (orbit[0], base): orbit
            for base in rounds.bases
            for orbit in subset_orbits(rounds.stabiliser[base], pairs)
            if possible(orbit, base)
        }
        variables = formula.variables(
            "meet",
            orbits,
            lambda key: f"players {describe_players(key[0])} meet in {calendar.describe(key[1])}",
        )
        players = range(rules.players)
        self.matrices = {base: [[FALSE] * len(players) for _ in players] for base in rounds.bases}
        self.numbers: dict[int, range] = {}  # of each base round's variables
        self._pairs = {variable: orbits[key] for key, variable in variables.items()}
        for key, variable in variables.items():
            matrix, earlier = self.matrices[key[1]], self.numbers.get(key[1], [variable])
            self.numbers[key[1]] = range(earlier[0], variable + 1)
            for a, b in orbits[key]:
                matrix[a][b] = matrix[b][a] = variable

    def rounds(self, base: int, true: Iterable[int]) -> list[Round]:
        """The orbit of a base round with these true variables. An empty round has none."""
        led: dict[int, list[int]] = {}
        followers = set[int]()
        for a, b in sorted(pair for variable in true for pair in self._pairs[variable]):
            if a not in followers:
                led.setdefault(a, [a]).append(b)
                followers.add(b)
        orbit = (
            inverse(self._rounds.to_base[r]) for r, b in self._rounds.base.items() if b == base
        )
        return [
            sorted_round([g[p] + 1 for p in group] for group in led.values()) for g in orbit if led
        ]

    def __call__(self, a: int, b: int, round: int) -> int:
        to_base = self._rounds.to_base[round]
        return self.matrices[self._rounds.base[round]][to_base[a]][to_base[b]]


def _fits_in_groups(orbit: list[Subset], size: int) -> bool:
    """Whether the first pair's connected component has at most `size` players."""
    if len(orbit) == 1:
        return True
    component, grown = set(orbit[0]), True
    while grown and len(component) <= size:
        reached = {
            p for pair in orbit if pair[0] in component or pair[1] in component for p in pair
        }
        component, grown = reached, len(reached) > len(component)
    return len(component) <= size
