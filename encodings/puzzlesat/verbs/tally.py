"""Counts solutions by finding them, or finding one for each relabelling of a cube."""

from fractions import Fraction

from puzzlesat.errors import Interrupted
from puzzlesat.families.capabilities import Factorable, Factors
from puzzlesat.families.family import Family
from puzzlesat.files import PathLike
from puzzlesat.problems.solutions import Solution
from puzzlesat.results import Count
from puzzlesat.search.conquer import Policy
from puzzlesat.search.cost import Cost
from puzzlesat.search.settings import Settings
from puzzlesat.verbs.complete_search import CompleteSearch
from puzzlesat.words import plural


def tally(family: Family, settings: Settings, checkpoint: PathLike | None = None) -> Count:
    factors, search = Factors(0, []), CompleteSearch[Fraction](family, settings, {})
    number, total, cost = 0, Fraction(1), Cost()  # `total` is that of the part in hand

    def result() -> Count:
        count = number * int(total)
        what = family.counted(count)
        return Count(
            count=count,
            complete=search.complete,
            message=search.message(f"{what}, by {factors.method}" if factors.method else what),
            _cost=cost + search.cost,
            **family.heading,
        )

    try:
        factors = (
            family.factors(settings, checkpoint)
            if isinstance(family, Factorable)
            else Factors(1, [family])
        )
        number, cost = factors.known, factors.cost
        search.complete, search.ending = not factors.ending, factors.ending or search.ending
        for part in factors.parts:
            number, cost = number * int(total), cost + search.cost
            search = CompleteSearch[Fraction](part, settings, {"command": "count"}, checkpoint)
            total = Fraction(search.found_earlier["count"] if search.found_earlier else 0)
            for weight in search.batches(
                Policy(settings.choice, _weigh),
                lambda: {"count": str(total)},  # noqa: B023
                lambda: plural(int(total), "solution"),  # noqa: B023
            ):
                total += weight
            if not search.complete:
                break
    except TimeoutError as stop:
        search.ending = str(stop)
    except KeyboardInterrupt:
        search.ending = "interrupted"
        raise Interrupted(result()) from None
    return result()


def _weigh(solutions: list[Solution], weight: Fraction) -> Fraction:
    return len(solutions) * weight
