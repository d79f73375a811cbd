"""The checker's own formulas and counting arguments, against plain search."""

from itertools import product
from random import Random

import pytest
from pysat.solvers import Solver

import plain_search
import puzzlesat
from puzzlesat import Covering, Jugs, Packing
from puzzlesat.checker.clauses import Clauses
from puzzlesat.checker.counting import is_refuted
from puzzlesat.checker.groups import Group
from puzzlesat.checker.jugs import breaks_an_invariant, plan_formula, successors
from puzzlesat.checker.question import Question
from puzzlesat.problems.conditions import indivisibility
from support import examples


def is_counted_out(problem):
    return is_refuted(Question.of({}, problem.rules))


@pytest.mark.parametrize("times", [(), (1,), (1, 1, 1), (2, 1, 3), (1, 1, 1, 1, 1), (9, 8, 1)])
def test_a_counter_allows_exactly_the_sums_in_its_range(times):
    for least, most in product(range(-1, 7), range(1 if times else -1, 7)):
        clauses = Clauses()
        variables = clauses.fresh(len(times))
        clauses.between(least, [x for x in variables for _ in range(times[x - 1])], most)
        with Solver(name="minisat22", bootstrap_with=clauses) as solver:
            for bits in product((0, 1), repeat=len(times)):
                fits = least <= sum(bit * n for bit, n in zip(bits, times, strict=True)) <= most
                assert solver.solve([x if bits[x - 1] else -x for x in variables]) == fits


def test_counting_leaves_the_best_triple_systems_and_refutes_better_ones():
    """OEIS A011975 and A001839."""
    fewest, most = [3, 4, 6, 7, 11, 12, 17, 19, 24, 26], [1, 2, 4, 7, 8, 12, 13, 17, 20, 26]
    for v, covers, packs in zip(range(4, 14), fewest, most, strict=True):
        for blocks in range(1, v * (v - 1) * (v - 2) // 6 + 1):
            assert is_counted_out(Covering(v, 3, 2, blocks)) == (blocks < covers)
            assert is_counted_out(Packing(v, 3, 2, blocks)) == (blocks > packs)


def test_counting_refutes_all_that_is_indivisible_and_nothing_that_the_search_would_try():
    specs = [f"golfers:{g}-{s}-{r}" for g, s, r in product(range(1, 6), range(2, 6), range(1, 9))]
    specs += [f"{word}:{v}" for word in ("kirkman", "sylvester") for v in range(3, 22)]
    problems = list(map(puzzlesat.parse_problem, specs))
    for sizes, rounds in product([(2,), (3,), (4,), (3, 5)], (False, True)):
        for v, index, t in product(range(5, 14), (1, 2, 3), (1, 2)):
            problems.append(puzzlesat.BlockDesign(v, sizes, index, t, rounds))
        for holes in ((g,) * u + more for g, u, more in product((1, 2, 3), (5, 6, 7), [(), (4,)])):
            problems += [
                puzzlesat.GroupDivisible(sizes, holes, rounds),
                puzzlesat.Frame(sizes, holes),
            ]
    for problem in problems:
        if not problem.obstruction():
            assert not is_counted_out(problem), problem
        elif problem.rules.least and indivisibility(problem.rules):
            assert is_counted_out(problem), problem


@pytest.mark.parametrize(
    ("generators", "subgroups"),
    [([(0, 2, 3, 4, 1), (0, 2, 1, 3, 4)], 30), ([(0, 2, 3, 4, 1), (0, 3, 2, 1, 4)], 10), ([], 1)],
)
def test_all_subgroups_are_listed(generators, subgroups):
    assert len(Group(generators, 4, True).subgroups) == subgroups


def test_the_arguments_about_jugs_agree_with_plain_search():
    chance = Random(1)
    for _ in range(examples(60)):
        capacities = tuple(chance.randint(1, 9) for _ in range(chance.randint(1, 3)))
        start, goal = ([chance.randint(0, full) for full in capacities] for _ in range(2))
        goal = chance.choice([goal, goal[0], [None, *goal[1:]]])
        jugs = Jugs(capacities, goal, start, chance.random() < 0.4, chance.random() < 0.3)
        assert successors(jugs, jugs.start) == set(plain_search.jug_successors(jugs, jugs.start))
        length = plain_search.shortest_length(jugs)
        assert length is None or not breaks_an_invariant(jugs)
        for most in {3} if length is None else {max(length - 1, 0), length, length + 1}:
            with Solver(name="minisat22", bootstrap_with=plan_formula(jugs, most)) as solver:
                assert solver.solve() == (length is not None and length <= most), jugs
