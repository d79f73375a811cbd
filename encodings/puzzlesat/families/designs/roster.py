"""The user's names for the players 1..v, and the given part of a design in those numbers."""

import os
from collections.abc import Sequence
from functools import partial

from puzzlesat.errors import HeadcountError, InputError
from puzzlesat.files import PathLike
from puzzlesat.options import Options
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Player,
    groups_of,
    map_rounds,
    players_of,
    renamed,
    sorted_round,
)
from puzzlesat.verifier.partial import misfit

Names = tuple[Player, ...] | None


def name_of(names: Names, player: Player) -> Player:
    return names[int(player) - 1] if names else player


def names_and_given(problem: DesignProblem, options: Options) -> tuple[Names, Design | None]:
    roster, given = options.get("names"), options.get("given")
    for key in ("layout", "fields", "lines", "pattern") if given is None else ():
        if options.get(key):
            raise InputError(f"--{key} says how to read --given, which is missing")
    column = options.get("name_column")
    if column is not None and not isinstance(roster, str | os.PathLike):
        raise InputError("--name-column says how to read a file of --names, which is missing")
    listed = None if roster is None else read_names(roster, problem.players, column)
    if isinstance(given, str | os.PathLike):
        from puzzlesat.formats.readers import Manner, read_design

        given = read_design(given, manner=Manner.of(options), problem=problem, roster=listed or ())
    if given is None or not groups_of(given):
        return listed, None
    names, numbers = _numbering(players_of(given), listed, problem)
    given = map_rounds(renamed(given, numbers.__getitem__), sorted_round)
    if problem.rules.form is BlockSystem:
        given = BlockSystem(tuple(groups_of(given)))
    if fault := misfit(problem, given, partial(name_of, names)):
        raise InputError(fault)
    return names, given


def read_names(
    names: PathLike | Sequence[str], players: int, column: str | int | None = None
) -> tuple[str, ...]:
    if isinstance(names, str | os.PathLike):
        from puzzlesat.formats.readers import read_roster

        return tuple(read_roster(names, players, None if column is None else str(column)))
    from puzzlesat.formats.readers.names import unprintable_in

    names = list(names)
    if len(names) != players:
        raise HeadcountError(f"there are {len(names)} names for {players} players")
    for name in names:
        if not isinstance(name, str):
            raise InputError(f"a name must be text, not {name!r}")
        if not name.strip() or unprintable_in(name) or names.count(name) > 1:
            raise InputError(f"the name {name!r} is empty, unprintable or repeated")
    return tuple(names)


def _numbering(
    labels: list[Player], roster: Names, problem: DesignProblem
) -> tuple[Names, dict[Player, Player]]:
    """The roster, which a given file may supply itself, and the number of each of its labels."""
    numbers = range(1, problem.players + 1)
    place = {str(name): number for number, name in enumerate(roster or (), 1)}
    if all(str(label) in place for label in labels):
        return roster, {label: place[str(label)] for label in labels}
    if all(label in numbers for label in labels):
        return roster, {label: label for label in labels}
    if all(label in range(problem.players) for label in labels):
        return roster or tuple(range(problem.players)), {label: int(label) + 1 for label in labels}
    if roster:
        stranger = next(label for label in labels if str(label) not in place)
        raise InputError(f"--given has the player {stranger}, who is not in --names")
    if len(labels) != problem.players:
        hint = "; list them all with --names" if len(labels) < problem.players else ""
        raise InputError(
            f"--given has {len(labels)} players, but {problem} has {problem.players}{hint}"
        )
    own = tuple(sorted(labels, key=lambda label: (isinstance(label, str), label)))
    return own, dict(zip(own, numbers, strict=True))
