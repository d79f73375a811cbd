"""Splits a line into fields and the marks between them. One character names each kind of mark.

    R G D E   a label: of a round, of a group, a date or a time, and any other
    v s       "versus", and a score          B b   "Bye:" before players, "sits out" after them
    r         a remark                       1-4   so many spaces, or more

Punctuation stands for itself and its like. A mark's key starts with its kind.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from puzzlesat.formats.readers.labels import PLACE_KINDS, WORD, counts_up, numbered
from puzzlesat.formats.readers.syntax.cells import BREAK
from puzzlesat.formats.readers.vocabulary import AND, DATE, KINDS, POINT, TIME, VERSUS, WEEKDAYS

_BYE = f"(?i:{'|'.join(word for word, kind in KINDS.items() if kind == 'bye')})"
_SIDE = "guest|away|visitor|black|opponent|gast|gäste"
_OUT = (
    r"(?:sits?|(?:is )?sitting) out|rests?|is (?:idle|resting|off)|(?:has|have|gets?) (?:a|the) bye"
)
_POINTS = r"(?:\d{1,3}(?:\.5|½)?|½|1/2)"
_ENUMERATOR = (
    r"#?\d{1,9}(?:[.)]|\ufe0f?\u20e3|\.\d(?=  )| =|:(?! *\d+[\s,;|]+\d+ *:))(?!\S)"
    r"|(?:\[\[\d+\]\])+$|[(\[](?:\d+|[ x])[)\]](?= +[^\s\[(])|(?:[IVX]+|[a-zA-Z])[.)](?= +[^\s&/-])"
)
MARKS = {
    "r": r"(?<!\S)(?:(?:<-+|←|<=|#|//|%|--) +[^\W\d].*|[✓✔✗✘†]$"
    r"|(?:[-–] )?(?i:postponed|cancell?ed|abandoned|to be confirmed)$)",
    "B": rf"\(?(?<!\w)(?:{_BYE}|(?i:byes|{_OUT}|off|out))(?: teams?)? *:",
    "b": rf"(?<= )(?:{_OUT}|(?:has|gets|takes) the \w+ off|\({_BYE}\))"
    r"(?: this \w+)?(?!\w)[.)]?",
    "b bare": rf"(?<=[^\W\d] ){_BYE}(?<!Rest)(?= *(?:$|[,;|)]))\)?",
    # "Leeds v Hull: 2-1" and "Leeds 2: 1 Hull" have no title.
    "E title": rf"^(?![^:=]* (?:{VERSUS}|-) |[^:]+ \d+: \d+ +[^\W\d]{{2}})"
    r"[^\W\d](?:[^|;{(:\t]{0,60}(?<! ):(?= .{20})|[^|;,{:=\t]{0,60}(?:(?<! ):| ?:?=))"
    r"(?![^\s(\[{])",
    ", side": rf"(?<=\w)[,;]? +(?i:{_SIDE})s?:(?= )",  # as in "Host: Ann; guests: Bo, Cy"
    "v": rf"(?<!\S)(?:{VERSUS}|×)(?!\S)|(?<=\d)vs?(?=\d)|(?<=\w,)vs?(?=,\w)"
    r"|(?<=[\w ])[对対](?=[\w ])",
    "-": r"(?<= )(?:[-–—x@~→↔⇄⚔]\ufe0f?|at|<?[-=]*>)(?!\S)|[._]{4,}",
    "|": rf"[|{BREAK}]|(?<= )[•·](?= )",
    "\t": r"\t",
    ";": ";",
    ":": r"(?<!\d):|:(?!\d)|=",
}
BRACKETS = {"(": r"[(\[{⟨]|<(?=\w[^<>/]*[, ][^<>]*>)", ")": r"[)\]}⟩]|(?<=\w)>"}
REMARKS = {
    "b bracket": rf"(?<= ){_BYE}\)",
    "r bracket": rf"(?<!^)(?:\((?![^()]*(?:{_BYE}|{_OUT}))[^()]*\)|\[[^\[\]]*\]|\)$)",
    "| bracket": r"(?<= )\(",
}
# Where the players are numbers, 2-1, 3/4 and 10:12 are games.
BESIDE_NAMES = {
    "D time": rf"(?:\bat )?{TIME}|(?<![\w/])\d\d?/\d\d?(?:/\d\d)?(?![\w/])",
    "s": rf"(?<![^\s,;|])(?:{_POINTS} ?[-–:x] ?{_POINTS}|P-P|-:-)(?![^\s,;|])",
}
BESIDE_NUMBERS = {"r figure": r"(?<=\d)[ ,]+[^\W\d]+ ?[:=] ?[\d.]+$|\b[^\W\d]+=[\d.]+\b(?! *\d)"}
# These may also be parts of names.
DOUBTFUL = {
    ",": r"[,،、・]",
    "&": rf"(?<= ){AND}(?= )|&|(?<=[\w ])\+(?= |(?<! \+)\w)",
    "/": "/",
    "- early": r"(?<=[\w.])[-–—](?=[^\W\d])",
    "- mention": " (?=@)",
    "2": " {2,}",
    "1": "[ \xa0]+",
    "- tight": r"(?<=[\w ∞])[-–—:]|(?<=\d)x(?=\d)",
}


class Lexer:
    """Earlier marks come first. Those that the sample lacks are left out, for speed."""

    def __init__(self, marks: Mapping[str, str], sample: str) -> None:
        used = {key: mark for key, mark in marks.items() if re.search(mark, sample, re.M)}
        spaces = either([used.pop(key) for key in "21" if key in used])
        self._kinds = [key[0] for key in used]
        self._kind_of: dict[str, str] = {}
        named = either([f"({mark})" for mark in used.values()])
        self._named = re.compile(f"(?:(?<! ) ++)?{named} *|{spaces}")
        self.split = re.compile(f"((?:(?<! ) ++)?{either([*used.values()])} *|{spaces})").split

    def kinds(self, marks: Sequence[str], line: str) -> str:
        try:
            return "".join(map(self._kind_of.__getitem__, marks))
        except KeyError:
            for found in self._named.finditer(line):
                at, width = found.lastindex, str(min(len(found[0]), 4))
                self._kind_of[found[0]] = self._kinds[at - 1] if at else width
            return self.kinds(marks, line)


def either(patterns: Sequence[str]) -> str:
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def label_marks(text: str) -> dict[str, str]:
    """The patterns of this text's labels. Its own words for rounds are known by their counting."""
    leading, words = defaultdict(list), defaultdict(list)
    for found in re.finditer(rf"(?m)^(?:({WORD})[ _#-]?\d+(?![^\s:,;])|\d+\.? ?({WORD})$)", text):
        leading[found[1] or found[2]].append(found[0])
    for word in sorted(
        {*re.findall(WORD, re.sub("第[一二三四五六七八九十]+", " ", text)), *leading}
    ):
        if (kind := KINDS.get(word.casefold())) in PLACE_KINDS:
            bare = len(re.findall(rf"[a-z] {word}(?: *$| *[,;|(\t]| vs?\b)", text, re.M))
            listed = re.findall(rf"(?m)^(\d+)\. {word}(?:,| vs?\b)", text)  # "1. Court, Lee"
            is_name = bare + bool(listed) > 1 or len(listed) > len({*listed}) == 1
            words["G" if kind in ("group", "block") else "R"].append("^" * is_name + word)
        elif counts_up(labels := leading[word]):  # players such as P1 also stand within the lines
            within = re.findall(rf"\b{re.escape(word)}[ _#-]?\d", text)[len(labels) + 1 :]
            if len(word) == 1:  # so do B1 and C1, if A1 is a player
                within += re.findall(rf"\b{word}\d+[^:\w]+{re.escape(chr(ord(word) + 1))}\d", text)
            # The first point of sorted blocks also counts up: "A 1 5", "A 2 4".
            if POINT.fullmatch(word) and 2 * len(labels) <= text.count("\n"):
                within += re.findall(rf"(?m)^{word} \d+ \w", text)
            words["E"] += [] if within else [re.escape(word)]
    days = sorted(
        day for day in {*re.findall(r"(?m)(?:^On |^|\t)(\w+)", text)} if day.lower() in WEEKDAYS
    )
    days = [day for day in days if days[1:] or day.endswith("day")]  # Sun is also a name
    # The 1 of "1. FC Köln" and the A of "A. Jones" count nothing if they also stand within lines.
    inner = re.findall(r"(?:[^\s.)]|\w [a-z]+\.) +(?=(\d\. [A-Z]\w)|[A-Z]\. [A-Z])", text)
    names = sorted({re.escape(name) or r"[A-Z]\. [A-Z]" for name in inner})
    numbers = re.findall(r"(?m)^\d+(?=\. )", text)  # in a list, "2. June" is no date
    is_list = numbers == ["1"] or counts_up(numbers)
    return {
        "D": r"(?!^\d+\. \w+\b(?!,? \d{4}))" * is_list
        + rf"(?:\b[oO]n )?{DATE}(?:,? \d\d:\d\d:\d\d(?:[.,]\d+)?)?",
        "D weekday": rf"(?:^|(?<=\t))(?:On )?{either(days)}\b",
        **{kind: numbered(either(each)) for kind, each in words.items()},
        "E number": f"^(?!{either(names)})(?:{_ENUMERATOR})",
    }
