"""The verdict on anyone's schedule for an event, with the figures that `solve` gives."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain

from puzzlesat.errors import InputError
from puzzlesat.families.checking import Questions, as_read, damage
from puzzlesat.families.events import wording
from puzzlesat.families.events.carried_over import Earlier
from puzzlesat.families.events.incumbent import Incumbent
from puzzlesat.families.events.people import (
    event_rules,
    given_rounds,
    in_roster_names,
    listed_names,
)
from puzzlesat.families.events.venue import Venue
from puzzlesat.formats.readers.documents import Document, make_hints
from puzzlesat.formats.readers.stated import Stated
from puzzlesat.problems.events import Event, EventRules
from puzzlesat.problems.solutions import BlockSystem, Schedule, Week
from puzzlesat.report import Report
from puzzlesat.verifier.events import event_violations, figures
from puzzlesat.verifier.places import Places, counted
from puzzlesat.verifier.violation import Violation


class EventChecker:
    def __init__(self, event: Event, questions: Questions) -> None:
        if questions.automorphisms or questions.compare is not None:
            raise InputError(f"--automorphisms and --compare do not apply to {event}")
        self._event, self._questions = event, questions
        # Each file is read once, since it may be a pipe.
        self._names = listed_names(event, questions.people)
        is_given = "given" in questions.people
        self._given = given_rounds(questions.people, self._names)[0] if is_given else ()
        self._played = questions.people.get("played", 0)  # without --given, of the file itself

    def on_value(self, solution: object) -> Report:
        return self._report(solution, Places(), [], Stated())

    def on_file(self, document: Document) -> Iterator[Report]:
        has_past = self._given or self._played or document.stated_rules.played
        sizes = set(
            replace(self._event, players=len(self._names) or self._event.players).group_sizes
        )
        hints = replace(
            make_hints(self._questions.manner),
            players=None if has_past else len(self._names) or self._event.players,
            size=sizes.pop() if len(sizes) == 1 and not has_past else None,
            rounds=self._event.rounds,
            form="rounds",
            roster=list(map(str, self._names)),
            is_uneven=True,
        )
        for found in document.designs(hints):
            report = self._report(
                found.design, found.places, damage(found.disagreements), document.stated_rules
            )
            yield as_read(report, found.read_as, found.ledger)

    def _report(
        self, solution: object, places: Places, damaged: list[Violation], stated: Stated
    ) -> Report:
        if isinstance(solution, BlockSystem):  # how a single round may be read
            solution = Schedule((solution.blocks,))
        if not isinstance(solution, Schedule):
            raise InputError(f"cannot verify a {type(solution).__name__} as {self._event}")
        rules = self._rules(solution.rounds, stated)
        if len(rules.roster) != (self._event.players or len(rules.roster)):
            found = counted(len(rules.roster), "player")
            damaged.append(Violation("player-count", f"found {found}, but this is {self._event}"))
        rounds = in_roster_names(solution.rounds, rules.roster)
        violations = (*damaged, *event_violations(rounds, rules, places))
        report = Report(
            Schedule(rounds),
            violations,
            wording.setting(rules, rounds),
            notes=(wording.meetings(rules, rounds),),
            **asdict(figures(rounds, rules.roster)),
        )
        if violations or not rules.event.group_sizes:
            return report
        rules = replace(rules, event=replace(rules.event, rounds=len(rounds)))
        incumbent = Incumbent(Venue(rules, len(rounds) - len(rules.given)))
        incumbent.offer(incumbent.venue.seating(Schedule(rounds)), "")
        claim = wording.claim_on_figures(incumbent, None)
        notes = (*report.notes, claim.words) if claim.words else report.notes
        return replace(report, notes=notes, lower_bound=claim.lower_bound, optimal=claim.optimal)

    def _rules(self, rounds: Week, stated: Stated) -> EventRules:
        """Without a roster, the players are those of the rounds. Our files state other flags."""
        event, people = self._event, self._questions.people
        if not self._given and self._played > len(rounds):
            raise InputError(f"--played is {self._played}, but there are {len(rounds)} rounds")
        given = self._given or rounds[: self._played or stated.played]
        later = rounds[len(given) :]
        seen = list(dict.fromkeys(chain.from_iterable(chain.from_iterable(later or rounds))))
        if later:
            are_numbers = all(isinstance(player, int) for player in seen)
            resting = [name for r, name in stated.resting if r >= len(given)]
            seen += [int(name) if are_numbers and name.isdecimal() else name for name in resting]
        if later and not self._names and len(set(seen)) > max(sum(event.sizes or ()), 1):
            may_be_unseen = event.sizes and len(set(seen)) < (event.players or 0)
            event = event if may_be_unseen else replace(event, players=len(set(seen)))
        options = {
            "names": self._names or None,
            "apart": people.get("apart"),
            "hosts": people.get("hosts"),
        }
        options["given"] = Schedule(given) if given else None
        return event_rules(
            event, options, seen, Earlier(rounds, stated._replace(played=len(given)))
        )


CHECKER = EventChecker
