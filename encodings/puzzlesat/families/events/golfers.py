"""Asking the social golfers' search for a schedule with no repeat, to start from."""

from typing import NamedTuple

from puzzlesat.deadline import Deadline
from puzzlesat.errors import TooLargeError
from puzzlesat.families.events.venue import Seating, Venue
from puzzlesat.families.registry import finder_for, pose
from puzzlesat.options import Options
from puzzlesat.problems.designs import Golfers
from puzzlesat.problems.solutions import Schedule
from puzzlesat.results import Answer
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

# Shares of the time that is left: when its answer would end the search, and when it might help.
_DECISIVE, _HELPFUL = 0.85, 0.3
_MOST_SECONDS = 600


class Request(NamedTuple):
    problem: Golfers
    given: Schedule | None
    share: float
    is_relaxation: bool  # whether every schedule of the event with no new repeat solves it


def requests(venue: Venue) -> list[Request]:
    """For full groups of the largest size: first all the rounds, then as many as there can be."""
    most = Golfers(len(venue.sizes), max(venue.sizes))
    is_alike = not venue.sitting_out and min(venue.sizes) >= most.size - 1
    if not venue.rounds or not is_alike or most.round_bound < 2:
        return []
    is_full, given = most.players == venue.players, _as_golfers(venue)
    is_same = is_full and not venue.barred and (given is not None or not venue.given)
    share = _DECISIVE if is_same else _HELPFUL
    rounds = venue.rounds + len(given.rounds if given else ())
    if not venue.rules.event.rounds:
        return [
            Request(most, given, share if venue.rules.event.aim == "even" else _HELPFUL, is_full)
        ]
    fallback = [Request(most, given, _HELPFUL, is_full)]
    if rounds > most.round_bound:
        return fallback
    return [Request(Golfers(most.groups, most.size, rounds), given, share, is_full), *fallback]


def _as_golfers(venue: Venue) -> Schedule | None:
    """The given rounds, if they could begin such a schedule."""
    full = [max(venue.sizes)] * len(venue.sizes)
    if not venue.given or venue.past_score.repeats or len(venue.number) > venue.players:
        return None
    if venue.barred or any(list(map(len, tables)) != full for tables in venue.given):
        return None
    return Schedule(tuple(tuple(tuple(p + 1 for p in t) for t in r) for r in venue.given))


def search(request: Request, choice: SolverChoice, workers: Workers) -> Answer | None:
    """It has the workers to itself, for its share of the time."""
    whole, describe = workers.deadline, workers.describe
    whole.check()
    workers.abandon()
    workers.deadline = Deadline(min(request.share * max(whole.remaining, 1e-3), _MOST_SECONDS))
    options: Options = {"given": request.given} if request.given else {}
    finder = None
    try:
        family = pose(request.problem, options, "solve", workers.deadline)
        finder = None if family.refutation else finder_for(family, choice, workers)
        return finder.run() if finder else None
    except TimeoutError as stop:
        return finder.so_far(str(stop)) if finder else None
    except TooLargeError:
        return None
    finally:
        workers.abandon()
        workers.deadline, workers.describe = whole, describe


def new_rounds(request: Request, answer: Answer) -> Seating:
    if not isinstance(answer.solution, Schedule):
        return []
    rounds = answer.solution.rounds[len(request.given.rounds) if request.given else 0 :]
    return [[[int(player) - 1 for player in group] for group in groups] for groups in rounds]
