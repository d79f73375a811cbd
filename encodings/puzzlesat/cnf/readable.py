"""A formula in the names of its variables, family by family."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from puzzlesat.cnf.formula import TRUE, Clause, Formula
from puzzlesat.words import plural

_LONGEST_MEANING = 200  # those that speak of each other could grow without end


def readable_lines(
    title: str, formula: Formula, families: Mapping[str, list[Clause]], symbols: Mapping[int, str]
) -> Iterator[str]:
    word = _words(formula, symbols)
    sizes = plural(formula.variable_count, "variable"), plural(formula.clause_count, "clause")
    yield f"# {title}: {sizes[0]}, {sizes[1]}"
    for name, clauses in families.items():
        yield ""
        yield f"# {name}: {plural(len(clauses), 'clause')}"
        if sentence := formula.sentences.get(name):
            yield f"# {sentence}"
        yield from (" ∨ ".join(map(word, clause)) or "⊥" for clause in clauses)
    if formula.soft:
        yield ""
        yield f"# soft, each after its weight: {plural(len(formula.soft), 'clause')}"
        yield from (f"{w}: {' ∨ '.join(map(word, clause)) or '⊥'}" for w, clause in formula.soft)


def _words(formula: Formula, symbols: Mapping[int, str]) -> Callable[[int], str]:
    """An auxiliary's meaning may be that of its negation, and may speak of earlier variables."""
    named, seen = dict(symbols), Counter(symbols.values())

    def word(literal: int) -> str:
        if abs(literal) == TRUE:
            return "⊤" if literal > 0 else "⊥"
        if -literal in named:
            return f"¬{named[-literal]}"
        return named.get(literal) or ("" if literal > 0 else "¬") + f"aux{abs(literal)}"

    for literal, words in (formula.meanings or {}).items():
        text = "".join(part if isinstance(part, str) else word(part) for part in words)
        if abs(literal) not in symbols and len(text) <= _LONGEST_MEANING:
            seen[symbol := f"[{text}]"] += 1
            named[literal] = symbol if seen[symbol] == 1 else f"{symbol}#{seen[symbol]}"
    return word
