"""`optimal`, `lower_bound` and the formula, on tiny events with every kind of rule."""

from itertools import product
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import puzzlesat
from plain_events import Tiny, random_event
from puzzlesat import Schedule, Status
from puzzlesat.deadline import Deadline
from puzzlesat.families.events.bounds import Bounds
from puzzlesat.families.events.dealing import dealt
from puzzlesat.families.events.tabu import Prices, Tabu
from puzzlesat.families.events.venue import Score
from puzzlesat.families.registry import pose
from support import examples, projected_models

events = st.integers(0, 10**9).map(lambda seed: random_event(Random(seed)))
aims = st.sampled_from(["even", "mix"])
MOST_WORK = 1500


def affordable(event, rounds=5):
    return max(r for r in range(1, rounds + 1) if r == 1 or event.work(r) <= MOST_WORK)


def value(figures, aim):
    return figures[:2] if aim == "even" else figures[2]


def figures_of(result):
    return result.most_meetings, result.repeats, result.unmet


def frame_of(event, rounds):
    options = {key: value for key, value in event.options(rounds, "even").items() if value}
    return pose(f"event:{event.players}", options, "solve", Deadline()).recipe.venue


def later_rounds(event, answer):
    rounds = answer.solution.rounds
    assert rounds[: len(event.given)] == event.given
    later = [event.canonical(groups) for groups in rounds[len(event.given) :]]
    assert set(later) <= set(event.rounds()) and event.is_fair(later)
    assert figures_of(answer) == event.figures(later)
    return later


@settings(max_examples=examples(25))
@given(events, aims, st.integers(2, 5))
def test_solve_finds_and_proves_the_best(event, aim, most):
    rounds = affordable(event, most)
    truth = event.all_figures(rounds)
    answer = puzzlesat.solve(
        f"event:{event.players}", jobs=1, timeout=100, **event.options(rounds, aim)
    )
    if not truth:
        assert answer.status is Status.UNSAT
        return
    best = min(truth, key=lambda figures: value(figures, aim))
    assert len(later_rounds(event, answer)) == rounds
    assert answer.optimal and value(figures_of(answer), aim) == value(best, aim)
    assert answer.lower_bound == best[1 if aim == "even" else 2]


@settings(max_examples=examples(50))
@given(events, st.integers(1, 6))
def test_counting_never_claims_too_much(event, most):
    rounds = affordable(event, most)
    assume(truth := event.all_figures(rounds))
    venue = frame_of(event, rounds)
    bounds = Bounds(venue)
    for most_meetings, repeats, unmet in truth:
        assert bounds.most <= most_meetings
        assert bounds.repeats() <= bounds.repeats(most_meetings) <= repeats
        assert venue.unmet(repeats) == unmet


@settings(max_examples=examples(12))
@given(events, aims)
def test_the_number_of_rounds_is_the_best(event, aim):
    counts = range(0 if event.given else 1, affordable(event, 6) + 1)
    past = event.figures([])
    may_meet = {frozenset(pair) for r in event.rounds() for g in r for pair in product(g, g)}
    barred = {
        frozenset(pair) for line in (*event.apart, event.hosts) for pair in product(line, line)
    }
    met = {frozenset(pair) for r in event.given for g in r for pair in product(g, g)}
    pairs = {frozenset(pair) for pair in product(event.roster, repeat=2) if pair[0] != pair[1]}
    assume(event.rounds() and (aim == "even" or pairs <= may_meet | barred | met))
    place, perfect = (1, past[1]) if aim == "even" else (2, len(pairs & barred - met))
    good = [r for r in counts if any(f[place] == perfect for f in event.all_figures(r))]
    assume(good and (aim == "mix" or max(good) < counts[-1]))
    answer = puzzlesat.solve(
        f"event:{event.players}", jobs=1, timeout=100, **event.options(None, aim)
    )
    assert answer.optimal and figures_of(answer)[place] == answer.lower_bound == perfect
    rounds = len(later_rounds(event, answer))
    if aim == "mix":
        assert answer.bound - len(event.given) <= rounds == min(good)
    else:
        assert answer.bound - len(event.given) >= rounds
        assert rounds == max(good) or rounds > counts[-1]


@settings(max_examples=examples(15))
@given(events)
def test_the_hard_clauses_have_exactly_the_schedules(event):
    rounds = 2 if len(event.rounds()) < 12 else 1
    assume(truth := set(event.schedules(rounds)))
    encoded = puzzlesat.encode(
        f"event:{event.players}", breaking="order", **event.options(rounds, "mix")
    )
    found = [schedule[len(event.given) :] for schedule in projected_models(encoded)]
    assert {tuple(sorted(map(event.canonical, later))) for later in found} == truth


@settings(max_examples=examples(25))
@given(events, aims, st.sampled_from(["none", "order", "players"]))
def test_the_maxsat_optimum_is_the_best_schedule(event, aim, breaking):
    rounds = affordable(event, 3)
    assume(truth := event.all_figures(rounds))
    encoded = puzzlesat.encode(
        f"event:{event.players}", breaking=breaking, **event.options(rounds, aim)
    )
    formula = WCNF()
    formula.extend(encoded.clauses)
    for weight, clause in encoded.soft_clauses:
        formula.append(clause, weight)
    with RC2(formula) as solver:
        later = encoded.decode(solver.compute()).rounds[len(event.given) :]
        assert aim == "even" or solver.cost == event.figures(later)[2]
    assert value(event.figures(later), aim) == min(value(figures, aim) for figures in truth)


@settings(max_examples=examples(40))
@given(events, st.randoms(use_true_random=False))
def test_verify_agrees_on_any_seating(event, chance):
    loose = Tiny(event.players, event.sizes, event.exact).rounds()
    allowed, options = event.rounds(), event.options(2, "even")
    later = [chance.choice(allowed if allowed and chance.random() < 0.8 else loose) for _ in "12"]
    report = puzzlesat.verify(
        Schedule((*event.given, *later)), "event", names=event.roster, **options
    )
    hosts = [group[0] for groups in later for group in groups]
    is_hosted = not event.rotate_hosts or event.are_fair_hosts(hosts, len(later))
    is_fair = event.has_fair_byes(later) and is_hosted
    assert report.valid == ({*map(event.canonical, later)} <= {*allowed} and is_fair)
    assert figures_of(report) == event.figures(later)


@settings(max_examples=examples(40))
@given(events, st.integers(1, 5))
def test_the_tabu_search_knows_when_it_keeps_the_rules(event, rounds):
    venue, chance = frame_of(event, rounds), Random(rounds)
    search = Tabu(venue, dealt(venue, [], chance), Prices(2, 2), chance, [venue.hosts] * rounds)
    seating, keeps_rules = search.run(5000, Score(0, 0))
    later = list(map(event.canonical, venue.schedule(seating).rounds[len(event.given) :]))
    assert keeps_rules == (set(later) <= set(event.rounds()) and event.has_fair_byes(later))
    assert not event.rotate_hosts or venue.can_be_hosted(seating) == event.can_be_hosted(later)
