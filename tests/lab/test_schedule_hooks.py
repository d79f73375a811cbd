"""`meets` may build its literal, and may remember it or not."""

from functools import cache
from itertools import combinations, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.solvers import Solver

import plain_search
import puzzlesat
from own_encodings import Pairs, subclass
from puzzlesat import Golfers, InputError, Schedule
from support import examples, listed, notation, projected_models


class Textbook(puzzlesat.ScheduleEncoding):
    def declare(self):
        keys = product(range(self.players), range(self.groups), range(self.rounds))
        self.x, self.known = self.formula.variables("x", keys), {}

    def both(self, a, b, group, round):
        return self.formula.all_of([self.x[a, group, round], self.x[b, group, round]])

    def meets(self, a, b, round):
        return self.formula.any_of(self.both(a, b, g, round) for g in range(self.groups))

    def rules(self):
        players, groups, rounds = range(self.players), range(self.groups), range(self.rounds)
        for p, r in product(players, rounds):
            self.count.exactly_one(self.x[p, g, r] for g in groups)
        for g, r in product(groups, rounds):
            self.count.exactly([self.x[p, g, r] for p in players], self.size)
        for a, b in combinations(players, 2):
            self.count.at_most_one(self.meets(a, b, round=r) for r in reversed(rounds))


def negated(self, a, b, round):
    return self.formula.all_of(-self.formula.all_of(apart) for apart in _apart(self, a, b, round))


def _apart(self, a, b, round):
    return ([self.x[a, g, round], -self.x[b, g, round]] for g in range(self.groups))


def in_a_dict(hook):
    def meets(self, a, b, round):
        if (a, b, round) not in self.known:
            self.known[a, b, round] = hook(self, a, b, round)
        return self.known[a, b, round]

    return meets


CACHES = {"none": lambda hook: hook, "dict": in_a_dict, "functools": cache}
ALIKE = {"treats_players_alike": True, "treats_rounds_alike": True}
Cached = subclass(Textbook, meets=cache(Textbook.meets), **ALIKE)


def solutions(problem, **options):
    return {tuple(sorted(rounds)) for rounds in listed(problem, **options)}


def test_the_textbook_model_with_a_cache():
    assert puzzlesat.count("golfers:3-2-2", encoding=Cached).count == 60
    assert puzzlesat.count("kirkman:9", encoding=Cached).count == 840
    assert puzzlesat.audit("golfers:3-2-2", encoding=Cached).verdict == "exact"


@settings(max_examples=examples(quick=15))
@given(
    st.sampled_from([(2, 2, 2), (2, 2, 3), (3, 2, 2), (3, 2, 3), (2, 3, 2)]),
    st.sampled_from([Textbook.meets, negated]),
    st.sampled_from(sorted(CACHES)),
    st.sets(st.sampled_from(sorted(ALIKE))),
    st.sampled_from(["nothing", "given", "symmetry"]),
)
def test_every_verb_agrees_with_plain_search(sizes, hook, kind, promises, asked):
    own = subclass(Textbook, meets=CACHES[kind](hook), **dict.fromkeys(promises, True))
    problem, options, expected = Golfers(*sizes), {"encoding": own}, plain_search.schedules(*sizes)
    if asked == "given" and expected:
        kept = max(expected)[-1]
        options["given"], expected = Schedule((kept,)), {s for s in expected if kept in s}
    elif asked == "symmetry":
        swap = (2, 1, 4, 3, *range(5, problem.players + 1))
        options["symmetry"], expected = notation(swap), plain_search.invariant(expected, [swap])
    assert solutions(problem, **options) == expected
    assert puzzlesat.count(problem, **options).count == len(expected)
    assert puzzlesat.classify(problem, **options).labelled == len(expected)
    assert puzzlesat.solve(problem, **options).status == ("sat" if expected else "unsat")
    encoded = puzzlesat.encode(problem, breaking="order", **options)
    assert len(projected_models(encoded)) == len(expected)


@pytest.mark.parametrize("hook", [Textbook.meets, negated])
def test_a_written_formula_decodes(tmp_path, hook):
    own, formula, answer = subclass(Textbook, meets=hook), tmp_path / "f.cnf", tmp_path / "answer"
    encoded = puzzlesat.encode("kirkman:9", encoding=own)
    encoded.write(formula)
    with Solver(name="cadical195", bootstrap_with=encoded.clauses) as solver:
        assert solver.solve()
        answer.write_text(f"s SATISFIABLE\nv {' '.join(map(str, solver.get_model()))} 0\n")
    decoded = puzzlesat.decode(formula, answer, encoding=own).solution
    assert tuple(sorted(decoded.rounds)) in plain_search.schedules(3, 3, 4)


_KEYS = st.sampled_from([(a, b, r) for a, b in combinations(range(6), 2) for r in range(3)])


@settings(max_examples=examples(quick=10))
@given(st.dictionaries(_KEYS, st.booleans() | st.tuples(st.booleans(), _KEYS), max_size=3))
def test_meets_may_be_a_constant_or_another_pairs_variable(ties):
    ties = {key: tie for key, tie in ties.items() if isinstance(tie, bool) or tie[1] not in ties}

    def meets(self, a, b, round):
        tie = ties.get(key := (min(a, b), max(a, b), round), (True, key))
        if isinstance(tie, bool):
            return self.formula.all_of([]) if tie else self.formula.any_of([])
        return self.m[tie[1]] if tie[0] else -self.m[tie[1]]

    def obeys(rounds):
        def met(a, b, r):
            return (a + 1, b + 1) in rounds[r]

        return all(
            met(*key) == (tie if isinstance(tie, bool) else met(*tie[1]) == tie[0])
            for key, tie in ties.items()
        )

    own = subclass(Pairs, meets=meets)
    expected = {s for s in plain_search.schedules(3, 2, 3) if any(map(obeys, permutations(s)))}
    assert solutions("golfers:3-2-3", encoding=own) == expected
    assert puzzlesat.count("golfers:3-2-3", encoding=own).count == len(expected)
    assert puzzlesat.solve("golfers:3-2-3", encoding=own).status == ("sat" if expected else "unsat")


@pytest.mark.parametrize("promises", [{}, ALIKE])
@pytest.mark.parametrize("name", ["meets", "both"])
def test_a_cache_that_outlives_its_formula_is_refused(name, promises):
    shared = {}

    def hook(self, *key, **named):
        if (key := (*key, *named.values())) not in shared:
            shared[key] = getattr(Textbook, name)(self, *key)
        return shared[key]

    with pytest.raises(InputError, match="keep that cache on self"):
        puzzlesat.count("golfers:3-2-2", encoding=subclass(Textbook, **{name: hook}, **promises))
