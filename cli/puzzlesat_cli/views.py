"""How solve and decode show an answer: as text, as a picture, or as an event's handout."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import click

import puzzlesat
from puzzlesat.errors import InputError
from puzzlesat.results import Answer
from puzzlesat.verbs import reports
from puzzlesat_cli.options import (
    PICTURE_FORMATS,
    TEXT_FORMATS,
    combined,
    format_or_picture,
    formats_option,
    picture_option,
)

_HANDOUT_FORMATS = ("html", "xlsx")
_WORDS = ("title", "round_word", "group_word")

answer_options = combined(
    formats_option(*TEXT_FORMATS, "base", *PICTURE_FORMATS),
    picture_option,
    click.option("--title", metavar="TEXT", help="Of an event's handout, -o FILE.html or .xlsx."),
    click.option("--round-word", metavar="WORD", help="The handout's word for a round, as Day."),
    click.option("--group-word", metavar="WORD", help="The handout's word for a group, as Table."),
    click.option("--print-meetings", is_flag=True, help="The handout prints who meets whom too."),
)


@dataclass(frozen=True)
class View:
    format: str
    picture: str | None
    words: dict[str, str]
    print_meetings: bool

    @classmethod
    def taken_from(cls, options: dict[str, Any], output: str) -> Self:
        format, as_json, picture = map(options.pop, ("format", "as_json", "picture"))
        words = {key: word for key in _WORDS if (word := options.pop(key)) is not None}
        meetings = options.pop("print_meetings")
        if Path(output).suffix.lower() == ".xlsx" and not (format or as_json or picture):
            return cls("xlsx", None, words, meetings)
        return cls(format_or_picture(format, as_json, output, picture), picture, words, meetings)

    def check_before_search(self, problem: str, options: dict[str, Any]) -> None:
        if self.format == "base":
            from puzzlesat.families.registry import check_has_players

            check_has_players(problem, options)
        if self.format in (*TEXT_FORMATS, "base"):
            self._check(None)
            return
        from puzzlesat.pictures.picture import drawable

        self._check(drawable(problem, self.picture, options))

    def _check(self, problem: object) -> None:
        """Refuse what only a handout can do, unless this is one."""
        if self._is_handout(problem):
            from puzzlesat.pictures.handout import check_words

            check_words(*self.words.values())
        elif self.format == "xlsx":
            raise InputError("cannot write a .xlsx file but for an event; try .txt, .csv or .html")
        elif self.words or self.print_meetings:
            raise InputError(
                "--title, --round-word, --group-word and --print-meetings are for an event's "
                "handout, -o FILE.html or FILE.xlsx"
            )

    def show(self, answer: Answer, actions: bool = False) -> str | bytes:
        self._check(answer.problem)
        if self._is_handout(answer.problem):
            if not answer.solution:
                return ""
            return puzzlesat.handout(
                answer, format=self.format, print_meetings=self.print_meetings, **self.words
            )
        if self.format not in PICTURE_FORMATS:
            return reports.answer_report(answer, self.format, actions)
        from puzzlesat.pictures.picture import has_picture

        is_drawn = has_picture(answer, self.picture)
        return puzzlesat.picture(answer, self.picture, format=self.format) if is_drawn else ""

    def _is_handout(self, problem: object) -> bool:
        is_event = isinstance(problem, puzzlesat.Event)
        return is_event and self.format in _HANDOUT_FORMATS and not self.picture
