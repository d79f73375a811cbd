"""The rules that an earlier schedule's file states, which hold on unless a flag replaces them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from puzzlesat.formats.readers.stated import Stated
from puzzlesat.problems.events import Apart, EventRules
from puzzlesat.problems.solutions import Player, Week
from puzzlesat.verifier.places import counted, listed


@dataclass(frozen=True)
class Earlier:
    """All the rounds of a file, and what it says of them."""

    rounds: Week = ()
    stated: Stated = Stated()  # noqa: RUF009

    @property
    def hosts(self) -> list[Player]:
        """As they are shown, so that a change by hand counts."""
        later = self.rounds[self.stated.played :]
        return list(dict.fromkeys(g[0] for r in later[:1] for g in r[: self.stated.hosts]))


def carried_over(
    rules: EventRules,
    earlier: Earlier,
    options: Mapping[str, Any],
    spelt: Callable[[Player], Player],
) -> EventRules:
    """With remarks on what was kept and what could not be. `spelt` gives the roster's spelling."""
    stated, present = earlier.stated, set(rules.roster)
    kept, lost = [], []

    def staying(players: Iterable[Player]) -> tuple[Player, ...]:
        return tuple(filter(present.__contains__, dict.fromkeys(map(spelt, players))))

    if options.get("hosts") is None and not rules.event.rotate_hosts:
        hosts = staying(earlier.hosts)
        if stated.rotate_hosts:
            rules = replace(rules, event=replace(rules.event, rotate_hosts=True))
            kept.append("hosting in turn")
        elif hosts:
            rules = replace(rules, hosts=hosts)
            kept.append(f"the host{'s' * (len(hosts) > 1)} {listed(hosts)}")
        if gone := [host for host in earlier.hosts if spelt(host) not in present]:
            lost.append(
                f"{listed(gone)} as host, being off the roster; --hosts names the hosts anew"
            )
        if stated.hosts and not earlier.hosts:
            lost.append("the hosts, since no round that was planned shows them; give --hosts")
    if options.get("apart") is None:
        lines = [Apart(n, staying(players)) for n, players in enumerate(stated.apart or (), 1)]
        rules = replace(rules, apart=tuple(line for line in lines if len(line.players) > 1))
        if rules.apart:
            kept.append(f"{counted(len(rules.apart), 'line')} of --apart")
        if idle := len(lines) - len(rules.apart):
            lost.append(f"{counted(idle, 'line')} of --apart whose players are off the roster")
        if stated.apart is None:
            lost.append("any pairs kept apart, which a handout of format 1 does not record")
    notes = [f"kept from --given: {'; '.join(kept)}"] if kept else []
    notes += [f"not kept from --given: {what}" for what in lost]
    return replace(rules, words=stated.words, kept=tuple(notes))
