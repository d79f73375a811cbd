"""The parts of benchmarks/sylvester_second.py, and the solutions that results/ keeps.

Numba takes many seconds to compile, so the quick tests run the same code as plain Python.
"""

import importlib.util
import math
import random
import threading
from itertools import combinations, permutations, product
from pathlib import Path
from types import SimpleNamespace

import numba
import numpy as np
import pytest

import puzzlesat

ROOT = Path(__file__).parent.parent
SECOND = ROOT / "results/designs/sylvester-15.txt"
KEPT = [SECOND, *sorted(ROOT.glob("results/designs/sylvester-15/*.txt"))]
ORBITS = 140
# PG(3, 2): the points are the vectors 1 to 15, and a line adds up to zero.
PROJECTIVE = frozenset(
    (a - 1, b - 1, c - 1) for a, b, c in combinations(range(1, 16), 3) if a ^ b == c
)


def load(*, compiled):
    spec = importlib.util.spec_from_file_location("second", ROOT / "benchmarks/sylvester_second.py")
    module = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        if not compiled:
            patch.setattr(numba, "njit", lambda **_: lambda function: function)
        spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="module")
def script():
    return load(compiled=False)


@pytest.fixture(scope="module")
def compiled_script():
    return load(compiled=True)


@pytest.fixture(params=["script", pytest.param("compiled_script", marks=pytest.mark.slow)])
def either(request):
    return request.getfixturevalue(request.param)


def partition_in(script, path):
    return [script.triples_of(week) for week in puzzlesat.verify(path).solution.weeks]


@pytest.fixture(scope="module")
def second(script):
    return partition_in(script, SECOND)


@pytest.fixture(scope="module")
def action(script, second):
    return script.Action.fixing(second[0])


def masks_of(script, sets):
    return np.array([script.mask_of(one) for one in sets], np.uint64).reshape(-1, script.WORDS)


def orbits_in(mask):
    return frozenset(o for o in range(ORBITS) if int(mask[o // 64]) >> o % 64 & 1)


def orbits_met(action, system):
    numbers = action.orbit_numbers()
    return frozenset(int(numbers[triple]) for triple in system)


def is_triple_system(triples):
    pairs = [pair for triple in triples for pair in combinations(triple, 2)]
    return sorted(pairs) == list(combinations(range(15), 2))


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.name)
def test_a_kept_solution_is_valid_and_not_dennistons(script, path):
    report = puzzlesat.verify(path, "sylvester:15", automorphisms=True, compare=script.DENNISTON)
    assert (report.valid, report.automorphisms, report.isomorphic) == (True, 1, False)
    assert path.read_text().startswith("# ")
    assert path.name in (ROOT / "results/sylvester.md").read_text()


def test_the_second_solution_stands_for_millions(script, second):
    counted = script.census(second)
    assert counted.group_order == 3
    assert sorted(counted.resolutions) == [1] * 3 + [2] * 6 + [24] * 4
    assert counted.classes == math.prod(counted.resolutions) // 3 == 7_077_888


def test_the_published_total_counts_isomorphic_partitions_once(script):
    solutions = [puzzlesat.verify(path).solution for path in (script.DENNISTON, *KEPT)]
    partitions = [list(map(script.triples_of, solution.weeks)) for solution in solutions]
    distinct = {script.canonical(partition): partition for partition in partitions}
    assert len(distinct) < len(partitions)
    total = sum(script.census(partition).classes for partition in distinct.values())
    for page in ("README.md", "results/sylvester.md"):
        assert f"at least {total:,}" in (ROOT / page).read_text()


def test_the_census_counts_solutions_that_have_symmetry(script):
    nine = puzzlesat.solve("sylvester:9", jobs=1).solution
    order = puzzlesat.verify(nine, automorphisms=True).automorphisms
    partition = [script.triples_of(week) for week in nine.weeks]
    assert script.census(partition) == script.Census(order, [1] * 7, 1)


def test_the_census_of_single_weeks_is_the_classification(script, second):
    # The four systems carry 2, 2, 2 and 1 of the seven Kirkman weeks; these are the last three.
    counted = [script.census([second[week]]) for week in (0, 4, 1)]
    found = [(one.group_order, *one.resolutions, one.classes) for one in counted]
    assert found == [(288, 24, 2), (12, 2, 2), (21, 1, 1)]


def test_canonical_forms_tell_partitions_apart(script, second):
    renaming = random.Random(0).sample(range(15), 15)
    copy = [script.image(renaming, week) for week in reversed(second)]
    assert script.canonical(copy) == script.canonical(second)
    assert script.canonical(partition_in(script, script.DENNISTON)) != script.canonical(second)


def test_the_orbits_and_the_fixed_week_partition_the_triples(script, action):
    triples = [*action.fixed_week, *(triple for orbit in action.orbits for triple in orbit)]
    assert sorted(triples) == list(combinations(range(15), 3))
    assert len(action.orbits) == ORBITS
    for kept in (action.fixed_week, *action.orbits):
        assert script.image(action.permutation, kept) == set(kept)


def test_images_of_masks_are_the_masks_of_images(either, action):
    renamings, moves = action.normaliser()
    assert len(renamings) == 24 and moves[0].tolist() == list(range(ORBITS))
    triples = [orbit[0] for orbit in action.orbits]
    sets = [random.Random(seed).sample(triples, 35) for seed in range(3)]
    masks = masks_of(either, [orbits_met(action, one) for one in sets])
    found = either.images(masks, either.byte_tables(moves), np.arange(72, dtype=np.uint32))
    expected = [orbits_met(action, either.image(g, one)) for g in renamings for one in sets]
    assert list(map(orbits_in, found)) == expected


def test_every_copy_through_a_plane_is_listed(script, second):
    # Count the pairs of a copy and a plane in it twice. PG(3, 2) has 15 planes, the other one.
    planes = math.comb(15, 7) * 30
    for system, order, inside in ((PROJECTIVE, 20160, 15), (second[1], 21, 1)):
        rows = script.extensions([system])
        assert len(rows) * planes == math.factorial(15) // order * inside
        assert (np.diff(rows @ 105 ** np.arange(6, -1, -1)) > 0).all()


def test_the_walk_keeps_just_the_base_weeks(either, action, second):
    rows = either.extensions([second[1]])[::200]
    tree, numbers, expected = either.prefix_tree(rows), action.orbit_numbers(), set()
    placement = either.placements(action)[0]
    for row in rows:
        stars = [(p, 7 + a, 7 + b) for p, f in enumerate(row) for a, b in either.FACTORS[f]]
        system = either.image(placement.tolist(), either.FANO.tolist() + stars)
        assert is_triple_system(system)
        if len({numbers[triple] for triple in system} - {-1}) == 35:
            expected.add(system)
    masks, leaves = either.masks_through(placement, numbers, tree)
    systems = [either.system_at(placement, tree, leaf) for leaf in leaves]
    assert len(systems) == len(expected) > 5 and set(systems) == expected
    assert list(map(orbits_in, masks)) == [orbits_met(action, system) for system in systems]


@pytest.mark.parametrize("count", [0, 1, 64, 512, 600])
def test_disjoint_pairs_agree_with_sets(either, count):
    choose = random.Random(count).sample
    these = [set(choose(range(ORBITS), 12)) for _ in range(count)]
    those = [set(), *(set(choose(range(ORBITS), 12)) for _ in range(8))]
    relevant = set(choose(range(ORBITS), 120))
    found = either.disjoint_pairs(
        masks_of(either, these), masks_of(either, those), either.mask_of(relevant)
    )
    pairs = product(range(len(these)), range(len(those)))
    assert sorted(found) == [(i, j) for i, j in pairs if not these[i] & those[j] & relevant]


@pytest.mark.parametrize("seed", range(3))
def test_covers_by_three_agree_with_plain_search(either, seed):
    choose = random.Random(seed).sample
    wanted = choose(range(ORBITS), 9)
    sets = choose(list(map(frozenset, combinations(wanted, 3))), 40)
    covers, _ = either.covers_by_three(masks_of(either, sets), either.mask_of(wanted))
    expected = [
        three
        for three in combinations(range(len(sets)), 3)
        if len(frozenset().union(*(sets[i] for i in three))) == 9
    ]
    assert expected and sorted(tuple(sorted(cover)) for cover in covers) == expected


def row_and_placement(script, system):
    """The system as `extensions` and `placements` would give it."""
    points = next(
        seven
        for seven in combinations(range(15), 7)
        if len(system.intersection(combinations(seven, 3))) == 7
    )
    lines = script.FANO.tolist()
    plane = next(order for order in permutations(points) if script.image(order, lines) <= system)
    outside = [player for player in range(15) if player not in points]
    edges = list(combinations(range(8), 2))
    factors = [
        [(a, b) for a, b in edges if tuple(sorted((p, outside[a], outside[b]))) in system]
        for p in plane
    ]
    return script.factor_numbers(np.array(factors)), [*plane, *outside]


def test_the_search_finds_a_partition_that_is_hidden_by_the_normaliser(either, second):
    _, permutation, inverse = either.automorphisms(second)
    orbits = [
        [triple, *either.image(permutation, [triple]), *either.image(inverse, [triple])]
        for week in (1, 4, 7, 10)
        for triple in sorted(second[week])
    ]
    action = either.Action(permutation, second[0], orbits)
    renamings, _ = action.normaliser()
    # Each base week is moved differently, so only images of the listed masks fit together.
    moved = [either.image(renamings[k], second[week]) for k, week in enumerate((1, 4, 7, 10), 5)]
    rows, planes = zip(*(row_and_placement(either, system) for system in moved), strict=True)
    weeks = either.BaseWeeks(action, either.prefix_tree(np.unique(rows, axis=0)), np.array(planes))
    batches = list(weeks.batches(seed=0))
    assert sorted(number for batch in batches for number in batch) == list(range(len(weeks.masks)))

    meter = SimpleNamespace(show=lambda text: None)
    search = either.new_partitions(action, weeks, batches[:2], map, threading.Event(), meter)
    [(partition, _)] = search
    assert either.canonical(partition) == either.canonical(second)


def test_a_solution_is_written_as_it_is_read(script, second, tmp_path):
    solution = script.solution_on(second)
    script.write_whole(tmp_path / "weeks.txt", script.as_text(solution))
    assert partition_in(script, tmp_path / "weeks.txt") == second
    assert [path.name for path in tmp_path.iterdir()] == ["weeks.txt"]


def test_dennistons_solution_and_a_broken_one_are_refused(script, second):
    for partition in (partition_in(script, script.DENNISTON), [second[1], *second[1:]]):
        with pytest.raises(RuntimeError, match="no new solution"):
            script.solution_on(partition)


@pytest.mark.parametrize("words", ["--seed -1", "--jobs 0", "--partitions x", "--output missing"])
def test_bad_options_are_refused_before_the_search(script, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as ended:
        script.main(words.split())
    assert ended.value.code == 2
