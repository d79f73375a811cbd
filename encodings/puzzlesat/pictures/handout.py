"""An event's schedule for those who take part in it."""

import logging

from puzzlesat.arguments import one_of
from puzzlesat.errors import InputError
from puzzlesat.pictures.handout_content import Content
from puzzlesat.pictures.handout_page import as_page
from puzzlesat.problems.events import Words
from puzzlesat.problems.solutions import Schedule
from puzzlesat.results import Answer
from puzzlesat.verifier.places import listed

_LONGEST_WORDS = 200


def handout(
    answer: Answer,
    *,
    format: str = "html",
    title: str | None = None,
    round_word: str | None = None,
    group_word: str | None = None,
    print_meetings: bool = False,
) -> bytes:
    """An "html" or "xlsx" file of an event's rounds, itineraries and meetings.

    Words that are left out are those of the handout that was given to `solve`, if there was one.
    """
    check_words(title, round_word, group_word)
    if not isinstance(answer, Answer) or not answer._event:
        raise InputError("a handout needs the schedule that solve or decode gave for an event")
    assert isinstance(answer.solution, Schedule)
    words = _words((title, round_word, group_word), answer._event.words)
    content = Content(answer, answer._event, answer.solution.rounds, *words, bool(print_meetings))
    if one_of("format", format, ("html", "xlsx")) == "html":
        return as_page(content).encode()
    from puzzlesat.pictures.handout_workbook import as_workbook

    return as_workbook(content)


def _words(chosen: tuple[str | None, ...], earlier: Words) -> Words:
    kept = [
        f"the {key.replace('_', ' ')} {old!r}"
        for key, new, old, usual in zip(Words._fields, chosen, earlier, Words(), strict=True)
        if new is None and old != usual
    ]
    if kept:
        logging.getLogger("puzzlesat").info("kept from --given: %s", listed(kept))
    return Words(*(new or old for new, old in zip(chosen, earlier, strict=True)))


def check_words(*words: object) -> None:
    for text in words:
        if text is not None and not (
            isinstance(text, str) and 0 < len(text.strip()) <= _LONGEST_WORDS
        ):
            raise InputError(f"a handout's title and words take 1 to {_LONGEST_WORDS} characters")
