"""Independent solutions, each as likely as any other."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Unpack

from puzzlesat.arguments import whole
from puzzlesat.errors import Interrupted, SearchError, TooLargeError
from puzzlesat.families.family import Family
from puzzlesat.families.registry import sampler_for
from puzzlesat.families.sampler import Drawn
from puzzlesat.formats.writers import render, render_numbered
from puzzlesat.options import SearchOptions
from puzzlesat.problems.solutions import Solution
from puzzlesat.problems.specs import ProblemLike, points_of
from puzzlesat.results import Count
from puzzlesat.search.conquer import Policy
from puzzlesat.search.cost import Cost
from puzzlesat.search.settings import Settings
from puzzlesat.search.urn import Tickets, Urn, tickets
from puzzlesat.verbs import reports
from puzzlesat.verbs.complete_search import CompleteSearch
from puzzlesat.verbs.preparation import prepare
from puzzlesat.verbs.timing import timed
from puzzlesat.words import plural, printable

_USUAL_SECONDS = 300
_MOST_DRAWS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Sample(Count):
    """`count` draws from `population` solutions. Unless `complete`, there is no draw at all."""

    solutions: tuple[Solution, ...]
    population: int | None
    seed: int

    def __iter__(self) -> Iterator[Solution]:
        return iter(self.solutions)

    def __len__(self) -> int:
        return len(self.solutions)


@timed
def sample(
    problem: ProblemLike,
    count: int = 1,
    *,
    shortest: bool = False,
    **options: Unpack[SearchOptions],
) -> Sample:
    """Exactly uniform draws, with replacement, from the solutions that `enumerate` would give.

    That takes a complete count, for which the default `timeout` is 300 seconds. Without a `seed`
    it takes a new one.
    """
    if (count := whole("--count", count, 1)) > _MOST_DRAWS:
        raise TooLargeError(f"--count is at most {_MOST_DRAWS:,}")
    if options.get("timeout") is None:
        options["timeout"] = _USUAL_SECONDS
    family, settings = prepare("sample", problem, {**options, "shortest": shortest})
    seed = secrets.randbelow(10**9) if options.get("seed") is None else settings.choice.seed
    # The seed is for the draws alone. As text, since Random takes -1 for 1.
    search = _Search(replace(settings, choice=replace(settings.choice, seed=0)), Random(str(seed)))

    def result(solutions: list[Solution], population: int | None, message: str) -> Sample:
        return Sample(
            solutions=tuple(family.present(solutions)),
            count=len(solutions),
            population=population and printable(population),
            complete=population is not None,
            seed=seed,
            message=message,
            _cost=search.cost,
            **family.heading,
        )

    try:
        sampler = sampler_for(family)(family, search.settings, search.chance, search.by_weight)
        population, solutions = sampler.draw(count)
    except TimeoutError as stop:
        reason = "a uniform sample needs the count of all solutions, which is out of reach"
        return result([], None, f"no sample: {stop}; {reason} without a longer --timeout")
    except KeyboardInterrupt:
        raise Interrupted(result([], None, "no sample: interrupted")) from None
    if not population:
        reason = f": {family.refutation.reason}" if family.refutation else ""
        return result([], 0, f"no sample: there are {family.counted(0)}{reason}")
    words = f"{plural(count, 'uniform sample')} from {family.counted(population)}; seed {seed}"
    return result(solutions, population, words)


@dataclass
class _Search:
    settings: Settings
    chance: Random
    cost: Cost = field(default_factory=Cost)

    def by_weight(self, family: Family, count: int) -> Drawn:
        search = CompleteSearch[Tickets](family, self.settings, {})
        urn, policy = Urn(count, self.chance), Policy(self.settings.choice, tickets)
        for batch in search.batches(policy, dict, lambda: plural(int(urn.total), "solution")):
            urn.add(*batch)
        self.cost += search.cost
        if not search.complete:
            raise TimeoutError(search.ending)
        if urn.total.denominator != 1:
            raise SearchError(f"the search of {family.problem} accounts for {urn.total} solutions")
        return Drawn(int(urn.total), urn.draws())


def sample_report(result: Sample, format: str) -> str:
    """As `enumerate` prints its solutions."""
    if format == "json":
        keys = ("count", "complete", "population", "seed")
        summary = reports._json(result, {key: getattr(result, key) for key in keys})
    elif result.solutions:
        summary = reports.listing_summary(result, format)
    else:
        return ""
    roster = points_of(result.problem, result._names)
    entries = (
        render_numbered(render(s, format, roster), format, n) for n, s in enumerate(result, 1)
    )
    return "".join([reports.title(result.problem, result.symmetry, format), *entries, summary])
