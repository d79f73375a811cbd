"""The DIMACS comments that change what a model counter must answer.

Sources: the format of the Model Counting Competition, and Arjun's README.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

_MOST_BITS = 250_000  # printing a longer count takes seconds, and cannot be interrupted
_MULTIPLIER = re.compile(r"(?:o\s+)?must[\s_-]+mul?tipl(?:y|ied)(?:[\s_-]+by)?[\s:=]*(.*)", re.I)
_POWER = re.compile(r"([0-9]{1,6})\s*(?:\*\*|\^)\s*([0-9]{1,9})")
_NUMBER = re.compile(r"(\+?[0-9]+(?:\.[0-9]*)?(?:e[-+]?[0-9]{1,5})?)(?:/([1-9][0-9]*))?", re.I)
_FIGURES = r"[\s:=]+[-+.]?[0-9][-+.,/*^e0-9\s]*$"  # so that no sentence is taken for one of these
_OTHER_TASKS = {
    "a weighted count": re.compile(
        rf"t\s+(p?wmc|wpmc|p?amc)\b|p\s+weights?\b|(w|weights?){_FIGURES}", re.I
    ),
    "a multiplied count": re.compile(rf"([op]\s+)?multipl(ier|y(\s+by)?){_FIGURES}", re.I),
    "a count under quantifiers": re.compile(r"p\s+(exist|forall)\b|max(\s+[0-9]+)+\s+0$", re.I),
}


@dataclass
class CountComments:
    multiplier: int = 1  # as a preprocessor leaves it, for the variables that it has removed
    obstacle: str | None = None  # why `count` must refuse the file; other verbs need not
    _has_multiplier: bool = False

    def read(self, comment: str, line: int) -> None:
        self.obstacle = self.obstacle or self._obstacle_in(comment, f"c {comment:.40}, line {line}")

    def _obstacle_in(self, comment: str, place: str) -> str | None:
        if stated := _MULTIPLIER.match(comment):
            if self._has_multiplier:
                return f"has a second multiplier ({place})"
            if (value := _whole(re.sub(r"\s+0$", "", stated[1]))) is None:
                return f"has a multiplier that is no whole number up to 2**{_MOST_BITS} ({place})"
            self.multiplier, self._has_multiplier = value, True
        for task, pattern in _OTHER_TASKS.items():
            if pattern.match(comment):
                return f"asks for {task} ({place}), which count does not give"
        return None


def _whole(text: str) -> int | None:
    if power := _POWER.fullmatch(text):
        base, exponent = int(power[1]), int(power[2])
        if (base.bit_length() - 1) * exponent > _MOST_BITS:
            return None
        value = Fraction(base) ** exponent
    elif len(text) < _MOST_BITS and (number := _NUMBER.fullmatch(text)):
        # Through Decimal, since int() refuses long numbers.
        value = Fraction(Decimal(number[1])) / Fraction(Decimal(number[2] or 1))
    else:
        return None
    return int(value) if value.denominator == 1 and value <= 1 << _MOST_BITS else None
