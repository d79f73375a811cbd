"""The shortcuts under a prescribed group, against plain search."""

import os
import random
from dataclasses import replace
from itertools import permutations

import pytest

import plain_search
import puzzlesat
from levels import check_cubes, check_every_level
from own_encodings import avoiding
from puzzlesat import BlockSystem, Golfers, Schedule, SearchError, Steiner
from puzzlesat.families.blocks import variable_orbits
from puzzlesat.families.designs.extension import extender_of
from puzzlesat.families.schedules.extension import RoundExtender
from puzzlesat.symmetry.action import Action, compose
from puzzlesat.symmetry.canonical import DesignGraph
from puzzlesat.symmetry.groups import elements_of
from puzzlesat.symmetry.normaliser import Normaliser
from puzzlesat.verbs.preparation import prepare
from support import SCHEDULE_ENCODINGS, examples, listed, notation

slow = pytest.mark.slow
PROBLEMS = [
    Golfers(3, 2, 2),
    Golfers(3, 2, 3),
    Golfers(3, 2, 5),
    Golfers(4, 2, 2),
    Golfers(4, 2, 7) if os.environ.get("THOROUGH") else Golfers(2, 2, 3),
    Golfers(3, 3, 3),
    Golfers(3, 3, 4),
    Steiner(7),
    Steiner(9),
    Steiner(8, 4, 3),
]


def everything(problem):
    if isinstance(problem, Steiner):
        return plain_search.steiner_systems(problem.players, problem.size, problem.rules.strength)
    return plain_search.schedules(problem.groups, problem.size, problem.rounds)


def drawn(seed):
    """A problem, a solution, some of its automorphisms, and all solutions that have those."""
    chance = random.Random(seed)
    problem = PROBLEMS[seed % len(PROBLEMS)]
    while True:
        design = chance.choice(sorted(everything(problem)))
        graph = DesignGraph(problem.rules.form(design), range(1, problem.players + 1))
        if generators := graph.automorphism_generators():
            break
    elements = chance.choices(elements_of(generators, 2000)[1:], k=chance.choice([1, 1, 2]))
    group = [tuple(point + 1 for point in element) for element in elements]
    return problem, design, group, plain_search.invariant(everything(problem), group)


@pytest.mark.parametrize("seed", range(examples(quick=10)))
def test_every_level_of_partial_designs_accounts_for_all_solutions(seed):
    problem, _, group, expected = drawn(seed)
    options = {"symmetry": notation(*group)}
    if isinstance(problem, Golfers):
        options["encoding"] = random.Random(seed).choice(SCHEDULE_ENCODINGS)
    check_every_level(problem, expected, **options)


@pytest.mark.parametrize("problem", [Golfers(3, 2, 3), Golfers(3, 3, 4), Steiner(8, 4, 3)])
def test_so_does_every_level_without_a_group(problem):
    check_every_level(problem, everything(problem))


@pytest.mark.parametrize("seed", range(1000, 1000 + examples(quick=10)))
@pytest.mark.sweep
def test_only_renamings_that_keep_what_is_given_are_used(seed):
    problem, design, group, expected = drawn(seed)
    part = design[seed // 10 % len(design)]
    if isinstance(problem, Steiner):
        given, kept = BlockSystem((part,)), {s for s in expected if part in s}
    elif seed % 3:
        given, kept = Schedule((part,)), {s for s in expected if part in s}
    else:
        given = BlockSystem(part[:2])
        kept = {s for s in expected if set(part[:2]) <= {g for groups in s for g in groups}}
    options = {"symmetry": notation(*group), "given": given}
    assert {tuple(sorted(s)) for s in listed(problem, **options)} == kept
    assert puzzlesat.classify(problem, **options).labelled == len(kept)


@pytest.mark.parametrize("seed", [s for s in range(2000, 2000 + examples(quick=7)) if s % 10 < 7])
def test_named_rounds_keep_the_schedules_whose_rounds_move_that_way(seed):
    problem, design, group, expected = drawn(seed)

    def on_rounds(schedule):
        return [[schedule.index(plain_search.image(r, g)) for r in schedule] for g in group]

    def is_alike(moves):
        return any(
            all(compose(order, a) == compose(b, order) for a, b in zip(moves, wanted, strict=True))
            for order in permutations(range(len(design)))
        )

    wanted = on_rounds(design)
    action = Action(tuple(tuple(p - 1 for p in g) for g in group), tuple(map(tuple, wanted)))
    kept = {schedule for schedule in expected if is_alike(on_rounds(schedule))}
    assert listed(problem, symmetry=str(action)) == kept
    assert puzzlesat.classify(problem, symmetry=str(action)).labelled == len(kept)


@pytest.mark.parametrize("seed", [s for s in range(3000, 3000 + examples(quick=30)) if s % 10 > 6])
def test_cubes_by_orbits_of_variables(seed, monkeypatch):
    monkeypatch.setattr(variable_orbits, "_MOST_RENAMINGS", 2000)
    problem, _, group, expected = drawn(seed)
    family = prepare("count", problem, {"symmetry": notation(*group)})[0]
    recipe, tree = family.recipe, extender_of(family.extender, family.recipe)
    generators = tree.normaliser.keeping().automorphism_generators() if tree else []
    check_cubes(variable_orbits.cubes_by_orbits(recipe, generators, True), expected, True)


@pytest.mark.parametrize("seed", range(4))
def test_the_normaliser_is_every_renaming_that_keeps_the_group(seed):
    chance = random.Random(seed)
    generators = [tuple(chance.sample(range(4), 4) + chance.sample([4, 5], 2)) for _ in range(2)]
    group = set(elements_of(generators[: 1 + seed % 2], 720))
    expected = {
        n
        for n in permutations(range(6))
        if {compose(n, g) for g in group} == {compose(g, n) for g in group}
    }
    graph = Normaliser.of(
        Golfers(3, 2).rules, Action(tuple(generators[: 1 + seed % 2])), None
    ).keeping()
    assert set(elements_of(graph.automorphism_generators(), 720)) == expected


def test_a_class_that_names_players_gets_no_shortcut():
    group = [(2, 3, 1, 5, 6, 4)]
    invariant = plain_search.invariant(plain_search.schedules(3, 2, 3), group)
    expected = {s for s in invariant if all((1, 2) not in groups for groups in s)}
    options = {"symmetry": notation(*group), "encoding": avoiding(1, 2)}
    assert listed("golfers:3-2-3", **options) == expected != invariant
    assert puzzlesat.count("golfers:3-2-3", **options).count == len(expected)


@pytest.mark.parametrize(
    ("players", "classes", "labelled"),
    [
        (19, 4, 32),
        (21, 7, 32),
        (25, 12, 240),
        (27, 8, 144),
        pytest.param(31, 80, 2048, marks=slow),
        pytest.param(33, 84, 1600, marks=slow),
        pytest.param(37, 820, 28_480, marks=slow),
        pytest.param(39, 798, 18_048, marks=slow),
    ],
)
def test_cyclic_triple_systems(players, classes, labelled):
    result = puzzlesat.classify(f"steiner:{players}", symmetry=f"cyclic:{players}")
    assert (len(result.classes), result.labelled, result.complete) == (classes, labelled, True)


def test_a_wrong_weight_fails_loudly(monkeypatch):
    real = RoundExtender.children

    def heavy(*arguments):
        return (replace(child, weight=2 * child.weight) for child in real(*arguments))

    monkeypatch.setattr(RoundExtender, "children", heavy)
    with pytest.raises(SearchError, match="fails its check"):
        puzzlesat.classify("golfers:4-2-7", symmetry="cyclic:7")
