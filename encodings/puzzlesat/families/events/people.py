"""An event's roster, given rounds, hosts and players to keep apart, from files or from values."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from puzzlesat.errors import InputError
from puzzlesat.families.events.carried_over import Earlier, carried_over
from puzzlesat.files import display_name
from puzzlesat.formats.readers import Manner, read_design, read_roster
from puzzlesat.formats.readers.documents import Document
from puzzlesat.formats.readers.mentions import Directory, read_mentions
from puzzlesat.formats.readers.names import unprintable_in
from puzzlesat.formats.readers.stated import Stated
from puzzlesat.problems.events import Apart, Event, EventRules
from puzzlesat.problems.solutions import Design, LargeSet, Player, Week, weeks_of
from puzzlesat.verifier.places import counted

Roster = tuple[Player, ...]


def event_rules(
    event: Event,
    options: Mapping[str, Any],
    seen: Sequence[Player] = (),
    own: Earlier | None = None,
) -> EventRules:
    """`seen` are the players of a schedule's later rounds, for want of a roster.

    Rules that the options leave open are those of that schedule's `own` file, or else of --given.
    """
    names = listed_names(event, options)
    given, earlier = given_rounds(options, names)
    roster = names or _unnamed_roster(event, _players(given), tuple(dict.fromkeys(seen)))
    event = replace(event, players=len(roster))
    given = _in_roster_names(given, roster)
    if event.rounds and event.rounds < len(given):
        raise InputError(
            f"--given has {counted(len(given), 'round')}, and --rounds {event.rounds} counts "
            "those too; --played N keeps only the first N"
        )
    directory, present = Directory([*roster, *_players(given)]), set(roster)
    lines = _mentions("--apart", options.get("apart"), directory)
    for number, players in lines:
        if len(set(players)) < max(2, len(players)):
            raise InputError(f"line {number} of --apart needs two or more names, each once")
    apart = [Apart(n, tuple(filter(present.__contains__, players))) for n, players in lines]
    hosts = _hosts(_mentions("--hosts", options.get("hosts"), directory), roster)
    rules = EventRules(event, roster, tuple(a for a in apart if len(a.players) > 1), hosts, given)
    earlier = own or earlier
    return carried_over(rules, earlier, options, _spelling(earlier.rounds, roster))


def listed_names(event: Event, options: Mapping[str, Any]) -> Roster:
    names, column = options.get("names"), options.get("name_column")
    if isinstance(names, str | os.PathLike):
        return tuple(read_roster(names, event.players, None if column is None else str(column)))
    if column is not None:
        raise InputError("--name-column says how to read a file of --names, which is missing")
    if names is None:
        return ()
    roster, known = tuple(names), set[str]()
    for name in roster:
        if type(name) is not int and not isinstance(name, str):
            raise InputError(f"a name must be text, not {name!r}")
        if not (text := str(name)).strip() or unprintable_in(text) or text in known:
            raise InputError(f"the name {name!r} is empty, unprintable or repeated")
        known.add(text)
    if not roster or len(roster) != (event.players or len(roster)):
        raise InputError(f"there are {len(roster)} names for {event}")
    return roster


def given_rounds(options: Mapping[str, Any], names: Roster) -> tuple[Week, Earlier]:
    """Those to keep, and all that their file holds."""
    given, played = options.get("given"), options.get("played")
    if given is None:
        for key in (key for key in ("played", *Manner._fields) if options.get(key)):
            raise InputError(f"--{key} speaks of --given, which is missing")
        return (), Earlier()
    stated = Stated()
    if isinstance(given, str | os.PathLike):
        document, manner = Document(given, options.get("lines")), Manner.of(options)
        given = read_design(document, manner=manner, roster=list(map(str, names)), is_uneven=True)
        stated = document.stated_rules
    if not isinstance(given, Design) or isinstance(given, LargeSet):
        raise InputError("--given must hold rounds of groups, and no weeks of them")
    [rounds] = weeks_of(given)
    if played and played > len(rounds):
        raise InputError(f"--played is {played}, but --given has {counted(len(rounds), 'round')}")
    rounds = tuple(tuple(map(tuple, groups)) for groups in rounds)
    return rounds[:played], Earlier(rounds, stated)


def _players(rounds: Week) -> Roster:
    return tuple(dict.fromkeys(chain.from_iterable(chain.from_iterable(rounds))))


def _unnamed_roster(event: Event, played: Roster, seen: Roster) -> Roster:
    """Numbers; or the names in the rounds at hand, if they are those of all the players."""
    count = event.players or len(seen or played)
    if not count:
        raise InputError("event needs its players: a number, as in event:14, or --names FILE")
    if all(isinstance(player, int) for player in (*played, *seen)):
        first = 0 if 0 in (*played, *seen) else 1
        numbers = tuple(range(first, first + count))
        if event.players and set(seen) <= set(numbers):
            return numbers
    if seen:  # whoever is in no round at all can only have sat out
        unseen = (f"unseen player {number}" for number in range(1, count + 1))
        return tuple(dict.fromkeys(chain(seen, played, unseen)))[:count]
    if len(played) != count:
        raise InputError(
            f"--given has {len(played)} players, but {event} has {count}; "
            "list those who go on with --names"
        )
    return played


def _in_roster_names(given: Week, roster: Roster) -> Week:
    """Those who have left keep their labels."""
    rounds = in_roster_names(given, roster)
    if rounds and not set(roster) & set(_players(rounds)):
        raise InputError("none of the players of --given is on the roster")
    for number, groups in enumerate(rounds, 1):
        seated = list(chain.from_iterable(groups))
        if len(set(seated)) < len(seated):
            doubled = next(player for player in seated if seated.count(player) > 1)
            raise InputError(f"--given has {doubled} twice in round {number}")
    return rounds


def in_roster_names(rounds: Week, roster: Roster) -> Week:
    spelt = _spelling(rounds, roster)
    return tuple(tuple(tuple(map(spelt, group)) for group in groups) for groups in rounds)


def _spelling(rounds: Week, roster: Roster) -> Callable[[Player], Player]:
    """Each label as the roster spells it. Numbers may stand for places on a roster of names."""
    directory, labels = Directory(roster), _players(rounds)
    known = {label: name for label in labels if (name := directory.find(label)) is not None}
    if not known and all(label in range(1, len(roster) + 1) for label in labels):
        known = {label: roster[int(label) - 1] for label in labels}

    def spelt(label: Player) -> Player:
        found = known.get(label, directory.find(label))  # one who sits out is in no round
        return label if found is None else found

    return spelt


def _mentions(flag: str, value: Any, directory: Directory) -> list[tuple[int, list[Player]]]:
    if value is None:
        return []
    if isinstance(value, str | os.PathLike):
        try:
            return read_mentions(value, directory)
        except InputError as error:
            name = display_name(value)
            raise type(error)(str(error) if name in str(error) else f"{name}: {error}") from None
    lines = []
    for number, line in enumerate(value, 1):
        labels = line if isinstance(line, Iterable) and not isinstance(line, str) else [line]
        lines.append((number, [directory.require(label, flag) for label in labels]))
    return lines


def _hosts(lines: Sequence[tuple[int, list[Player]]], roster: Roster) -> Roster:
    hosts = [player for _, players in lines for player in players]
    if len(lines) > 1 and (crowded := [n for n, players in lines if len(players) > 1]):
        raise InputError(
            f"line {crowded[0]} of --hosts has several names, but a group has one host"
        )
    for host in hosts:
        if hosts.count(host) > 1:
            raise InputError(f"--hosts names {host} twice")
        if host not in roster:
            raise InputError(f"the host {host} is no longer on the roster")
    return tuple(hosts)
