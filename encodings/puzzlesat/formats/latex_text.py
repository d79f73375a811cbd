"""Any text as LaTeX source that stays text, and that no engine stops at.

pdfLaTeX knows a letter only in a font encoding that has it, and a file that is given to \\input
cannot load one. So such words name their encoding, and bring a substitute for where it is missing.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

# For a document of our own. lh-lcy.sty and lgrcmr.fd show that the fonts are installed too.
PREAMBLE = r"""\ifdefined\Umathchar\tracinglostchars=2 \else
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\IfFileExists{t5enc.def}{\PassOptionsToPackage{T5}{fontenc}}{}
\IfFileExists{lh-lcy.sty}{\PassOptionsToPackage{T2A}{fontenc}}{}
\IfFileExists{lgrcmr.fd}{\PassOptionsToPackage{LGR}{fontenc}}{}
\usepackage[OT1]{fontenc}\fi
"""
COMMAND = r"\puzzleword"
# \puzzleword{encoding}{word}{substitute}. LuaLaTeX and XeLaTeX need no encoding, but would drop the
# letters that their default font lacks. Any other font is the user's choice.
DEFINITIONS = r"""\providecommand\puzzleword[3]{{\ifdefined\Umathchar
  \def\lm{lmr}\edef\now{\csname f@family\endcsname}\def\word{#2}\ifx\lm\now
  \ifcsname ver@xeCJK.sty\endcsname\else\ifcsname ver@luatexja.sty\endcsname\else
  \csname @tfor\endcsname\letter:=#2\do{\iffontchar\font\expandafter`\letter\else
  \def\word{#3}\fi}\fi\fi\fi\word\else\ifcsname T@#1\endcsname
  \fontencoding{#1}\selectfont#2\else\fontencoding{T1}\selectfont#3\fi\fi}}
\providecommand\puzzleaccent[2]{\leavevmode\vbox{\offinterlineskip
  \ialign{\hfil##\hfil\cr\raisebox{-1ex}[.6ex][0pt]{#1}\cr#2\cr}}}"""


def _span(first: str, last: str, without: str = "") -> set[str]:
    return set(map(chr, range(ord(first), ord(last) + 1))) - set(without)


_PLAIN = _span(" ", "~")
_SIGNS = {sign for sign in _PLAIN if not sign.isalnum()}
_LETTERS = {
    "T1": _span("¡", "ž", "ĦħĸĿŀŉŦŧ") | set("ȘșȚț‘’‚“”„‹›–—…€"),
    "T5": _span("Ạ", "ỹ") | set("ÀÁÂÃÈÉÊÌÍÒÓÔÕÙÚÝàáâãèéêìíòóôõùúýĂăĐđĨĩŨũƠơƯư"),
    "T2A": _span("Ѐ", "џ") | set("ҐґҒғҖҗҘҙҚқҜҝҠҡҢңҤҥҪҫҮүҰұҲҳҶҷҸҹҺһӀӔӕӘәӨө"),
    "LGR": _span("Ά", "ώ", "\u0387\u038b\u038d\u03a2"),
}
_COMMANDS = {
    "\\": "textbackslash",
    "^": "textasciicircum",
    "~": "textasciitilde",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
    '"': r"UseTextSymbol{T1}\textquotedbl",  # the default encoding has only curly ones
}
_ABOVE = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c",
        "`'^~=u.\"rHv",
        strict=True,
    )
)
_BELOW = {"\u0323": "d", "\u0326": "textcommabelow", "\u0327": "c", "\u0328": "k", "\u0331": "b"}
_HOOK, _HORN = "\u0309", "\u031b"
_LOOKALIKES = {
    "Ħ": r"\rlap{\raisebox{.5ex}{\kern.1em--}}H",
    "ħ": r"\rlap{\raisebox{.6ex}{-}}h",
    "Ŧ": r"\rlap{\kern.2em\raisebox{.2ex}{-}}T",
    "ŧ": r"\rlap{-}t",
    "Ə": "Ä",  # as Azerbaijani writes it where the letter is missing
    "ə": "ä",
    "ʻ": "`",
    "ʼ": "'",
    "ʹ": "'",
    "‐": "-",
}
_BREAK = r"\allowbreak{}"
_LONGEST_PIECE = 20  # letters; a longer word may be broken
_CODE_POINT_WIDTH = 45


@lru_cache(maxsize=1 << 14)  # the solutions of one search share most of their groups
def escaped(text: str) -> str:
    return " ".join(_BREAK.join(map(_piece, _pieces(word))) for word in _words(text))


@lru_cache(maxsize=1 << 14)
def width(text: str) -> float:
    """In points at 10 pt, and rather too much than too little."""
    return sum(map(_letter_width, _letters(" ".join(_words(text)))))


def _words(text: str) -> list[str]:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", unicodedata.normalize("NFC", text)).split()


def _letters(text: str) -> list[str]:
    """Each with its accents."""
    return re.findall(r"[^\W_][\u0300-\u036f]*|.", text)


def _pieces(word: str) -> list[list[str]]:
    letters = _letters(word)
    return [letters[at : at + _LONGEST_PIECE] for at in range(0, len(letters), _LONGEST_PIECE)]


def _piece(letters: list[str]) -> str:
    """TeX's special signs stay outside the words, which are examined letter by letter."""
    return "".join(_word(list(run)) for _, run in groupby(letters, _SIGNS.__contains__))


def _word(letters: list[str]) -> str:
    if not (others := set(letters) - _PLAIN):
        return _plain("".join(letters))
    for encoding in ("T1", "T5", "T2A"):  # Greek fonts have no Latin letters
        if others <= _LETTERS[encoding]:
            return _spelled(encoding, letters)
    return "".join(
        _plain("".join(run)) if encoding is None else _spelled(encoding, list(run))
        for encoding, run in groupby(letters, _encoding_of)
    )


def _encoding_of(letter: str) -> str | None:
    if letter in _PLAIN:
        return None
    return next((name for name, letters in _LETTERS.items() if letter in letters), "none")


def _spelled(encoding: str, letters: list[str]) -> str:
    substitute = "".join(_built(letter) or _code_points(letter) for letter in letters)
    substitute = substitute.removesuffix(_BREAK)
    return rf"{COMMAND}{{{encoding}}}{{{_plain(''.join(letters))}}}{{{substitute}}}"


def _plain(text: str) -> str:
    def plain(match: re.Match[str]) -> str:
        return rf"\{_COMMANDS[match[0]]}{{}}" if match[0] in _COMMANDS else "\\" + match[0]

    text = re.sub(r'[\\^~<>|"{}$&#_%]', plain, text)
    return re.sub(r"([-!?`',])(?=[-`',])", r"\1{}", text)  # these would make ligatures


def _built(letter: str) -> str | None:
    """From the glyphs of T1, which LaTeX always has."""
    if letter in _PLAIN or letter in _LETTERS["T1"]:
        return _plain(letter)
    if letter in _LOOKALIKES:
        return _LOOKALIKES[letter]
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if not (base.isalpha() and (base in _PLAIN or base in _LETTERS["T1"])):
        return None
    if set(marks) - {*_ABOVE, *_BELOW, _HOOK, _HORN}:
        return None
    above = [mark for mark in marks if mark in _ABOVE or mark == _HOOK]
    built = {"i": r"\i{}", "j": r"\j{}"}.get(base, base) if above else base
    for mark in above:
        sign = "'" if mark == _HOOK else rf"\{_ABOVE[mark]}{{}}"
        built = rf"\puzzleaccent{{{sign}}}{{{built}}}"
    for mark in filter(_BELOW.__contains__, marks):
        built = rf"\{_BELOW[mark]}{{{built}}}"
    return built + r"\kern-.15em\raisebox{-.3ex}{'}" * (_HORN in marks)


def _code_points(letter: str) -> str:
    return "".join(rf"\mbox{{\tiny[U+{ord(part):04X}]}}{_BREAK}" for part in letter)


def _letter_width(letter: str) -> float:
    if letter in " ,.'iljtfrI":
        return 4
    if _built(letter) is None:
        return _CODE_POINT_WIDTH * len(letter)
    base = unicodedata.normalize("NFD", letter)[0]
    if base in "0123456789{}":
        return 5
    if base in "MWmw%—…" or not base.isascii():
        return 13 if base == "…" else 10.5
    return 5.6 + 1.5 * (len(letter.encode()) > 1) if base.islower() else 8.5
