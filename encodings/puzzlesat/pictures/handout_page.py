"""A handout as a web page that prints well. `formats/readers/handouts.py` relies on its classes."""

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from puzzlesat.families.events.wording import separator, times
from puzzlesat.formats.handouts import APART, HOSTED_BY, SITS_OUT
from puzzlesat.pictures.handout_content import FOR_THE_ORGANISER, Content
from puzzlesat.pictures.lettering import FONTS, printable, width_of
from puzzlesat.problems.solutions import Player

# What fits across an upright A4 or Letter page.
_MOST_IN_A_MATRIX = 30
_ROUNDS_ACROSS, _ROUNDS_ACROSS_WITH_NAMES = 10, 5
_CARD_EMS = (7, 13)
_MOST_COMPANIONS = 5
_SEATS_ON_A_PAGE = 100
_STYLE = f"""
@page {{ margin: 14mm }}
body {{ max-width: 1000px; margin: 24px auto; padding: 0 20px; color: #1c1c1c; background: #fff;
  font: 14px/1.35 {FONTS}; overflow-wrap: anywhere; print-color-adjust: exact }}
h1 {{ margin: 0 0 4px; font-size: 1.9em }}
h2 {{ margin: 1.4em 0 .3em; font-size: 1.35em; break-after: avoid }}
h3 {{ margin: 1em 0 .35em; font-size: 1.15em; break-after: avoid }}
h4 {{ margin: 0; padding: .2em .55em; font-size: .9em; background: #e9eef4 }}
p {{ margin: .2em 0; color: #444 }}
h2 + p {{ break-after: avoid }}
details {{ margin: 2em 0; color: #444 }}
footer {{ margin-top: .3em; color: #666; font-size: .8em }}
label {{ display: block; color: #444 }}
.round, .group, tr {{ break-inside: avoid }}
.round.long {{ break-inside: auto }}
.played h3::after {{ content: " (played)"; font-weight: normal }}
.groups {{ display: grid; gap: .45em;
  grid-template-columns: repeat(auto-fit, minmax(var(--card), 1fr)) }}
.group, .out {{ border: 1px solid #9aa5b1; border-radius: 3px }}
.out {{ border-style: dashed }}
.out h4 {{ background: none }}
ul {{ margin: 0; padding: .25em .55em; list-style: none }}
li {{ padding: .08em 0 .08em .7em; text-indent: -.7em }}
.host {{ font-weight: bold }}
.host::after {{ content: " (host)"; font-weight: normal }}
.scroll {{ margin: .5em 0 1em; overflow-x: auto }}
table {{ border-collapse: collapse }}
th, td {{ padding: .2em .45em; border: 1px solid #b8c0c9; text-align: left; vertical-align: top }}
thead th {{ background: #e9eef4; overflow-wrap: normal }}
tbody th {{ min-width: 7em; max-width: 16em; font-weight: normal }}
.itinerary, .lists {{ width: 100% }}
.lists tbody th {{ width: 16% }}
.itinerary {{ table-layout: fixed; min-width: 36em }}
.itinerary thead th:first-child {{ width: 22% }}
.itinerary thead th {{ overflow-wrap: anywhere }}
.with, .at {{ display: block; color: #444; font-size: .85em }}
.hosting {{ background: #fff1cc }}
.lists td {{ min-width: 6em; font-size: .9em }}
.matrix td, .matrix thead th {{ min-width: 1.45em; padding: .2em 0; text-align: center }}
.matrix {{ font-size: .9em }}
.self {{ background: #d5d9de }}
.never {{ color: #888 }}
.again {{ background: #ffd98a; font-weight: bold }}
@media print {{
  body {{ max-width: none; margin: 0; padding: 0 1px; font-size: 9.5pt }}
  .scroll {{ overflow: visible }}
  .lists td {{ font-size: .75em }}
  #itineraries {{ break-before: page }}
  #meetings:has(.matrix) {{ break-inside: avoid }}
  details, label, #meetings {{ display: none }}
  #meetings:has(:checked) {{ display: block }}
}}
"""


def as_page(content: Content) -> str:
    page = Element("html", lang="en")
    head = SubElement(page, "head")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    SubElement(head, "meta", name="generator", content=content.stamp)
    if content.rules.apart:
        SubElement(head, "meta", name=APART, content=content.apart)
    _add(head, "title", content.title)
    SubElement(head, "style").text = _STYLE
    body = SubElement(page, "body")
    _add(body, "h1", content.title).set("dir", "auto")
    _rounds(SubElement(body, "section", id="rounds"), content)
    _itineraries(SubElement(body, "section", id="itineraries"), content)
    meetings = SubElement(body, "section", id="meetings")
    _add(meetings, "h2", "Who meets whom")
    box = SubElement(SubElement(meetings, "label"), "input", type="checkbox")
    box.tail = " Print this too"
    if content.prints_meetings:
        box.set("checked", "")
    (_matrix if len(content.players) <= _MOST_IN_A_MATRIX else _lists)(meetings, content)
    aside = SubElement(body, "details")
    _add(aside, "summary", FOR_THE_ORGANISER)
    for line in content.summary:
        _add(aside, "p", line)
    _add(aside, "footer", content.stamp)
    for element in page.iter():
        if element.tag in ("head", "section", "div", "li", "tr", "h1", "h2", "h3", "p", "footer"):
            element.tail = "\n"
    return f"<!DOCTYPE html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _add(parent: Element, tag: str, text: object = "", kind: str = "") -> Element:
    element = SubElement(parent, tag, {"class": kind} if kind else {})
    element.text = printable(text)
    return element


def _names(parent: Element, players: Sequence[Player]) -> None:
    """Each in a `bdi`, so that a name written from right to left moves no other."""
    names = [_add(parent, "bdi", player) for player in players]
    between = separator(players)
    for name in names[:-1]:
        name.tail = between


def _table(section: Element, kind: str, heads: Sequence[object]) -> Element:
    table = _add(_add(section, "div", kind="scroll"), "table", kind=kind)
    row = SubElement(SubElement(table, "thead"), "tr")
    for head in heads:
        _add(row, "th", head)
    return SubElement(table, "tbody")


def _row(body: Element, player: Player, label: str = "") -> Element:
    row = SubElement(body, "tr")
    _names(_add(row, "th", label), [player])
    return row


def _rounds(section: Element, content: Content) -> None:
    widths = sorted(width_of(player, 1) for player in content.players)
    usual = widths[len(widths) * 4 // 5]  # the few longest names may wrap
    section.set("style", f"--card: {min(max(usual, _CARD_EMS[0]), _CARD_EMS[1]):.0f}em")
    for r, groups in enumerate(content.rounds):
        is_played = r < len(content.rules.given)
        kinds = {
            "round": True,
            "played": is_played,
            "long": len(content.players) > _SEATS_ON_A_PAGE,
        }
        block = _add(section, "div", kind=" ".join(filter(kinds.__getitem__, kinds)))
        _add(block, "h3", content.round_name(r))
        cards = [
            ("group", f"{content.group_word} {g}", group, content.host(r, g))
            for g, group in enumerate(groups, 1)
        ]
        if resting := content.sitting_out(r):
            cards.append(("out", SITS_OUT.capitalize(), tuple(resting), None))
        grid = _add(block, "div", kind="groups")
        for kind, heading, players, host in cards:
            card = _add(grid, "div", kind=kind)
            _add(card, "h4", heading)
            names = SubElement(card, "ul")
            for player in players:
                _names(_add(names, "li", kind="host" if player == host else ""), [player])


def _itineraries(section: Element, content: Content) -> None:
    _add(section, "h2", "Itineraries")
    largest = max(len(group) for groups in content.rounds for group in groups)
    with_names = len(content.players) <= _MOST_IN_A_MATRIX and largest - 1 <= _MOST_COMPANIONS
    most = _ROUNDS_ACROSS_WITH_NAMES if with_names or content.hosts_rotate else _ROUNDS_ACROSS
    count = len(content.rounds)
    across = -(-count // -(-count // most))  # as even as the tables can be
    for first in range(0, count, across):
        rounds = range(first, min(first + across, count))
        body = _table(section, "itinerary", ["Name", *map(content.round_name, rounds)])
        for player in content.players:
            row = _row(body, player)
            for r in rounds:
                place, cell = content.place(player, r), SubElement(row, "td")
                if isinstance(place, str):
                    cell.text = place
                    continue
                _add(cell, "b" if with_names else "span", f"{content.group_word} {place}")
                host = content.host(r, place) if content.hosts_rotate else None
                if host is not None:  # the guests need to know whose door to go to
                    _names(_add(cell, "span", HOSTED_BY, "at"), [host])
                if host == player:
                    cell.set("class", "hosting")
                if with_names:
                    others = [p for p in content.rounds[r][place - 1] if p not in (player, host)]
                    _names(_add(cell, "span", kind="with"), others)


def _matrix(section: Element, content: Content) -> None:
    players = content.players
    is_numbered = all(isinstance(player, int) for player in players)
    _add(section, "p", "How often each pair is together. A column's number is that of its row.")
    numbers = players if is_numbered else range(1, len(players) + 1)
    body = _table(section, "matrix", ["", *numbers])
    for number, player in zip(numbers, players, strict=True):
        row = _row(body, player, "" if is_numbered else f"{number}. ")
        for other in players:
            count = content.times(player, other)
            if other == player:
                _add(row, "td", kind="self")
            else:
                _add(row, "td", count, {0: "never", 1: ""}.get(count, "again"))


def _lists(section: Element, content: Content) -> None:
    met: dict[Player, dict[int, list[Player]]] = {p: defaultdict(list) for p in content.players}
    for player, others in met.items():
        for other in content.players:
            if other != player:
                others[content.times(player, other)].append(other)
    counts = sorted({count for others in met.values() for count in others}, reverse=True)
    heads = [f"Meets {times(count)}" if count else "Never meets" for count in counts]
    body = _table(section, "lists", ["Name", *heads])
    for player, others in met.items():
        row, commonest = _row(body, player), max(counts, key=lambda count: len(others[count]))
        for count in counts:
            if count == commonest:
                _add(row, "td", f"the other {len(others[count]):,}")
            else:
                _names(SubElement(row, "td"), others[count])
