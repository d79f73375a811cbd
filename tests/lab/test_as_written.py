"""A class that gives `in_group`: its formula as written, and the other verbs on it."""

from itertools import combinations, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plain_search
import puzzlesat
from own_encodings import FirstRound, Overbroken, Pairs, Textbook, subclass
from puzzlesat import Golfers, InputError, Schedule, SearchError
from puzzlesat.families.schedules import own_rules
from puzzlesat.verbs import audit as verb
from support import examples, listed, notation, projected_models, write_answer

AS_WRITTEN = {"breaking": "none", "symmetry": "none"}


class Negated(Textbook):
    """The variables say where a player is not."""

    def declare(self):
        super().declare()
        self.x = {key: -variable for key, variable in self.x.items()}


class Positions(Textbook):
    def declare(self):
        keys = product(*map(range, (self.players, self.groups, self.rounds, self.size)))
        self.at = self.formula.variables("at", keys)

    def in_group(self, player, group, round):
        return self.formula.any_of(self.at[player, group, round, j] for j in range(self.size))

    def rules(self):
        keys = product(range(self.players), range(self.groups), range(self.rounds))
        self.x = {key: self.in_group(*key) for key in keys}
        super().rules()


def with_units(base, units):
    def rules(self):
        base.rules(self)
        for wanted, *key in units:
            self.formula.add([self.in_group(*key) if wanted else -self.in_group(*key)])

    return subclass(base, rules=rules)


def obeys(rounds, units):
    """In some order of the rounds, and with some numbers for the groups."""
    return any(
        all(
            any(
                all((p + 1 in groups[g]) == wanted for wanted, p, g, at in units if at == r)
                for groups in permutations(order[r])
            )
            for r in range(len(order))
        )
        for order in permutations(rounds)
    )


def test_the_formula_is_the_classes_own_and_is_not_analysed(monkeypatch):
    monkeypatch.delattr(own_rules, "Recorder")
    encoded = puzzlesat.encode("golfers:4-2-3", encoding=Textbook, amo="pairwise", **AS_WRITTEN)
    names = ["variables: x", "one group each", "size of groups", "no second meeting"]
    assert list(encoded.families) == names
    assert encoded.decisions == list(range(1, 8 * 4 * 3 + 1))
    assert encoded.families["no second meeting"].clauses == 28 * 3 * 16
    for own in (Textbook, Pairs):
        encoded = puzzlesat.encode("golfers:4-2-3", encoding=own, **AS_WRITTEN)
        cost = puzzlesat.solve("golfers:4-2-3", encoding=own, **AS_WRITTEN).cost
        assert (cost.variables, cost.clauses) == (encoded.variables, len(encoded.clauses))


@pytest.mark.parametrize("own", [Textbook, Negated, Positions])
def test_the_models_are_the_schedules_in_every_order_and_numbering(tmp_path, own):
    encoded = puzzlesat.encode("golfers:2-2-2", encoding=own, **AS_WRITTEN)
    found = [tuple(sorted(rounds)) for rounds in projected_models(encoded)]
    assert sorted(found) == sorted(list(plain_search.schedules(2, 2, 2)) * 2 * 2**2)
    encoded.write(formula := tmp_path / "f.cnf")
    write_answer(answer := tmp_path / "f.out", encoded.clauses)
    assert tuple(sorted(puzzlesat.decode(formula, answer, encoding=own).solution.rounds)) in found


@settings(max_examples=examples(quick=10))
@given(
    st.sampled_from([Textbook, Negated, Positions]),
    st.lists(st.tuples(st.booleans(), *map(st.sampled_from, map(range, (6, 3, 2)))), max_size=4),
    st.sampled_from(["nothing", "given", "symmetry"]),
)
def test_every_verb_agrees_with_plain_search(base, units, asked):
    problem, options = Golfers(3, 2, 2), {"encoding": with_units(base, units)}
    expected = {s for s in plain_search.schedules(3, 2, 2) if obeys(s, units)}
    verdicts = ("exact" if kept else "too-strict" for kept in (len(expected) == 60, expected))
    for flag, verdict in zip((False, True), verdicts, strict=True):
        assert puzzlesat.audit(problem, up_to_isomorphism=flag, **options).verdict == verdict
    if asked == "given":
        kept = ((1, 4), (2, 5), (3, 6))
        options["given"], expected = Schedule((kept,)), {s for s in expected if kept in s}
    elif asked == "symmetry":
        swap = (2, 1, 4, 3, 5, 6)
        options["symmetry"], expected = notation(swap), plain_search.invariant(expected, [swap])
    assert {tuple(sorted(rounds)) for rounds in listed(problem, **options)} == expected
    for breaking in (None, "none"):
        answer = puzzlesat.solve(problem, breaking=breaking, **options)
        assert answer.status == ("sat" if expected else "unsat")


def test_a_known_solution_fits_whatever_numbers_the_class_gives_its_groups():
    encoded = puzzlesat.encode("golfers:2-2-1", encoding=with_units(Textbook, [(True, 0, 1, 0)]))
    assert encoded.rejecting_family(Schedule((((1, 2), (3, 4)),))) is None
    encoded = puzzlesat.encode("golfers:2-2-1", encoding=FirstRound, **AS_WRITTEN)
    assert encoded.rejecting_family(Schedule((((1, 3), (2, 4)),))) is not None


def without(base, family):
    def __init__(self, recipe, formula):
        sink = formula._sink
        formula._sink = lambda batch: formula.current_family == family or sink(batch)
        base.__init__(self, recipe, formula)

    return subclass(base, __init__=__init__)


@pytest.mark.parametrize("family", ["one group each", "size of groups", "no second meeting"])
def test_no_added_family_hides_a_missing_rule(family):
    loose = without(Textbook, family)
    for flag in (False, True):
        result = puzzlesat.audit("golfers:3-2-2", encoding=loose, up_to_isomorphism=flag)
        assert result.verdict == "too-loose"
    with pytest.raises(SearchError, match="too loose"):
        puzzlesat.count("golfers:3-2-2", encoding=loose)


def test_a_helper_that_is_called_in_group_stays_a_helper():
    assert puzzlesat.count("golfers:2-2-2", encoding=subclass(Pairs, in_group=len)).count == 3
    with pytest.raises(InputError, match=r"must take \(self, player, group, round\)"):
        puzzlesat.count("golfers:2-2-2", encoding=subclass(Textbook, in_group=lambda self: 1))


def _share_a_group(self, a, b, round):
    both = ([self.x[a, g, round], self.x[b, g, round]] for g in range(self.groups))
    return self.formula.any_of(map(self.formula.all_of, both))


@pytest.mark.parametrize("may_meet_twice", [False, True])
def test_lemmas_decide_where_a_schedule_has_many_models(monkeypatch, may_meet_twice):
    def rules(self):
        if may_meet_twice:
            for a, b in list(combinations(range(self.players), 2))[:-1]:
                self.count.at_most_one(self.meets(a, b, r) for r in range(self.rounds))
        Textbook.rules(self)

    own = subclass(Textbook, meets=_share_a_group, rules=rules)
    own = without(own, "no second meeting") if may_meet_twice else own
    monkeypatch.setattr("puzzlesat.search.comparison._CONFLICTS_BEFORE_LEMMAS", 1)
    monkeypatch.setattr("puzzlesat.search.comparison._PROBES", 0)
    verdict = puzzlesat.audit("golfers:3-2-3", encoding=own).verdict
    assert verdict == ("too-loose" if may_meet_twice else "exact")


@pytest.mark.parametrize("has_plain_search", [True, False])
def test_sound_and_unsound_breaking(monkeypatch, has_plain_search):
    def audit(own):
        return puzzlesat.audit("golfers:4-2-2", encoding=own, up_to_isomorphism=True)

    if not has_plain_search:
        monkeypatch.setattr(verb, "_PLAIN_STEPS", 10)
    assert audit(FirstRound).verdict == "exact"
    assert audit(without(FirstRound, "no second meeting")).verdict == "too-loose"
    lost = audit(Overbroken)
    assert (lost.verdict, lost.family) == (
        "too-strict",
        "second round" if has_plain_search else None,
    )
    first, second = (
        {p: q for pair in r for p, q in permutations(pair)} for r in lost.witness.rounds
    )
    assert all(first[second[p]] != second[first[p]] for p in first)  # one cycle of 8, and none of 4


def test_an_unfinished_listing_is_never_exact(monkeypatch):
    monkeypatch.setattr(verb, "_PLAIN_STEPS", 10)
    monkeypatch.setattr("puzzlesat.verbs.class_audit._MOST_BLOCKED_LITERALS", 1000)
    result = puzzlesat.audit("golfers:4-2-2", encoding=Textbook, up_to_isomorphism=True)
    assert result.verdict == "unknown"
