"""The working of a result, as data: pages, lessons, practice solutions and the report all show these same steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from infolib.text import number, plain, to_html

MOST_TERMS = 8


@dataclass(frozen=True)
class Step:
    """One line of a calculation by hand: formula = numbers = value unit. Text is plain Unicode, as in infolib.text."""

    name: str
    formula: str
    numbers: str
    value: float
    unit: str = ""
    sentence: str = ""

    @property
    def result(self) -> str:
        return number(self.value) if self.value != self.value else f"{number(self.value)} {self.unit}".strip()

    def __str__(self) -> str:
        return plain(f"{self.name}: " + " = ".join(filter(None, [self.formula, self.numbers, self.result])))

    def _repr_html_(self) -> str:
        left = "".join(f"{to_html(side)} = " for side in (self.formula, self.numbers) if side)
        why = f'<div class="why">{to_html(self.sentence)}</div>' if self.sentence else ""
        return (
            f'<div class="step-name">{to_html(self.name)}</div>'
            f'<div class="sum">{left}<b>{to_html(self.result)}</b></div>{why}'
        )


@dataclass(frozen=True)
class Working:
    """Steps in the order that a student would write them."""

    steps: tuple[Step, ...]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps))

    def _repr_html_(self) -> str:
        return '<ol class="working">' + "".join(f"<li>{step._repr_html_()}</li>" for step in self.steps) + "</ol>"


def written_sum(first_terms: Sequence[str], n_terms: int | None = None) -> str:
    """Terms joined by their signs. A long sum shows its first MOST_TERMS terms, which is all a caller need write.

    >>> written_sum(["1/2", "−1/4", "1/8"])
    '1/2 − 1/4 + 1/8'
    >>> written_sum(["a", "b"], n_terms=500)
    'a + b + … (498 more terms)'
    """
    shown = first_terms[:MOST_TERMS]
    hidden = (len(first_terms) if n_terms is None else n_terms) - len(shown)
    signed = [f"− {term[1:]}" if term.startswith("−") else f"+ {term}" for term in shown[1:]]
    rest = [f"+ … ({hidden:,} more term{'s' * (hidden > 1)})"] if hidden else []
    return " ".join([*shown[:1], *signed, *rest])
