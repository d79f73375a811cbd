"""What the writers and the reader of handouts agree on."""

import json
import re
from collections.abc import Sequence

from puzzlesat.problems.solutions import Player

# The first had its stamp above the rounds, and no record of who is kept apart.
HANDOUT_VERSIONS = (1, 2)
SITS_OUT, ABSENT, HOSTED_BY = "sits out", "–", "host: "
ROUNDS_SHEET, ITINERARIES_SHEET = "Schedule", "Itineraries"
NAMES_HEAD, HOST_HEAD = "Names", "Host"
APART = "puzzlesat-apart"  # the name of a page's record
STAMP = re.compile(
    r"Made with puzzlesat \(handout format (?P<version>\d+)\): (?P<event>[\w:,\- ]*)"
    r"(?:; played: (?P<played>[0-9]{1,9}))?(?:; hosts: (?P<hosts>[0-9]{1,9}))?"
)


def stamp(event: str, played: int, hosts: int) -> str:
    """`event` is as it is typed on the command line. A host is the first of a group."""
    counts = [f"{key}: {count}" for key, count in (("played", played), ("hosts", hosts)) if count]
    made = f"Made with puzzlesat (handout format {HANDOUT_VERSIONS[-1]}): {event}"
    return "; ".join([made, *counts])


def apart_record(lines: Sequence[Sequence[Player]]) -> str:
    """JSON that survives a cut anywhere, and a spreadsheet's trimming and its escapes."""
    text = json.dumps(lines, separators=(",", ":"))
    return text.replace(" ", r"\u0020").replace("_", r"\u005f")
