"""Conventions and slips for surprise, entropy and divergence."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

import infolib as il
from infolib.teach.diagnosis.figures import Figure, Figures, Route, Routes, amount, divide, lost_sign, route
from infolib.teach.diagnosis.recounts import recounts
from infolib.text import name


def surprise_figures(probability: float, base: float = 2) -> Figures:
    value = il.surprise(probability, base)

    def slips() -> Routes:
        yield lost_sign(value)
        yield route("opposite", il.surprise(1 - probability, base), "It is the surprise of the outcome not happening.")
        yield route(
            "term", probability * value, "It is p × surprise, one term of an entropy. A surprise is not weighted by p."
        )

    return {
        "surprise": amount("Surprise", value, base, slips),
        "probability": Figure("The probability itself", probability),
        "one_in": Figure("1/p, before its logarithm is taken", divide(1, probability)),
    }


def entropy_figures(found: il.Distribution, others: Callable[[], Iterable[Route[il.Distribution]]] = tuple) -> Figures:
    def slips() -> Routes:
        surprises = found.surprises[found.weights > 0]
        yield lost_sign(found.entropy)
        weigh = "Weight each surprise by its probability."
        yield route("unweighted", float(surprises.mean()), f"It is the plain average of the surprises. {weigh}")
        yield route("summed", float(surprises.sum()), f"It is the plain sum of the surprises. {weigh}")
        yield from (other.giving(other.result.in_base(found.base).entropy) for other in others())

    return {
        "entropy": amount("Entropy", found.entropy, found.base, slips),
        "maximum": amount("The maximum entropy, log k", found.maximum, found.base),
        "effective": Figure("The effective number of outcomes", found.effective_number),
        "relative": Figure("Entropy as a share of its maximum", divide(found.entropy, found.maximum)),
        "gini": Figure("Gini impurity, 1 − Σ p²", 1 - float(np.square(found.probabilities).sum())),
    }


def coin_figures(heads: float, base: float = 2) -> Figures:
    faces = {"heads": heads, "tails": 1 - heads}
    surprises = {
        face: replace(surprise_figures(p, base)["surprise"], name=f"Surprise of {face}") for face, p in faces.items()
    }
    return entropy_figures(il.distribution(list(faces.values()), base)) | surprises


def column_figures(data: pd.DataFrame, keywords: dict[str, Any], base: float = 2) -> Figures:
    """For the keywords of `il.column_distribution`, with numbers in bins as on a page."""
    found = il.column_distribution(data, **keywords, binned=True, base=base)
    return entropy_figures(found, lambda: recounts(il.column_distribution, data, keywords, found.bins))


def divergence_figures(found: il.Divergence, others: Callable[[], Iterable[Route[il.Divergence]]] = tuple) -> Figures:
    base, p, q = found.p.base, name(found.p.name), name(found.q.name)

    @cache
    def alternatives() -> list[Route[il.Divergence]]:
        swapped = (
            f"The two distributions changed places. Here outcomes come from {p}, so its probabilities weight the sum."
        )
        return [route("reversed", found.reversed(), swapped), *others()]

    def figure(title: str, measure: str) -> Figure:
        value = getattr(found, measure)

        def slips() -> Iterator[Route[float]]:
            yield lost_sign(value)
            yield from (other.giving(getattr(other.result.in_base(base), measure)) for other in alternatives())

        remark = "A tool that skips or smooths the zeros gets a finite number." * math.isinf(value)
        return amount(title, value, base, slips, remark)

    return {
        "kl": figure(f"The KL divergence D({p} ‖ {q})", "kl_divergence"),
        "cross": figure(f"The cross entropy H({p}, {q})", "cross_entropy"),
        "entropy": figure(f"The entropy H({p})", "entropy"),
    }


def group_figures(data: pd.DataFrame, keywords: dict[str, Any], base: float = 2) -> Figures:
    """For the keywords of `il.compare_groups`."""
    found = il.compare_groups(data, **keywords, binned=True, base=base)
    return divergence_figures(found, lambda: recounts(il.compare_groups, data, keywords, found.p.bins))
