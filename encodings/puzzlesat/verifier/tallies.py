"""How often each item is covered, as the digits of one integer, so that adding is one step."""

from collections.abc import Hashable, Iterable


class Tallies:
    """No item may be covered more than `capacity` times. A digit's top bit is its guard."""

    def __init__(self, items: Iterable[Hashable], least: int, most: int | None, capacity: int):
        most = capacity if most is None else most
        self.width = max(least, most, capacity).bit_length() + 1
        self._shift = {item: self.width * place for place, item in enumerate(items)}
        self.bits = self.width * len(self._shift)
        ones = ((1 << self.bits) - 1) // ((1 << self.width) - 1)
        self._guards = ones << self.width - 1
        self._least, self._most = self._guards - least * ones, self._guards + most * ones

    def of(self, items: Iterable[Hashable]) -> int:
        return sum([1 << self._shift[item] for item in items])

    def unmet(self, tally: int) -> int:
        """The tally of the items that are covered too seldom."""
        return (~(tally + self._least) & self._guards) >> self.width - 1

    def fits(self, tally: int) -> bool:
        """Whether no item is covered too often."""
        return (self._most - tally) & self._guards == self._guards
