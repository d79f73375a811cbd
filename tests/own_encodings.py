"""Classes as users write them: those of the manual, and those of own_pairs.py."""

import re
from itertools import count
from pathlib import Path

_PAGE = (Path(__file__).parent.parent / "docs" / "own-encoding.md").read_text()
_BLOCKS = re.findall(r"^```python\n(# lab.py.*?)^```$", _PAGE, re.M | re.S)
LAB = "\n\n".join([Path(__file__).with_name("own_pairs.py").read_text(), *_BLOCKS])
exec(LAB)
Pairs, Table, TooLoose, TooStrict = map(globals().get, ("Pairs", "Table", "TooLoose", "TooStrict"))
Textbook, FirstRound, Overbroken = map(globals().get, ("Textbook", "FirstRound", "Overbroken"))
_numbers = count()


def subclass(base, **members):
    return type(f"Own{next(_numbers)}", (base,), {"__module__": __name__, **members})


def with_clauses(clauses, **members):
    """`Pairs`, and clauses of (wanted, a, b, round), where a round of None is any round."""

    def rules(self):
        Pairs.rules(self)
        with self.formula.family("extra"):
            for clause in clauses:
                self.formula.add([literal(self, *term) for term in clause])

    def literal(self, wanted, a, b, round):
        rounds = range(self.rounds) if round is None else [round]
        meet = self.formula.any_of(self.meets(a - 1, b - 1, r) for r in rounds)
        return meet if wanted else -meet

    return subclass(Pairs, rules=rules, **members)


def avoiding(a, b):
    return with_clauses([[(False, a, b, None)]])


def without_pours(banned):
    """`Table` without the pours (step, source, target), where a step of None is any step."""

    def pour(self, step, sources, targets):
        Table.pour(self, step, sources, targets)
        for when, source, target in banned:
            if when in (None, step):
                self.formula.add([-sources[source], -targets[target]])

    return subclass(Table, pour=pour)
