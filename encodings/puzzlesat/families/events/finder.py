"""Which search an event gets."""

from puzzlesat.families.events.family import EventFamily
from puzzlesat.families.events.fixed_rounds import EventFinder
from puzzlesat.families.events.open_rounds import FewestRounds, MostRounds
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers


def finder(family: EventFamily, choice: SolverChoice, workers: Workers) -> EventFinder:
    if family.problem.rounds:
        return EventFinder(family, choice, workers)
    return (MostRounds if family.problem.aim == "even" else FewestRounds)(family, choice, workers)
