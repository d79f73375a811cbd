"""What only saves time must change no answer."""

import random

import pytest

import plain_search
import puzzlesat
from puzzlesat import BlockSystem, Schedule
from puzzlesat.search import loading
from puzzlesat.symmetry.canonical import DesignGraph
from puzzlesat.symmetry.classes import by_class
from puzzlesat.symmetry.forms import forms
from support import listed


def renamed_copies(spec, **options):
    """Sixteen of each class."""
    chance, copies = random.Random(0), []
    problem = puzzlesat.parse_problem(spec, **options)
    for found in puzzlesat.classify(problem).classes:
        form = type(found.solution)
        nested = found.solution.blocks if form is BlockSystem else found.solution.rounds
        for _ in range(16):
            names = [p + 1 for p in problem.rules.random_renaming(chance)]
            copies.append((form(plain_search.image(nested, names)), found.automorphisms))
    return problem.players, copies


@pytest.mark.parametrize("spec", ["golfers:4-2-7", "steiner:13", "gdd:3-2^6", "golfers:4-3-4"])
def test_equal_forms_are_isomorphic_and_the_classes_are_those_of_bliss(spec):
    players, copies = renamed_copies(spec)
    designs = [design for design, _ in copies]
    keys = [DesignGraph(design).key() for design in designs]
    found = forms(designs, players)
    assert len(set(zip(found, keys, strict=True))) == len(set(found))
    for _ in range(2):  # the second time, the forms are known
        classes = by_class(designs, players, ())
        assert classes.keys() == set(keys)
        assert {members for _, members in classes.values()} == {16}
        orders = sorted(least.automorphisms for least, _ in classes.values())
        assert orders == [order for _, order in copies[::16]]


def test_copies_of_a_design_without_symmetry_have_one_form():
    players, copies = renamed_copies("gdd:3-2^6")
    assert copies[0][1] == 1
    assert len(set(forms([design for design, _ in copies], players)[:16])) == 1


@pytest.mark.parametrize("encoding", [None, "meet"])
def test_cubes_that_share_a_solver_do_not_disturb_each_other(encoding, monkeypatch):
    monkeypatch.setattr(loading, "_FEWEST_SHARED_CLAUSES", 0)
    monkeypatch.setattr(loading, "_CLAUSES_A_MODEL", 10)
    monkeypatch.setattr(loading, "_MOST_USES", 3)
    expected = plain_search.invariant(plain_search.schedules(4, 2, 7), [(2, 1, 4, 3, 6, 5, 8, 7)])
    assert listed("golfers:4-2-7", symmetry="cyclic:2", encoding=encoding) == expected
    assert puzzlesat.count("golfers:4-3-4", encoding=encoding).count == 68_191_200


def test_a_repeated_round_adds_no_automorphism():
    matching = ((1, 2), (3, 4))
    once, twice = DesignGraph(Schedule((matching,))), DesignGraph(Schedule((matching,) * 2))
    assert once.automorphism_count() == twice.automorphism_count() == 8
    assert once.key() != twice.key()
