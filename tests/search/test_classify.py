from itertools import combinations
from math import factorial

import pytest

import plain_search
import puzzlesat
from puzzlesat import BlockSystem, Golfers, SearchError
from puzzlesat.families.sylvester.starters import starter_cases
from puzzlesat.search import conquer
from puzzlesat.symmetry.action import parse_action

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("spec", "symmetry", "labelled", "classes"),
    [
        ("steiner:7", None, 30, [168]),
        ("steiner:9", None, 840, [432]),
        ("steiner:13", None, 1_197_504_000, [6, 39]),
        ("steiner:15", "cyclic:5", 700, [5, 60, 20160]),
        ("kirkman:9", None, 840, [432]),
        ("kirkman:15", None, 404_756_352_000, [12, 12, 21, 24, 24, 168, 168]),
        ("golfers:3-2-5", None, 6, 1),
        ("golfers:4-2-7", None, 6240, 6),
        ("golfers:3-3-2", None, 5040, [72]),
        ("golfers:4-3-4", None, 68_191_200, [12, 18, 288]),
        ("golfers:4-4-5", None, 3_632_428_800, [5760]),
        pytest.param("golfers:5-3-3", None, 254_015_745_984_000, 251, marks=slow),
        ("golfers:4-3-5", None, 0, 0),
        pytest.param("golfers:5-4-6", None, 0, 0, marks=slow),
        ("kirkman:12", None, 0, 0),
        pytest.param("sylvester:9", None, 15_360, [42, 54], marks=slow),
        pytest.param("steiner:15", None, 60_281_712_691_200, 80, marks=slow),
        pytest.param("golfers:5-2-9", None, 1_225_566_720, 396, marks=slow),
        pytest.param("sylvester:15", "cyclic:13", 24, [13], marks=slow),
    ],
)
@pytest.mark.sweep
def test_known_classifications(spec, symmetry, labelled, classes):
    result = puzzlesat.classify(spec, symmetry=symmetry)
    assert (result.labelled, result.complete) == (labelled, True)
    orders = [found.automorphisms for found in result.classes]
    assert (orders if isinstance(classes, list) else len(orders)) == classes
    assert all(puzzlesat.verify(found.solution, spec).valid for found in result.classes)


@pytest.mark.parametrize(
    "sizes", [(3, 2, 1), (3, 2, 3), (4, 2, 2), pytest.param((4, 2, 3), marks=slow), (3, 3, 3)]
)
@pytest.mark.parametrize("encoding", ["meet", "triska-musliu"])
@pytest.mark.sweep
def test_classes_are_the_orbits_of_plain_search(sizes, encoding):
    problem = Golfers(*sizes)
    expected = plain_search.class_sizes(plain_search.schedules(*sizes), problem.players)
    classes = puzzlesat.classify(problem, encoding=encoding).classes
    assert sorted(factorial(problem.players) // c.automorphisms for c in classes) == expected
    assert puzzlesat.count(problem, encoding=encoding).count == sum(expected)


def test_the_lines_of_projective_space_have_240_resolutions():
    lines = BlockSystem(tuple(t for t in combinations(range(1, 16), 3) if t[0] ^ t[1] == t[2]))
    result = puzzlesat.classify("kirkman:15", given=lines)
    assert (result.labelled, [c.automorphisms for c in result.classes]) == (240, [168, 168])
    assert len(set(puzzlesat.enumerate("kirkman:15", given=lines))) == 240


def test_given_blocks_of_a_steiner_system():
    blocks = ((1, 2, 4), (3, 5, 9))
    expected = sum(set(blocks) <= set(system) for system in plain_search.steiner_systems(9))
    assert puzzlesat.count("steiner:9", given=BlockSystem(blocks)).count == expected


@pytest.mark.parametrize("options", [{}, {"symmetry": "cyclic:2"}])
def test_a_lost_model_fails_loudly(monkeypatch, options):
    real = conquer.visit

    def lossy(*arguments):
        seen = real(*arguments)
        if len(seen.solutions) > 1:
            seen.solutions.pop()
        return seen

    monkeypatch.setattr(conquer, "visit", lossy)
    with pytest.raises(SearchError, match="fails its check"):
        puzzlesat.classify("golfers:4-2-7" if options else "golfers:4-3-3", **options)


def test_the_starter_cases_stand_for_every_pair_of_disjoint_starters():
    starters = [
        set(pairs)
        for pairs in plain_search.partitions(tuple(range(1, 13)), 2)
        if len({min(b - a, 13 - b + a) for a, b in pairs}) == 6
    ]
    expected = [
        sorted([(a, b, 13) for a, b in first] + [(a, b, 14) for a, b in second])
        for first in starters
        for second in starters
        if not first & second
    ]
    cases = starter_cases(parse_action("cyclic:13", 15, None))
    reached = [
        sorted(tuple(sorted(image[p] for p in triple)) for triple in triples)
        for triples, relabellings in cases
        for image in relabellings
    ]
    assert (len(starters), len(cases)) == (133, 450)
    assert sorted(reached) == sorted(expected)
