"""What holds for every verb: it overwrites none of its inputs, and it keeps to its time."""

import os
from contextlib import nullcontext
from typing import Any

import click

from puzzlesat.files import spare
from puzzlesat.search.encoding_files import file_of, users_mistake
from puzzlesat_cli.streams import logged_notes, output_deadline

_READ = ("problem", "given", "names", "apart", "hosts", "formula", "answer", "compare", "suite")
_WRITTEN = ("output", "checkpoint", "plot")


class Verb(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        _check_files(ctx.params)
        timeout = ctx.params["timeout"]
        with output_deadline(timeout, ctx.params["output"]) if timeout else nullcontext():
            try:
                with logged_notes():
                    return super().invoke(ctx)
            except (Exception, SystemExit) as error:
                raise users_mistake(error) or error from None


def _check_files(params: dict[str, Any]) -> None:
    named = (
        *map(params.get, _READ),
        *params.get("files", ()),
        file_of(params.get("encoding") or ""),
        *_solver_words(params.get("solver_command")),
    )
    paths = ["/dev/stdin" if path == "-" else path for path in named if path]
    in_use = list(filter(os.path.isfile, paths))
    for path in filter(None, map(params.get, _WRITTEN)):
        spare(in_use, path)
        in_use.append(path)


def _solver_words(command: str | None) -> tuple[str, ...]:
    if command is None:
        return ()
    from puzzlesat.search.choice import choose_solver

    return choose_solver(None, command, 0).command or ()
