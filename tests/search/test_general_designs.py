"""Any index, holes, several sizes, coverings and packings, against plain search."""

import random
from collections import Counter
from functools import cache
from itertools import chain, combinations_with_replacement

import pytest

import plain_search
import puzzlesat
from levels import check_every_level
from puzzlesat import (
    BlockDesign,
    BlockSystem,
    Covering,
    Frame,
    GroupDivisible,
    Packing,
    Schedule,
)
from puzzlesat.symmetry.canonical import DesignGraph
from puzzlesat.symmetry.groups import elements_of
from puzzlesat.verifier.plain_search import Effort, all_designs
from puzzlesat.verifier.quick import is_solution
from support import content, examples, listed, notation, projected_models

PROBLEMS = [
    BlockDesign(6, 3, 2),
    BlockDesign(7, 3, 2),
    BlockDesign(7, 3, 2, simple=True),
    BlockDesign(4, 3, 4),
    BlockDesign(5, (2, 3), 1),
    BlockDesign(4, (2, 3, 4), 2),
    BlockDesign(5, (3, 4), 2, 3),
    BlockDesign(5, 2, 2, 1),
    BlockDesign(6, 3, 1, 1),
    BlockDesign(4, 4, 3),
    BlockDesign(4, 2, 3, resolvable=True),
    BlockDesign(6, 2, 2, resolvable=True),
    BlockDesign(6, 3, 4, resolvable=True, simple=True),
    BlockDesign(6, 3, 1, 3, resolvable=True),
    BlockDesign(6, 2, 3, 1, resolvable=True),
    BlockDesign(6, 2, 2, 1, resolvable=True, simple=True),
    BlockDesign(6, (2, 3), 1, resolvable=True),
    BlockDesign(4, (2, 4), 3, resolvable=True),
    GroupDivisible(3, (2, 2, 2, 2)),
    GroupDivisible(3, (3, 3, 3)),
    GroupDivisible(3, (1, 1, 3, 1, 1)),
    GroupDivisible((2, 3), (2, 1, 2)),
    GroupDivisible(3, (3, 3, 3), resolvable=True),
    GroupDivisible(2, (2, 2, 2), resolvable=True),
    GroupDivisible((2, 3), (2, 2, 2), resolvable=True),
    GroupDivisible(3, (2, 2, 2), resolvable=True),
    Frame(3, (2, 2, 2, 2)),
    Frame(2, (1, 1, 1, 1, 1)),
    Frame(2, (2, 2, 2)),
    Frame(2, (2, 2, 2, 2)),
    Frame((2, 4), (1, 1, 1, 1, 1)),
    Covering(5, 3, 2, 4),
    Covering(5, 3, 2, 6),
    Covering(6, 4, 2, 3),
    Covering(6, 4, 3, 6),
    Covering(5, 2, 1, 3),
    Covering(3, 3, 2, 1),
    Packing(5, 3, 2, 1),
    Packing(6, 3, 2, 4),
    Packing(6, 3, 2, 2),
    Packing(7, 3, 2, 3),
    Packing(6, 4, 3, 3),
]


def name(problem):
    return puzzlesat.problems.specs.command_words(problem)


@cache
def everything(problem):
    if isinstance(problem, Covering | Packing):
        sizes = problem.players, problem.size, problem.strength, problem.blocks
        return plain_search.coverings_or_packings(*sizes, isinstance(problem, Covering))
    kind = "frame" if isinstance(problem, Frame) else "rounds" if problem.resolvable else "blocks"
    if isinstance(problem, BlockDesign):
        sizes = problem.players, problem.sizes, problem.strength, problem.index
        return plain_search.general_designs(*sizes, (), kind, problem.simple)
    return plain_search.general_designs(problem.players, problem.sizes, 2, 1, problem.holes, kind)


def class_sizes(problem, designs):
    """Orbits under the renamings that keep the holes, of which only the expected are counted."""
    swaps = [tuple(p + 1 for p in swap) for swap in problem.rules.swaps()]
    left, sizes = set(designs), []
    while left:
        orbit = [min(left)]
        seen = set(orbit)
        for design in orbit:
            for other in {plain_search.image(design, swap) for swap in swaps} - seen:
                seen.add(other)
                orbit.append(other)
        sizes.append(len(seen))
        left -= seen
    return sorted(sizes)


def in_order(designs):
    return sorted(tuple(sorted(design)) for design in designs)


def check_verbs(problem, expected, **options):
    assert in_order(listed(problem, **options)) == sorted(expected)
    assert puzzlesat.count(problem, **options).count == len(expected)
    classes = puzzlesat.classify(problem, **options)
    assert (classes.labelled, classes.complete) == (len(expected), True)
    sizes = sorted(problem.rules.renamings // c.automorphisms for c in classes.classes)
    assert sizes == class_sizes(problem, expected)
    answer = puzzlesat.solve(problem, **{"symmetry": "none", **options})
    assert answer.status == ("sat" if expected else "unsat")
    assert not expected or tuple(sorted(content(answer.solution))) in expected
    check_every_level(problem, expected, **options)


@pytest.mark.sweep
@pytest.mark.parametrize("problem", PROBLEMS, ids=name)
def test_every_verb_has_the_solutions_of_plain_search(problem):
    expected = everything(problem)
    check_verbs(problem, expected)
    assert puzzlesat.solve(problem).status == ("sat" if expected else "unsat")
    assert sorted(map(content, all_designs(problem.rules, Effort(1e9)))) == sorted(expected)
    for encoding in {None, "blocks"}:
        formula = puzzlesat.encode(problem, breaking="order", encoding=encoding)
        assert sorted(projected_models(formula)) == sorted(expected)
        thinned = projected_models(puzzlesat.encode(problem, encoding=encoding))
        assert class_sizes(problem, thinned) == class_sizes(problem, expected)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Covering, Packing])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_size_of_a_few_blocks(kind, players):
    swap = (2, 1, *range(3, players + 1))
    for strength, size in combinations_with_replacement(range(1, players + 1), 2):
        for blocks in (1, 2, 3):
            expected = everything(problem := kind(players, size, strength, blocks))
            check_verbs(problem, expected)
            check_verbs(problem, plain_search.invariant(expected, [swap]), symmetry="(1 2)")


def drawn(seed):
    """Mostly a group that some solution has, and sometimes any group at all."""
    chance, problem = random.Random(seed), PROBLEMS[seed % len(PROBLEMS)]
    players = range(1, problem.players + 1)
    design = chance.choice(sorted(everything(problem)) or [()])
    generators = DesignGraph(problem.rules.form(design), players).automorphism_generators()
    if not generators or chance.random() < 0.2:
        return problem, design, [tuple(chance.sample(players, len(players)))], chance
    elements = chance.choices(elements_of(generators, 10**6)[1:], k=chance.choice([1, 1, 2]))
    return problem, design, [tuple(p + 1 for p in element) for element in elements], chance


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(examples(quick=40)))
def test_a_random_group_filters_plain_search(seed):
    problem, _, group, chance = drawn(seed)
    expected = plain_search.invariant(everything(problem), group)
    options = {"symmetry": notation(*group), "encoding": chance.choice([None, "blocks"])}
    check_verbs(problem, expected, **options)
    formula = puzzlesat.encode(problem, breaking="order", **options)
    assert sorted(projected_models(formula)) == sorted(expected)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(1001, 1001 + examples(quick=40)))
def test_what_is_given_filters_plain_search(seed):
    problem, design, group, chance = drawn(seed)
    design = design or (((1, 3, 5), (2, 4, 6)),)
    is_flattened = problem.rules.form is Schedule and chance.random() < 0.4

    def parts(design):
        return list(chain.from_iterable(design) if is_flattened else design)

    kept = chance.sample(parts(design), min(len(design), chance.randint(1, 2)))
    expected = {d for d in everything(problem) if Counter(kept) <= Counter(parts(d))}
    options = {"given": (BlockSystem if is_flattened else problem.rules.form)(tuple(kept))}
    if chance.random() < 0.4:
        options["symmetry"], expected = notation(*group), plain_search.invariant(expected, group)
    check_verbs(problem, expected, **options)


@pytest.mark.parametrize("problem", [p for p in PROBLEMS if p.players < 8], ids=name)
def test_both_verifiers_accept_just_the_solutions(problem):
    chance, expected, form = random.Random(0), everything(problem), problem.rules.form

    def damaged(nested):
        parts, place = list(nested), chance.randrange(len(nested))
        if isinstance(parts[0], int):
            parts[place] = chance.randint(1, problem.players)
        elif (kind := chance.random()) < 0.3:
            parts[place : place + 1] = [parts[place]] * 2 if kind < 0.15 or len(parts) == 1 else []
        else:
            parts[place] = damaged(parts[place])
        return tuple(sorted(parts))

    for design in chance.choices(sorted(expected), k=40) if expected else ():
        for candidate in (design, damaged(design), damaged(damaged(design))):
            is_valid = candidate in expected
            assert is_solution(problem.rules, form(candidate)) == is_valid
            assert puzzlesat.verify(form(candidate), problem).valid == is_valid
