import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plain_search
import puzzlesat
from puzzlesat import BlockSystem, Golfers, LargeSet, Schedule
from puzzlesat.cnf.cardinality import AMO_ENCODINGS, CARD_ENCODINGS
from puzzlesat.search import conquer, cubes
from puzzlesat.search.pysat_solver import SOLVERS
from support import SCHEDULE_ENCODINGS, examples, listed, notation, projected_models

slow = pytest.mark.slow
SMALL = [(1, 3, 1), (2, 2, 2), (2, 2, 3), (2, 3, 1), (2, 3, 2), (3, 2, 2), (3, 2, 5), (3, 3, 4)]


@st.composite
def generators(draw, players):
    """Elements of small order, which fix more designs than random permutations do."""

    def element():
        length, points = (
            draw(st.integers(2, min(players, 5))),
            draw(st.permutations(range(players))),
        )
        images = list(range(1, players + 1))
        for start in range(0, draw(st.integers(1, players // length)) * length, length):
            for i in range(length):
                images[points[start + i]] = points[start + (i + 1) % length] + 1
        return tuple(images)

    return [element() for _ in range(draw(st.sampled_from([1, 1, 2])))]


@pytest.mark.parametrize("sizes", SMALL)
@pytest.mark.parametrize("encoding", SCHEDULE_ENCODINGS)
def test_every_encoding_has_exactly_the_schedules_of_plain_search(sizes, encoding):
    expected = plain_search.schedules(*sizes)
    assert listed(Golfers(*sizes), encoding=encoding) == expected
    encoded = puzzlesat.encode(Golfers(*sizes), encoding=encoding, breaking="order")
    assert sorted(projected_models(encoded)) == sorted(expected)


@pytest.mark.parametrize(
    "sizes", [(3, 3, 2), (3, 3, 3), pytest.param((4, 2, 3), marks=slow), (4, 2, 7)]
)
def test_relabelled_first_rounds_give_each_schedule_once(sizes):
    assert listed(Golfers(*sizes)) == plain_search.schedules(*sizes)


@pytest.mark.parametrize("players", [3, 7, 8, 9])
def test_steiner_systems(players):
    expected = plain_search.steiner_systems(players)
    assert listed(f"steiner:{players}") == expected
    encoded = puzzlesat.encode(f"steiner:{players}", breaking="order")
    assert sorted(projected_models(encoded)) == sorted(expected)


@slow
@pytest.mark.parametrize("encoding", ["blocks", "meet"])
def test_large_sets(encoding):
    assert listed("sylvester:9", encoding=encoding) == plain_search.large_sets_of_nine()


@pytest.mark.parametrize(
    "generator",
    [
        (2, 3, 4, 5, 6, 7, 1, 8, 9),
        (1, 4, 3, 9, 2, 5, 6, 7, 8),
        (2, 3, 1, 5, 6, 4, 8, 9, 7),
        (2, 1, 4, 3, 6, 5, 8, 7, 9),
        (2, 3, 1, 5, 6, 4, 7, 8, 9),
    ],
)
@slow
def test_large_sets_under_a_group(generator):
    expected = plain_search.invariant(plain_search.large_sets_of_nine(), [generator])
    for encoding in ("blocks", "meet"):
        assert listed("sylvester:9", symmetry=notation(generator), encoding=encoding) == expected
    assert puzzlesat.classify("sylvester:9", symmetry=notation(generator)).labelled == len(expected)


@settings(max_examples=examples(quick=6))
@given(st.data(), st.sampled_from([(3, 2, 3), (3, 2, 5), (4, 2, 2), (3, 3, 2), (3, 3, 4)]))
def test_a_prescribed_group_keeps_exactly_the_invariant_schedules(data, sizes):
    problem = Golfers(*sizes)
    group = data.draw(generators(problem.players))
    options = {
        "symmetry": notation(*group),
        "encoding": data.draw(st.sampled_from(SCHEDULE_ENCODINGS)),
    }
    expected = plain_search.invariant(plain_search.schedules(*sizes), group)
    assert listed(problem, **options) == expected
    if len(expected) < 500:  # one plain solver is slow past that
        assert sorted(projected_models(puzzlesat.encode(problem, **options))) == sorted(expected)
    assert puzzlesat.classify(problem, **options).labelled == len(expected)
    assert (puzzlesat.solve(problem, **options).status == "sat") == bool(expected)


@pytest.mark.parametrize(
    "group",
    [
        [(2, 1, 4, 3, 6, 5, 8, 7), (3, 4, 1, 2, 7, 8, 5, 6)],
        [(2, 1, 4, 3, 6, 5, 8, 7), (3, 4, 1, 2, 7, 8, 5, 6), (5, 6, 7, 8, 1, 2, 3, 4)],
        [(2, 3, 1, 5, 6, 4, 7, 8), (4, 6, 5, 1, 3, 2, 8, 7)],
        [(2, 1, 4, 3, 6, 5, 8, 7), (1, 3, 4, 2, 5, 7, 8, 6)],
    ],
)
@pytest.mark.parametrize("rounds", [pytest.param(3, marks=slow), 7])
@pytest.mark.sweep
def test_groups_with_many_kinds_of_round_orbit(group, rounds):
    expected = plain_search.invariant(plain_search.schedules(4, 2, rounds), group)
    assert listed(Golfers(4, 2, rounds), symmetry=notation(*group)) == expected


@settings(max_examples=20)
@given(generators(9))
def test_steiner_systems_under_a_group(group):
    expected = plain_search.invariant(plain_search.steiner_systems(9), group)
    assert listed("steiner:9", symmetry=notation(*group)) == expected


@settings(max_examples=examples(quick=6))
@given(st.data(), st.sampled_from([(3, 2, 4), (4, 2, 3), (3, 3, 3)]), st.booleans())
def test_given_rounds_or_blocks_keep_exactly_the_schedules_that_hold_them(data, sizes, as_blocks):
    everything = plain_search.schedules(*sizes)
    source = data.draw(st.sampled_from(sorted(everything)))
    pool = [group for groups in source for group in groups] if as_blocks else source
    kept = tuple(data.draw(st.lists(st.sampled_from(pool), min_size=1 + as_blocks, unique=True)))
    expected = {s for s in everything if set(kept) <= {*s, *(g for groups in s for g in groups)}}
    options = {
        "given": BlockSystem(kept) if as_blocks else Schedule(kept),
        "encoding": data.draw(st.sampled_from(SCHEDULE_ENCODINGS)),
    }
    if data.draw(st.booleans()):
        group = data.draw(generators(sizes[0] * sizes[1]))[:1]
        options["symmetry"], expected = notation(*group), plain_search.invariant(expected, group)
    assert {tuple(sorted(s)) for s in listed(Golfers(*sizes), **options)} == expected
    assert puzzlesat.count(Golfers(*sizes), **options).count == len(expected)
    assert puzzlesat.classify(Golfers(*sizes), **options).labelled == len(expected)


@pytest.mark.slow
def test_given_weeks_of_a_large_set():
    everything = plain_search.large_sets_of_nine()
    weeks = min(everything)[2:4]
    assert listed("sylvester:9", given=LargeSet(weeks)) == {
        s for s in everything if set(weeks) <= set(s)
    }
    assert listed("sylvester:9", given=Schedule(weeks[0])) == {
        s for s in everything if weeks[0] in s
    }


@pytest.mark.parametrize(
    "sizes", [(4, 2, 3), (4, 2, 4), (4, 2, 7), (4, 3, 2), (4, 3, 4), (5, 2, 2)]
)
@pytest.mark.parametrize("encoding", ["meet", pytest.param("triska-musliu", marks=slow)])
@pytest.mark.sweep
def test_breaking_player_symmetry_keeps_every_class(sizes, encoding):
    from puzzlesat.symmetry.canonical import DesignGraph

    kept = listed(Golfers(*sizes), breaking="players", encoding=encoding)
    classes = puzzlesat.classify(Golfers(*sizes)).classes
    assert {DesignGraph(Schedule(s)).key() for s in kept} == {
        DesignGraph(c.solution).key() for c in classes
    }


def test_without_breaking_each_order_of_the_rounds_is_a_model():
    assert len(projected_models(puzzlesat.encode("golfers:3-2-5", breaking="none"))) == 6 * 120


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.sweep
def test_every_solver_counts_alike(solver):
    assert listed("kirkman:9", solver=solver, seed=3) == plain_search.schedules(3, 3, 4)
    assert puzzlesat.solve("golfers:4-3-5", solver=solver, symmetry="none").status == "unsat"


@pytest.mark.parametrize(
    "option", [{"amo": a} for a in AMO_ENCODINGS] + [{"card": c} for c in CARD_ENCODINGS]
)
@pytest.mark.sweep
def test_every_cardinality_encoding_counts_alike(option):
    expected = plain_search.invariant(
        plain_search.schedules(3, 3, 4), [(2, 3, 1, 5, 6, 4, 8, 9, 7)]
    )
    assert listed("kirkman:9", symmetry="cyclic:3", **option) == expected


@pytest.mark.parametrize("most_models", [pytest.param(1, marks=slow), 3, 12])
def test_splitting_cubes_loses_and_repeats_nothing(monkeypatch, most_models):
    monkeypatch.setattr(conquer, "MOST_MODELS", most_models)
    monkeypatch.setattr(cubes, "_MOST_CHILDREN", 3)
    assert listed("golfers:4-2-7", jobs=2) == plain_search.schedules(4, 2, 7)


@pytest.mark.parametrize(
    ("spec", "variables", "clauses"),
    [
        ("golfers:2-2-2", 48, 254),
        ("golfers:5-3-7", 2100, 91965),
        pytest.param("golfers:8-4-10", 12800, 1927792, marks=slow),
    ],
)
def test_triska_musliu_has_its_published_size(spec, variables, clauses):
    encoded = puzzlesat.encode(spec, encoding="triska-musliu", breaking="order")
    assert encoded.variables == variables
    assert sum(size.clauses for size in encoded.families.values()) == clauses


@pytest.mark.parametrize("encoding", SCHEDULE_ENCODINGS)
@pytest.mark.sweep
def test_the_family_that_rejects_a_schedule_is_named(encoding):
    def family(rounds, **options):
        encoded = puzzlesat.encode("kirkman:9", encoding=encoding, **options)
        return encoded.rejecting_family(Schedule(rounds))

    known = max(plain_search.schedules(3, 3, 4))
    assert family(known, breaking="order") is None
    assert family(known, breaking="players") == "names of players"
    assert "a pair meets once" in family((*known[:3], known[0]), breaking="none")
    assert family(known, symmetry="(1 2)") is not None
