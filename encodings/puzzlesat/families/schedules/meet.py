"""The `meet` encoding: a variable for each pair and round, and no names for the groups."""

from collections.abc import Iterator
from itertools import combinations, product

from puzzlesat.cnf.formula import FALSE, Clause
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.schedules.orbit_schedule import OrbitScheduleEncoding, seats_to_constrain
from puzzlesat.families.schedules.pair_variables import Matrix
from puzzlesat.problems.designs import DesignProblem


class Meet(OrbitScheduleEncoding):
    """m(a, b, r): players a and b share a group in round r.

    A round is an equivalence relation in which every player has size - 1 partners.
    """

    name = "meet"
    _is_standard = True

    @classmethod
    def _encodes(cls, problem: object) -> bool:
        if not (isinstance(problem, DesignProblem) and super()._encodes(problem)):
            return False
        rules = problem.rules
        return rules.strength == 2 and len(rules.sizes) == 1 and rules.copies == rules.most

    @classmethod
    def predicted_clauses(cls, recipe: DesignRecipe) -> int:
        players, size = recipe.rules.players, recipe.rules.size
        transitive = players**2 // 2 if size > 2 else 0
        return int(seats_to_constrain(recipe) * (transitive + 4 * players * size))

    def declare(self) -> None:
        super().declare()
        if self._calendar.is_large_set:
            self._declare_used_groups()

    def rules(self) -> None:
        rounds = self._calendar.round_orbits
        seats = [(r, a) for r in rounds.bases for a in rounds.player_representatives(r)]
        absent, partners = self._absences(), self.size - 1

        self._pairs_meet_as_often()

        with self.formula.family(
            "size of groups", "In each round, each group has exactly its number of players."
        ):
            for r, a in seats:
                if not self.formula.has_empty_clause:
                    self.count.exactly(self.m.matrices[r][a] + [absent[r][a]] * partners, partners)

        if self.size > 2 and not self.formula.has_empty_clause:
            with self.formula.family(
                "meeting is transitive", "If a player meets two others in a round, those two meet."
            ):
                for r, a in seats:
                    self._partners_meet(self.m.matrices[r], a)

        if self._calendar.is_large_set:
            self._define_used_triples()
            self._used_groups_cover_the_sets()
            self._triples_are_used_once()

    def _partners_meet(self, matrix: Matrix, a: int) -> None:
        """If a meets b and c, then b meets c."""
        partners = [(b, ab) for b, ab in enumerate(matrix[a]) if ab != FALSE]
        if self._calendar.generators or self.recipe.rules.holes:
            self.formula.extend(_transitivity_on_orbits(matrix, partners))
        else:
            triangles = combinations(partners, 2)
            self.formula.extend([-ab, -ac, matrix[b][c]] for (b, ab), (c, ac) in triangles)

    def _define_used_triples(self) -> None:
        with self.formula.family(
            "triples in use",
            "A triple is used in a week exactly when it meets in one of its rounds.",
        ):
            for week, cover in self.u.in_base.items():
                days = self._calendar.rounds_of(week)
                for (column, [used]), r in product(cover.literals.items(), days):
                    a, b, c = cover.matrix.columns[column][0]
                    ab, ac, bc = self.m(a, b, r), self.m(a, c, r), self.m(b, c, r)
                    self.formula.add([-ab, -ac, used])
                    for x, y in ((ab, ac), (ac, bc), (bc, ab)):
                        self.formula.add([-used, -x, y])


def _transitivity_on_orbits(matrix: Matrix, partners: list[tuple[int, int]]) -> Iterator[Clause]:
    """The same clauses where variables may coincide or be FALSE, simplified here for speed."""
    for (b, ab), (c, ac) in combinations(partners, 2):
        bc = matrix[b][c]
        if bc == FALSE:
            yield [-ab] if ab == ac else [-ab, -ac]
        elif bc != ab and bc != ac:
            yield [-ab, bc] if ab == ac else [-ab, -ac, bc]
