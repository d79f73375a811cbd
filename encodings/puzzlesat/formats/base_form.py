"""A design as generators and base blocks: writing that form, and reading it back."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.problems.solutions import Design, Player, Schedule, players_of, renamed
from puzzlesat.symmetry.action import Action, Permutation, parse_action
from puzzlesat.symmetry.base_blocks import Base, Block, base_of, developed
from puzzlesat.words import plural

VERSION = 1
_MOST_PLAYERS = 2000
_MOST_GENERATORS = 1000
_MARK = re.compile(r"^[ \t]*base blocks, format version (\S*)[ \t]*$", re.I | re.M)
_LINE = re.compile(
    r"(?P<key>players|names|generator\s+(?P<name>\w+)|base\s+(?P<kind>week|day|round|block))"
    r"(?:\s*,\s*fixed by\s+(?P<fixed>[\w\s,]+?))?\s*:\s*(?P<body>.*)",
    re.I,
)


def base_form(design: Design, symmetry: str, names: Sequence[Player] | None = None) -> str:
    """The generators of `symmetry` that keep the design, and one member of each of their orbits."""
    used = set(players_of(design))
    everyone = names or range(1, max(map(int, used)) + 1)
    on_players = re.sub(r"\(r[^)]*\)", "", symmetry)
    degree = max([len(everyone), *map(int, re.findall("[0-9]+", on_players))])
    generators = () if symmetry == "none" else parse_action(on_players, degree, None).players
    # A packing may leave players out. Then the others keep their numbers as names.
    new = {old: n for n, old in enumerate(p for p, name in enumerate(everyone) if name in used)}
    names, players = (
        [everyone[p] for p in new] if names or len(new) < len(everyone) else None,
        len(new),
    )
    design = renamed(design, {everyone[old]: n + 1 for old, n in new.items()}.__getitem__)
    kept = (g for g in generators if all(g[p] in new for p in new))
    base = base_of(design, [tuple(new[g[p]] for p in new) for g in kept])
    labels = {g: f"g{n}" for n, g in enumerate(dict.fromkeys(_every_generator(base)), 1)}

    def line(kind: str, part: Base, blocks: Sequence[Block]) -> str:
        fixed = f", fixed by {' '.join(map(labels.__getitem__, part.generators))}"
        groups = " | ".join(" ".join(map(str, block)) for block in blocks)
        return f"Base {kind}{fixed if part.generators else ''}: {groups}".rstrip()

    lines = [f"Base blocks, format version {VERSION}", f"Players: {players}"]
    if names:
        lines.append(f"Names: {json.dumps(names, ensure_ascii=False)}")
    lines += [f"Generator {label}: {Action((g,))}" for g, label in labels.items()]
    for part in base.parts:
        if not isinstance(part, Base):
            lines.append(f"Base block: {' '.join(map(str, part))}")
        elif isinstance(design, Schedule):
            lines.append(line("round", part, part.blocks))
        else:
            days = (day for day in part.parts if isinstance(day, Base))
            lines += [line("week", part, ()), *("  " + line("day", d, d.blocks) for d in days)]
    return "".join(f"{text}\n" for text in lines)


def is_base_form(text: str) -> bool:
    return bool(_MARK.search(text))


def read_base_form(text: str) -> tuple[Design, str]:
    """The developed design, and words for what it came from. Every line must be understood."""
    reader = _Reader()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            reader.take(line.strip())
        except InputError as error:
            raise type(error)(f"line {number}: {error}") from None
    return reader.finish()


@dataclass
class _Reader:
    is_begun: bool = False
    players: int = 0
    names: list[Player] = field(default_factory=list)
    generators: dict[str, Permutation] = field(default_factory=dict)
    kind: str = ""  # of the outermost parts
    parts: list[Base | Block] = field(default_factory=list)

    def take(self, line: str) -> None:
        if not line or line.startswith("#"):
            return
        if (mark := _MARK.match(line)) and not self.is_begun:
            if mark[1] != str(VERSION):
                raise InputError(f"this release cannot read base blocks of version {mark[1]:.20}")
            self.is_begun = True
            return
        match = _LINE.fullmatch(line)
        if not match or (match["fixed"] and (match["kind"] or "block").lower() == "block"):
            raise InputError(f"{line[:40]!r} is no line of base blocks; a comment starts with #")
        key, body = match["key"].lower(), match["body"]
        if key == "players":
            self._take_players(body)
        elif not self.players:
            raise InputError("the number of players must come first, as in 'Players: 15'")
        elif key == "names":
            self._take_names(body)
        elif match["name"]:
            self._take_generator(match["name"], body)
        else:
            self._take_part(match["kind"].lower(), self._named(match["fixed"] or ""), body)

    def finish(self) -> tuple[Design, str]:
        if not self.parts or any(isinstance(p, Base) and not p.parts for p in self.parts):
            raise InputError("base blocks are missing; the file may be cut short")
        base = Base(tuple(self.generators.values()), tuple(self.parts))
        design = developed(base)
        if absent := set(range(1, self.players + 1)).difference(players_of(design)):
            raise InputError(f"player {min(absent)} of the stated {self.players} is in no block")
        if self.names:
            design = renamed(design, lambda player: self.names[int(player) - 1])
        blocks, generators = len(base.blocks), len(self.generators)
        return design, f"{plural(blocks, 'base block')} under {plural(generators, 'generator')}"

    def _take_players(self, body: str) -> None:
        if self.players or not re.fullmatch("[1-9][0-9]{0,8}", body):
            raise InputError("state the number of players once, as in 'Players: 15'")
        if int(body) > _MOST_PLAYERS:
            raise TooLargeError(f"{body} players are more than the limit of {_MOST_PLAYERS:,}")
        self.players = int(body)

    def _take_names(self, body: str) -> None:
        try:
            names = json.loads(body)
        except (ValueError, RecursionError):
            names = None
        is_list = isinstance(names, list) and all(type(name) in (str, int) for name in names)
        if self.names or not is_list or not len(names) == len(set(names)) == self.players:
            raise InputError(f"the names must be one JSON list of {self.players} different names")
        self.names = names

    def _take_generator(self, name: str, body: str) -> None:
        generators = parse_action(body, self.players, None).players
        if name in self.generators or len(generators) > 1:
            raise InputError(f"{name:.20} must name one generator")
        if len(self.generators) == _MOST_GENERATORS:
            raise TooLargeError(f"there are more generators than the limit of {_MOST_GENERATORS:,}")
        self.generators[name] = generators[0]

    def _named(self, words: str) -> tuple[Permutation, ...]:
        names = dict.fromkeys(words.replace(",", " ").split())
        if unknown := [name for name in names if name not in self.generators]:
            raise InputError(f"no generator {unknown[0]:.20} is stated above")
        return tuple(self.generators[name] for name in names)

    def _take_part(self, kind: str, generators: tuple[Permutation, ...], body: str) -> None:
        outermost = "week" if kind == "day" else kind
        if kind == "day" and not self.parts:
            raise InputError("a base day needs a 'Base week:' line above it")
        if self.kind not in ("", outermost):
            raise InputError(f"a base {kind} cannot follow a base {self.kind}")
        self.kind = outermost
        if kind == "week":
            if body:
                raise InputError("the blocks of a base week go on 'Base day' lines below it")
            self.parts.append(Base(generators, ()))
            return
        blocks = tuple(map(self._block, body.split("|")))
        if kind == "block":
            self.parts += blocks
        elif kind == "round":
            self.parts.append(Base(generators, blocks))
        elif isinstance(week := self.parts[-1], Base):
            self.parts[-1] = Base(week.generators, (*week.parts, Base(generators, blocks)))

    def _block(self, cell: str) -> Block:
        words = cell.replace(",", " ").split() or [""]
        for word in words:
            if not re.fullmatch("[0-9]{1,9}", word) or not 1 <= int(word) <= self.players:
                raise InputError(f"{word[:20]!r} is no player; those are 1 to {self.players}")
        return tuple(map(int, words))


def _every_generator(base: Base) -> Iterator[Permutation]:
    yield from base.generators
    for part in base.parts:
        if isinstance(part, Base):
            yield from _every_generator(part)
