"""Words that all answers share."""

from decimal import Decimal

NO_BASE_BLOCKS = "--format base is for designs; only they have base blocks"
NOTHING_TO_PROVE = "no proof is written"
_ALWAYS_PRINTED_BITS = 2000  # the limit cannot be set below 640 digits


class _LongInt(int):
    def __repr__(self) -> str:
        return str(Decimal(self))

    def __format__(self, spec: str) -> str:
        try:
            return super().__format__(spec)
        except ValueError:
            return format(Decimal(self), spec.removesuffix("d"))


def printable(number: int) -> int:
    """The same number, in a form that Python prints even past its limit on digits."""
    return _LongInt(number) if number.bit_length() > _ALWAYS_PRINTED_BITS else number


def long_int(digits: str) -> int:
    """As `int`, which refuses very long numbers."""
    return int(Decimal(digits)) if digits.isascii() and digits.isdigit() else int(digits)


def plural(number: int, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{printable(number):,} {noun}{ending}"
