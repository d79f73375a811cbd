"""What the SAT solver is asked: whether a limit can be kept, and which rules clash."""

from dataclasses import dataclass

from puzzlesat.cnf.formula import Clause
from puzzlesat.cnf.status import Status
from puzzlesat.families.events.encoding import BYES, HOSTS, TURNS, EventRecipe, Seats, apart_family
from puzzlesat.families.events.venue import Limit, Seating, Venue
from puzzlesat.search.choice import open_solver
from puzzlesat.search.solver import SolverChoice
from puzzlesat.verifier.places import counted, listed


@dataclass(frozen=True)
class Reply:
    status: Status
    seating: Seating | None = None
    clashing: tuple[str, ...] = ()  # constraint families


def ask(recipe: EventRecipe, choice: SolverChoice, budget: int) -> Reply:
    with open_solver(choice) as solver:
        encoding = recipe.build(solver.add)
        assert isinstance(encoding, Seats)
        if (status := solver.solve(budget=budget)) is Status.SAT:
            return Reply(status, encoding.seating(set(solver.model)))
    if status is Status.UNSAT and recipe.limit == Limit():
        return Reply(status, clashing=_clashing(recipe, choice, budget))
    return Reply(status)


def _clashing(recipe: EventRecipe, choice: SolverChoice, budget: int) -> tuple[str, ...]:
    """Leave out each rule in turn, and keep it only if the others are not shown to clash."""
    venue = recipe.venue
    names = [*map(apart_family, venue.rules.apart)]
    names += [HOSTS] if venue.hosts else []
    names += [BYES] if venue.sitting_out else []
    names += [TURNS] if venue.rules.event.rotate_hosts else []
    batches: list[tuple[str, list[Clause]]] = []
    encoding = recipe.declare(lambda batch: batches.append((formula.current_family, batch)))
    formula = encoding.formula
    encoding.constrain()
    formula.flush()
    switch = dict(zip(names, formula.auxiliaries(len(names)), strict=True))
    with open_solver(choice) as solver:
        for name, clauses in batches:
            solver.add([[*c, -switch[name]] for c in clauses] if name in switch else clauses)
        for name in names[::-1]:
            others = [other for other in names if other != name]
            if name == HOSTS and BYES in names:  # the guests' shares rest on it
                continue
            if solver.solve([switch[other] for other in others], budget) is Status.UNSAT:
                names = others
    return tuple(names)


def plain_contradiction(venue: Venue) -> tuple[str, tuple[str, ...]] | None:
    """One that counting shows, where a solver would try every seating; and the options in it."""
    groups = counted(len(venue.sizes), "group")
    if len(venue.hosts) > len(venue.sizes):
        return f"--hosts has {len(venue.hosts)} hosts, but a round has only {groups}", ("hosts",)
    for apart in venue.rules.apart:
        needs = f"{apart_family(apart)} needs {len(apart.players)} groups, but a round has {groups}"
        if (spare := len(apart.players) - len(venue.sizes)) > venue.sitting_out:
            return needs, ("apart",)
        byes = sum(venue.byes[venue.number[player]][1] for player in apart.players)
        if venue.rules.event.rounds and spare * venue.rounds > byes:
            return f"{needs}, and {BYES} lets too few of them sit out", ("apart",)
    return None


def contradiction(venue: Venue, clashing: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    option_of = {HOSTS: "hosts", TURNS: "rotate_hosts"}
    options = {option_of.get(name, "apart") for name in clashing if name != BYES}
    cannot = "cannot all hold" if len(clashing) > 1 else "cannot hold"
    sizes = ",".join(map(str, venue.sizes))
    return f"{listed(clashing)} {cannot} in groups of {sizes}", tuple(sorted(options))
