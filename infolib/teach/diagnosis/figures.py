"""A figure of ours, with the other numbers that known conventions and slips would give in its place."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from infolib.errors import InputError
from infolib.information.units import UNITS, rebased, unit_of
from infolib.lazy import cached_property
from infolib.teach.answers import SLACK
from infolib.text import number

T = TypeVar("T")
U = TypeVar("U")

MOST_CAUSES = 2  # three slips together can reach almost any number
MOST_NEIGHBOURS = 16


@dataclass(frozen=True)
class Route(Generic[T]):
    """Another way to a result: what it gives, and a key and a sentence for each thing that it does differently."""

    result: T
    causes: Mapping[str, str]

    def giving(self, result: U) -> "Route[U]":
        return Route(result, self.causes)

    def then(self, later: "Route[U]") -> "Route[U]":
        return Route(later.result, {**self.causes, **later.causes})


Routes = Iterable[Route[float]]
Change = Route[Callable[[float], float]]  # one that can follow any other, as a change of unit can


def route(key: str, result: T, sentence: str) -> Route[T]:
    return Route(result, {key: sentence})


def attempt(key: str, sentence: str, function: Callable[..., T], /, *args: Any, **keywords: Any) -> list[Route[T]]:
    """The route through this call, or none if the data do not allow it."""
    try:
        return [route(key, function(*args, **keywords), sentence)]
    except InputError:
        return []


def divide(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.nan


@dataclass(frozen=True, eq=False)
class Figure:
    """`find` may be slow, and is called only when a typed number is not ours. `remark` is said if no route fits."""

    name: str
    value: float
    find: Callable[[], Routes] = tuple
    changes: tuple[Change, ...] = ()
    unit: str = ""
    remark: str = ""
    slack: float = SLACK
    family: str = ""

    @cached_property
    def routes(self) -> list[Route[float]]:
        found = [Route(self.value, {}), *self.find()]
        changed = [first.then(change.giving(change.result(first.result))) for first in found for change in self.changes]
        return [each for each in (*found[1:], *changed) if len(each.causes) <= MOST_CAUSES]

    def written(self, value: float, decimals: int = 3) -> str:
        return f"{number(value, decimals)} {self.unit if math.isfinite(value) else ''}".strip()


Figures = dict[str, Figure]


def family(title: str, figures: Figures) -> Figures:
    """Figures about one column or term among many. Their keys gain its title, and they are each other's neighbours."""
    return {f"{key} {title}": replace(figure, family=title) for key, figure in figures.items()}


def routes_to(figures: Figures, key: str) -> list[Route[float]]:
    """A figure's own routes and, among a few figures, taking a neighbour for it."""
    figure = figures[key]
    taken = {cause for each in figure.routes for cause in each.causes}
    neighbours = {
        other_key.removesuffix(f" {figure.family}"): other
        for other_key, other in figures.items()
        if other.family == figure.family and other is not figure
    }
    mistaken = [
        route(cause, other.value, f"It is another figure, “{other.name}”.")
        for cause, other in neighbours.items()
        if cause not in taken and other.value and len(neighbours) <= MOST_NEIGHBOURS
    ]
    return [*figure.routes, *mistaken]


def negated(key: str, sentence: str) -> Change:
    return route(key, lambda value: -value, sentence)


LOST_SIGN = negated(
    "sign", "A minus sign was lost. The logarithm of a probability is negative, and the minus undoes that."
)
AS_PERCENT: Change = route("percent", lambda share: 100 * share, "It is a percentage. Type the % sign with it.")

_UNIT_SENTENCES = {
    "bits": "It is in bits, from log₂, as in Weka.",
    "nats": "It is in nats, from the natural logarithm, as in SciPy, scikit-learn and R's log(). "
    "Divide by ln 2 = 0.693 for bits.",
    "hartleys": "It is in hartleys, from base 10, as with Excel's LOG and a calculator's log key. Divide by log₁₀ 2 = "
    "0.301 for bits.",
    "decibans": "It is in decibans, from 10 × log₁₀. Divide by 3.010 for bits.",
}


def other_units(base: float, units: Iterable[str] = ("bits", "nats", "hartleys")) -> Iterator[Change]:
    for unit in units:
        if (factor := rebased(1, base, UNITS[unit].base)) != 1:
            yield route(unit, factor.__mul__, _UNIT_SENTENCES[unit])


def amount(name: str, value: float, base: float, find: Callable[[], Routes] = tuple, remark: str = "") -> Figure:
    """An amount of information, which every route may also give in another unit."""
    return Figure(name, value, find, tuple(other_units(base)), unit_of(base).word(value), remark)


def share(name: str, value: float, find: Callable[[], Routes] = tuple, remark: str = "") -> Figure:
    """A number from 0 to 1, which may have been written as a percentage."""
    return Figure(name, value, find, (AS_PERCENT,), remark=remark)


def lost_sign(value: float) -> Route[float]:
    return LOST_SIGN.giving(-value)
