"""The audit against brute force, on built-in encodings with one family dropped or strengthened."""

from dataclasses import replace

import pytest
from pysat.solvers import Solver

import plain_search
import puzzlesat
from own_encodings import Pairs, Table, TooLoose, TooStrict, subclass, with_clauses, without_pours
from puzzlesat import Golfers, Jugs, Steiner, Sylvester
from puzzlesat.families.encodings import find_encoding
from puzzlesat.verbs import audit as verb
from puzzlesat.verifier.plain_search import Effort, all_designs, all_plans
from support import JUG_ENCODINGS, SCHEDULE_ENCODINGS, content

slow = pytest.mark.slow
JUGS = Jugs((4, 3, 1), (2, 2, 0), max_steps=5)
CASES = [
    (Golfers(3, 2, 2), "meet", "schedules"),
    (Steiner(7), "blocks", "blocks"),
    *(pytest.param(Golfers(3, 2, 2), e, "schedules", marks=slow) for e in SCHEDULE_ENCODINGS[1:]),
    *(pytest.param(Golfers(2, 3, 1), e, "schedules", marks=slow) for e in SCHEDULE_ENCODINGS),
    *(pytest.param(JUGS, e, "jugs", marks=slow) for e in JUG_ENCODINGS),
]


def truth(problem):
    if isinstance(problem, Jugs):
        return plain_search.jug_solutions(problem)
    if isinstance(problem, Steiner):
        return plain_search.steiner_systems(problem.players, problem.size, problem.strength)
    if isinstance(problem, Sylvester):
        return plain_search.large_sets_of_nine()
    return plain_search.schedules(problem.groups, problem.size, problem.rounds)


def mutant(base, family, change):
    def __init__(self, recipe, formula):
        sink = formula._sink
        formula._sink = lambda batch: sink(
            change(batch) if formula.current_family == family else batch
        )
        base.__init__(self, recipe, formula)

    return subclass(base, __init__=__init__, _is_standard=True)


def brute_force(problem, encoding):
    """A search for plans uses the formula of each length, so each must be right."""
    lengths = range(problem.max_steps) if isinstance(problem, Jugs) else ()
    problems = [problem, *(replace(problem, max_steps=length) for length in lengths)]
    verdicts = {verdict_on_one_formula(each, encoding) for each in problems}
    return next(v for v in ("too-loose", "too-strict", "exact") if v in verdicts)


def verdict_on_one_formula(problem, encoding):
    """Lists the projected models until one is wrong."""
    expected = truth(problem)
    for breaking in ("none", "order"):
        encoded, found = puzzlesat.encode(problem, encoding=encoding, breaking=breaking), set()
        with Solver(name="glucose4", bootstrap_with=encoded.clauses) as solver:
            while solver.solve():
                true = set(solver.get_model())
                try:
                    solution = content(encoded.decode(true))
                except puzzlesat.SearchError:
                    return "too-loose"
                if solution not in expected or (breaking == "order" and solution in found):
                    return "too-loose"
                found.add(solution)
                solver.add_clause([-v if v in true else v for v in encoded.decisions])
    return "exact" if found == expected else "too-strict"


def shortened(batch):
    return [batch[0][:-1] or batch[0], *batch[1:]]


@pytest.mark.parametrize(("problem", "name", "folder"), CASES)
def test_the_audit_agrees_with_brute_force_on_every_mutant(problem, name, folder):
    base, verdicts = find_encoding(name, problem, folder), set()
    assert puzzlesat.audit(problem, encoding=name).verdict == "exact"
    sizes = puzzlesat.encode(problem, encoding=name, breaking="order").families
    for family in (family for family, size in sizes.items() if size.clauses):
        for change in (lambda batch: [], shortened, lambda batch: [c[:1] for c in batch]):
            changed = mutant(base, family, change)
            result = puzzlesat.audit(problem, encoding=changed)
            assert result.verdict == brute_force(problem, changed), family
            if result.verdict == "too-strict":
                assert content(result.witness) in truth(problem)
            verdicts.add(result.verdict)
    assert {"too-loose", "too-strict"} <= verdicts


@pytest.mark.parametrize(
    "problem",
    [
        Golfers(3, 3, 3),
        Golfers(2, 2, 4),
        Golfers(1, 3, 1),
        Steiner(8, 4, 3),
        Steiner(8),
        pytest.param(Sylvester(9), marks=slow),
    ],
)
def test_the_plain_search_of_designs(problem):
    found = [content(design) for design in all_designs(problem.rules, Effort(10**9))]
    assert sorted(found) == sorted(truth(problem))


@pytest.mark.parametrize("jugs", [JUGS, replace(JUGS, max_steps=None), Jugs((3, 2), 1, tap=True)])
def test_the_plain_search_of_plans(jugs):
    assert sorted(plan.states for plan in all_plans(jugs, Effort(10**9))) == sorted(truth(jugs))


@pytest.mark.parametrize("spec", ["golfers:2-3-1", "golfers:2-2-2"])
def test_looseness_that_decoding_or_the_order_of_rounds_could_hide(spec):
    result = puzzlesat.audit(spec, encoding=TooLoose)
    assert result.verdict == "too-loose"
    assert not puzzlesat.verify(result.witness, spec).valid


def test_the_family_at_fault():
    def pour(self, step, sources, targets):
        with self.formula.family("never 3 in B"):
            self.formula.add([-self.levels[step + 1][1][3]])
        Table.pour(self, step, sources, targets)

    assert puzzlesat.audit(JUGS, encoding=subclass(Table, pour=pour)).family == "never 3 in B"
    assert puzzlesat.audit(JUGS, encoding=without_pours([(0, 0, 1)])).family == "effect of a move"
    named_rounds = with_clauses([[(True, 1, 2, 1)]])
    assert puzzlesat.audit("golfers:3-2-2", encoding=named_rounds).family == "extra"
    assert puzzlesat.audit("golfers:3-2-5", encoding=named_rounds).verdict == "exact"


def test_a_rule_about_the_last_move_is_not_hidden_by_padding():
    def pour(self, step, sources, targets):
        Table.pour(self, step, sources, targets)
        if step == self.recipe.horizon - 1:
            self.formula.add([-sources[2]])

    jugs = replace(JUGS, max_steps=None)
    assert puzzlesat.audit(jugs, encoding=subclass(Table, pour=pour)).verdict == "too-strict"


def test_a_sample_finds_faults_but_never_says_exact(monkeypatch):
    monkeypatch.setattr(verb, "_PLAIN_STEPS", 10)
    verdicts = [
        puzzlesat.audit("kirkman:9", encoding=e).verdict for e in (Pairs, TooStrict, TooLoose)
    ]
    assert verdicts == ["unknown", "too-strict", "too-loose"]
    assert puzzlesat.audit(JUGS, encoding=Table).verdict == "unknown"
