"""Schedules from difference arrays, and the search for the most rounds."""

from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plain_search
import puzzlesat
from puzzlesat import Golfers, InputError, Schedule
from puzzlesat.families.designs import weights
from puzzlesat.families.schedules.array_attempts import wider_attempts
from puzzlesat.families.schedules.array_plans import array_plans, field_plan, most_array_rounds
from puzzlesat.families.schedules.greedy import greedy_rounds
from puzzlesat.search.cubes import Cube, visit
from puzzlesat.search.solver import SolverChoice
from puzzlesat.symmetry.action import parse_action
from puzzlesat.verbs.preparation import prepare
from support import content, examples, projected_models

slow = pytest.mark.slow


def is_valid(answer):
    return answer.status == "sat" and puzzlesat.verify(answer.solution, answer.problem).valid


def has_symmetry(solution, symmetry, players):
    action = parse_action(symmetry, players, 1, 999)
    generators = [tuple(image + 1 for image in g) for g in action.players]
    return bool(plain_search.invariant([content(solution)], generators))


def plain_arrays(n, columns, rows):
    """The schedules of all arrays over Z(n) that have a row and a column of zeros."""
    lines = [(0, *rest) for rest in product(range(n), repeat=columns - 1)]
    for others in combinations(lines[1:], rows - 1):
        rounds = [
            tuple(
                sorted(tuple(n * c + (a + x) % n + 1 for c, a in enumerate(row)) for x in range(n))
            )
            for row in (lines[0], *others)
        ]
        pairs = [pair for groups in rounds for group in groups for pair in combinations(group, 2)]
        if len(pairs) == len(set(pairs)):
            yield tuple(sorted(rounds))


@pytest.mark.parametrize(("n", "columns", "rows"), [(5, 3, 4), (5, 3, 5), (4, 3, 3), (4, 3, 4)])
def test_the_models_are_the_arrays_of_plain_search(n, columns, rows):
    spec = f"golfers:{n}-{columns}-{rows}"
    encoded = puzzlesat.encode(spec, encoding="differences", symmetry=f"cyclic:{n}")
    expected = sorted(plain_arrays(n, columns, rows))
    assert sorted(projected_models(encoded)) == expected
    for schedule in expected[:1]:
        assert encoded.rejecting_family(Schedule(schedule)) is None


def test_a_wide_array_has_its_columns_sorted():
    encoded = puzzlesat.encode("golfers:5-4-3", encoding="differences", symmetry="cyclic:5")
    found = set(projected_models(encoded))
    every = set(plain_arrays(5, 4, 3))
    # Either of the two other rows may be the one that rises, and 3 columns have 6 orders.
    assert found <= every
    assert len(projected_models(encoded)) * 6 == len(every) * 2


@settings(max_examples=examples(12))
@given(st.data())
def test_every_plan_gives_schedules_with_the_reported_symmetry(data):
    groups = data.draw(st.integers(2, 9))
    size = data.draw(st.integers(2, groups))
    rounds = data.draw(st.integers(1, most_array_rounds(groups, size)))
    plans = [field_plan(groups, size, rounds), *array_plans(groups, size, rounds)]
    if plan := data.draw(st.sampled_from(plans)):
        problem, symmetry = Golfers(groups, size, plan.rounds), str(plan.action())
        answer = puzzlesat.solve(problem, encoding="differences", symmetry=symmetry, jobs=1)
        if answer.solution or plan is plans[0]:
            assert is_valid(answer)
            assert has_symmetry(answer.solution, answer.symmetry, problem.players)
        elif answer.restricted_by != ("symmetry", "encoding"):
            # Only order 6 has no plane, so only there can a theorem rule out every schedule.
            assert (groups, size, answer.restricted_by) == (6, 6, ()) and plan.rounds > 3


@pytest.mark.parametrize(
    "sizes",
    [
        "10-10-4",
        "8-4-9",
        "12-8-7",
        *(
            pytest.param(sizes, marks=slow)
            for sizes in (
                "10-9-5",
                "12-6-13",
                "12-12-7",
                "15-10-9",
                "16-8-17",
                "25-5-31",
                "35-5-35",
            )
        ),
    ],
)
def test_solve_chooses_an_array(sizes):
    answer = puzzlesat.solve(f"golfers:{sizes}", jobs=1)
    assert is_valid(answer)
    assert "--encoding differences" in answer.message
    assert has_symmetry(answer.solution, answer.symmetry, answer.problem.players)


def test_the_symmetry_of_an_array_can_be_passed_back():
    first = puzzlesat.solve("golfers:12-8-7", jobs=1)
    again = puzzlesat.solve("golfers:12-8-7", symmetry=first.symmetry, jobs=1)
    assert is_valid(again)
    assert again.symmetry == first.symmetry


def test_a_chosen_encoding_is_kept():
    assert "differences" not in puzzlesat.solve("golfers:5-5-6", encoding="meet", jobs=1).message
    assert "greedy" not in puzzlesat.solve("golfers:2-2", encoding="meet", jobs=1).message


def test_no_array_is_no_refutation():
    """Z6 has no array of 6 by 3, and 6 groups of 3 can play 8 rounds."""
    answer = puzzlesat.solve("golfers:6-3-8", encoding="differences", jobs=1)
    assert answer.status == "unknown"
    answer = puzzlesat.solve("golfers:6-3-7", encoding="differences", symmetry="cyclic:6", jobs=1)
    assert (answer.status, answer.restricted_by) == ("unsat", ("symmetry", "encoding"))
    assert "says nothing about others" in answer.message


@pytest.mark.parametrize(
    ("verb", "spec", "symmetry", "words"),
    [
        (puzzlesat.count, "golfers:3-3-4", None, "only some schedules"),
        (puzzlesat.encode, "golfers:7-3-10", None, "no array"),
        (puzzlesat.encode, "golfers:7-3-7", "cyclic:5", "group of 7 elements"),
        (puzzlesat.encode, "golfers:3-3-3", "(1 2 3)(4 5 6)(7 8 9); (1 4)", "group of 3 elements"),
    ],
)
def test_what_an_array_cannot_do_is_refused(verb, spec, symmetry, words):
    with pytest.raises(InputError, match=words):
        verb(spec, encoding="differences", symmetry=symmetry)


@settings(max_examples=examples(15))
@given(st.integers(1, 9), st.integers(2, 5), st.integers(0, 99))
def test_greedy_rounds_extend_what_was_played(groups, size, seed):
    rules = Golfers(groups, size).rules
    first = greedy_rounds(rules, [], 1, seed)
    rounds = first + greedy_rounds(rules, first, 99, seed)
    assert puzzlesat.verify(Schedule(tuple(rounds)), Golfers(groups, size, len(rounds))).valid


def test_greedy_rounds_are_many():
    assert len(greedy_rounds(Golfers(25, 4).rules, [], 99, 0)) >= 20  # of at most 33


def test_a_greedy_answer_says_so():
    answer = puzzlesat.solve("golfers:2-2", jobs=1)
    assert (answer.problem.rounds, answer.optimal) == (3, True)
    assert "greedy" in answer.message


def test_the_most_rounds_reach_an_affine_plane():
    answer = puzzlesat.solve("golfers:9-9", jobs=1)
    assert is_valid(answer)
    assert (answer.problem.rounds, answer.optimal) == (10, True)
    assert "greedy" not in answer.message


def test_audit_calls_arrays_too_strict():
    assert puzzlesat.audit("golfers:3-3-2", encoding="differences").verdict == "too-strict"


def test_an_array_with_a_column_to_spare_gives_a_schedule_with_its_symmetry():
    answer = puzzlesat.solve("golfers:12-8-9")
    assert puzzlesat.verify(answer.solution, "golfers:12-8-9").valid
    rounds = set(answer.solution.rounds)
    for generator in parse_action(answer.symmetry, 96, 9).players:
        assert {plain_search.image(r, [p + 1 for p in generator]) for r in rounds} == rounds


def test_a_wider_array_is_tried_even_if_a_narrow_one_has_far_fewer_cells():
    """10-7-8 has a plan of 8 cells and no solution. The one that gives 10-8-8 has 32."""
    answer = puzzlesat.solve("golfers:10-7-8", jobs=1)
    [solved] = [action for action in answer.actions if action.outcome == "solved"]
    assert solved.group.startswith("8 by 8 array")
    assert puzzlesat.verify(answer.solution, "golfers:10-7-8").valid


@pytest.mark.parametrize("sizes", [(8, 2, 7), (8, 4, 6), (9, 3, 7)])
def test_narrowing_keeps_the_rounds_inside_the_columns(sizes):
    recipe = prepare("solve", puzzlesat.Golfers(*sizes), {})[0].recipe
    narrowed = []
    for _, attempt in wider_attempts(recipe):
        if (seen := visit(Cube(attempt.recipe, budget=300), SolverChoice(), 1)).solutions:
            [schedule] = attempt.finish(seen).solutions
            narrowed.append(
                puzzlesat.verify(schedule, puzzlesat.Golfers(*sizes[:2], attempt.gives))
            )
    assert narrowed
    assert all(report.valid for report in narrowed)


def test_a_schedule_may_be_found_as_a_resolvable_gdd(monkeypatch):
    monkeypatch.setattr(weights, "GDD_DELAY", -1e9)
    answer = puzzlesat.solve("golfers:6-4-7")
    assert "gdd:4-3^8 --resolvable" in answer.message
    assert puzzlesat.solve("golfers:6-4-7", symmetry=answer.symmetry).status == "sat"
