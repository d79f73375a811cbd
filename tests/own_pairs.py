"""Classes that give `meets`, as a user's file. Tests of messages rely on its line numbers."""

from itertools import combinations, permutations, product

import puzzlesat


class Pairs(puzzlesat.ScheduleEncoding):
    name = "pairs"

    def declare(self):
        pairs = combinations(range(self.players), 2)
        self.m = self.formula.variables("m", [(*p, r) for p in pairs for r in range(self.rounds)])

    def meets(self, a, b, round):
        return self.m[min(a, b), max(a, b), round]

    def rules(self):
        m, formula = self.meets, self.formula
        players, rounds = range(self.players), range(self.rounds)

        with formula.family("size of groups"):
            for r in rounds:
                for a in players:
                    self.count.exactly([m(a, b, r) for b in players if b != a], self.size - 1)

        with formula.family("meeting is transitive"):
            for r in rounds:
                for a, b, c in permutations(players, 3):
                    formula.add([-m(a, b, r), -m(a, c, r), m(b, c, r)])

        with formula.family("no second meeting", "No two players meet in two rounds."):
            for a, b in combinations(players, 2):
                for r, s in combinations(rounds, 2):
                    formula.add([-m(a, b, r), -m(a, b, s)])


class TooStrict(Pairs):
    def rules(self):
        super().rules()
        with self.formula.family("1 avoids 2"):
            for r in range(self.rounds):
                self.formula.add([-self.meets(0, 1, r)])


class TooLoose(Pairs):
    def rules(self):
        for r, a in product(range(self.rounds), range(self.players)):
            others = [self.meets(a, b, r) for b in range(self.players) if b != a]
            self.count.exactly(others, self.size - 1)
