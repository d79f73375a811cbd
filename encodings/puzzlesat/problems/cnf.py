"""A formula from elsewhere as a problem."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Cnf:
    """A solution is an assignment to the projection that extends to a model of the clauses."""

    name: str
    variables: int
    projection: tuple[int, ...]
    digest: str  # of the clauses; it stands in for them in comparisons and in checkpoints
    clauses: tuple[tuple[int, ...], ...] = field(compare=False, repr=False)
    multiplier: int = field(default=1, repr=False)  # for `count`, as the file's comments ask
    uncountable: str | None = None  # why they ask for what `count` cannot give

    def __str__(self) -> str:
        return self.name
