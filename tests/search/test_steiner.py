from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plain_search
import puzzlesat
from puzzlesat import BlockSystem, InputError, Steiner, parse_problem, verify
from puzzlesat.symmetry.counting import possible_fixed_rounds
from puzzlesat.verifier.quick import is_solution
from support import examples, listed, notation, projected_models

slow = pytest.mark.slow
QUADRUPLES = min(plain_search.steiner_systems(8, 4, 3))


def test_the_short_spec_keeps_its_meaning():
    assert parse_problem("steiner:2-3-13") == parse_problem("steiner:13") == Steiner(13)
    assert (str(Steiner(13)), str(Steiner(8, 4, 3))) == ("steiner:13", "steiner:3-4-8")


@pytest.mark.parametrize("sizes", ["4-3-8", "3-9-8", "1-2-4", "3-4", "200-300-400"])
def test_sizes_that_mean_nothing(sizes):
    with pytest.raises(InputError, match="steiner:"):
        parse_problem(f"steiner:{sizes}")


@pytest.mark.parametrize(
    "sizes", [(8, 4, 3), (4, 2, 2), (5, 3, 3), (5, 5, 3), (7, 4, 3), (7, 4, 2)]
)
def test_the_solutions_are_those_of_plain_search(sizes):
    problem, expected = Steiner(*sizes), plain_search.steiner_systems(*sizes)
    assert listed(problem) == expected
    assert sorted(projected_models(puzzlesat.encode(problem, breaking="order"))) == sorted(expected)
    assert puzzlesat.count(problem).count == len(expected)
    assert (puzzlesat.solve(problem).status == "sat") == bool(expected)


@settings(max_examples=examples(quick=8))
@given(st.permutations(range(1, 9)), st.sets(st.sampled_from(QUADRUPLES), max_size=2))
def test_a_group_and_given_blocks_filter_plain_search(images, blocks):
    invariant = plain_search.invariant(plain_search.steiner_systems(8, 4, 3), [images])
    expected = {system for system in invariant if blocks <= set(system)}
    options = {"symmetry": notation(images), "given": BlockSystem(tuple(sorted(blocks)))}
    assert listed("steiner:3-4-8", **options) == expected
    assert puzzlesat.classify("steiner:3-4-8", **options).labelled == len(expected)


@pytest.mark.parametrize(
    ("sizes", "labelled", "order"),
    [
        ("2-4-13", 1_108_800, 5616),
        pytest.param("2-4-16", 3_632_428_800, 5760, marks=slow),
        ("3-4-10", 2520, 1440),
        pytest.param("5-6-12", 5040, 95_040, marks=slow),
    ],
)
def test_published_counts(sizes, labelled, order):
    result = puzzlesat.classify(f"steiner:{sizes}")
    assert (result.labelled, [c.automorphisms for c in result.classes]) == (labelled, [order])


@pytest.mark.parametrize("sizes", ["2-4-25", "3-4-14", "5-6-12"])
def test_larger_systems_are_found_and_read_back(sizes, tmp_path, run_forked):
    assert run_forked("solve", f"steiner:{sizes}", "-o", "found.txt").returncode == 0
    report = verify(tmp_path / "found.txt")
    assert (report.valid, report.description) == (
        True,
        f"a Steiner system S({sizes.replace('-', ',')})",
    )


@pytest.mark.parametrize(
    ("sizes", "reason"), [("2-4-14", "13/3"), ("3-4-999999", "999997/2"), ("2-6-16", "Fisher")]
)
def test_arithmetic_refutes_at_once(sizes, reason):
    answer = puzzlesat.solve(f"steiner:{sizes}")
    assert answer.status == "unsat"
    assert reason in answer.message


def test_every_other_block_breaks_the_system():
    for block in combinations(range(1, 9), 4):
        design, problem = BlockSystem((block, *QUADRUPLES[1:])), Steiner(8, 4, 3)
        verdicts = (
            verify(design).valid,
            verify(design, problem).valid,
            is_solution(problem.rules, design),
        )
        assert verdicts == (block == QUADRUPLES[0],) * 3


@pytest.mark.parametrize(
    ("blocks", "spec", "rule"),
    [
        (QUADRUPLES[1:], "steiner:3-4-8", "unmet-set"),
        ((*QUADRUPLES, QUADRUPLES[0]), "steiner:3-4-8", "repeated-set"),
        (QUADRUPLES, "steiner:2-4-8", "repeated-pair"),
        # These hold more sets than could be listed.
        ((tuple(range(1, 100)), tuple(range(2, 101))), "steiner:51-99-100", "unmet-set"),
    ],
)
def test_broken_systems(blocks, spec, rule):
    assert {violation.rule for violation in verify(BlockSystem(blocks), spec).violations} == {rule}


@pytest.mark.parametrize("sizes", [(9, 3, 2), (8, 4, 3)])
def test_counting_never_drops_a_symmetry_that_occurs(sizes):
    players = sizes[0]
    for prime in (2, 3, 5, 7):
        for moved in range(prime, players + 1, prime):
            images = [
                p - p % prime + (p + 1) % prime + 1 if p < moved else p + 1 for p in range(players)
            ]
            if plain_search.invariant(plain_search.steiner_systems(*sizes), [images]):
                assert possible_fixed_rounds(Steiner(*sizes).rules, prime, players - moved)
