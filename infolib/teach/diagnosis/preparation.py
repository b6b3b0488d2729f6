"""Conventions and slips for scaling and principal components, and which of them a recipe's step calls for."""

import math
from functools import cache, partial

import pandas as pd

import infolib as il
from infolib.data.averages import mean_and_deviation, present
from infolib.data.columns import case_counts, numbers_of
from infolib.teach.diagnosis.binning import bin_figures
from infolib.teach.diagnosis.figures import (
    Figure,
    Figures,
    Route,
    Routes,
    attempt,
    divide,
    family,
    negated,
    route,
    share,
)
from infolib.text import label, name

MOST_COLUMNS, MOST_VALUES, MOST_COMPONENTS = 20, 12, 6
EXPLAINED_STEPS = (il.steps.Bin, il.steps.Scale, il.steps.AddComponents)

_BY_N = "The standard deviation divided by n, as in scikit-learn, NumPy and Excel's STDEV.P. Here it divides by n − 1."
_NO_ROOT = "The variance stood in for the standard deviation, which is its square root."


def step_figures(data: pd.DataFrame, step: il.RecipeStep, target: str | None, weights: str | None) -> Figures:
    """The figures of one of EXPLAINED_STEPS, applied to this table."""
    if isinstance(step, il.steps.AddComponents):
        return component_figures(data, list(step.columns), step.standardize, weights)
    assert isinstance(step, il.steps.Bin | il.steps.Scale)
    figures: Figures = {}
    for column in step.columns[:MOST_COLUMNS]:
        if isinstance(step, il.steps.Scale):
            own = scale_figures(data, column, step.method, weights)
        else:
            cutting = {"method": step.method, "bins": step.bins, "edges": step.edges, "target": target}
            own = bin_figures(data, {"column": column, "weights": weights, **cutting})
        figures |= family(column, own)
    return figures


def scale_figures(data: pd.DataFrame, column: str, method: str, weights: str | None = None) -> Figures:
    """What a scaling learns, and what it makes of the column's first few values."""
    values, counts = present(numbers_of(data, column), case_counts(data, weights))
    mean, deviation = mean_and_deviation(values, counts)
    n, low, high = len(values) if counts is None else counts.sum(), float(values.min()), float(values.max())
    spreads = [route("by_n", deviation * math.sqrt((n - 1) / n), _BY_N), route("variance", deviation**2, _NO_ROOT)]

    def z_score(x: float) -> Routes:
        yield from (each.giving(divide(x - mean, each.result)) for each in spreads)
        yield route("sign", divide(mean - x, deviation), "The subtraction is the wrong way round: it is x − mean.")
        yield route("undivided", x - mean, "The distance from the mean was not divided by the standard deviation.")
        yield route(
            "other_method", divide(x - low, high - low), "It is scaled by minimum and range, and is no z-score."
        )

    def min_max(x: float) -> Routes:
        yield route("by_maximum", divide(x - low, high), "It was divided by the maximum. Divide by the range.")
        yield route("no_minimum", divide(x, high - low), "The minimum was not subtracted first.")
        yield route("from_zero", divide(x, high), "It is x / maximum, which leaves the minimum out altogether.")
        yield route("from_top", divide(high - x, high - low), "It is measured down from the maximum.")
        yield route("other_method", divide(x - mean, deviation), "It is a z-score, and this step scales from 0 to 1.")

    is_z = method == "z-score"
    start, unit, slips = (mean, deviation, z_score) if is_z else (low, high - low, min_max)
    figures = {"deviation": Figure(f"Standard deviation of {name(column)}", deviation, lambda: spreads)} if is_z else {}
    for x in list(dict.fromkeys(values[:1000].tolist()))[:MOST_VALUES]:
        scaled = (x - start) / unit if unit > 0 else 0.0
        figures[label(x)] = Figure(f"Scaled value of {name(column)} = {label(x)}", scaled, partial(slips, x))
    return figures


def component_figures(data: pd.DataFrame, columns: list[str], standardize: bool, weights: str | None = None) -> Figures:
    analyse = partial(il.principal_components, data, columns=columns, weights=weights)
    ours = analyse(standardize=standardize)
    unscaled = "The columns were not standardised: R's prcomp and scikit-learn's PCA leave them as they are."
    sentence = unscaled if standardize else "The columns were standardised first, as Weka does."
    others = cache(lambda: attempt("other_scaling", sentence, analyse, standardize=not standardize))

    def every() -> list[Route[il.Components]]:
        return [Route(ours, {}), *others()]

    def variance(pc: str) -> Routes:
        yield from (each.giving(each.result.variances[pc]) for each in others())
        for each in every():
            value, n = each.result.variances[pc], each.result.n_rows
            root = "It is the component's standard deviation, which prcomp prints. Square it."
            yield each.then(route("root", math.sqrt(value), root))
            if each.result.standardize:
                mixed = (
                    "StandardScaler divides by n and scikit-learn's PCA by n − 1, which leaves a factor n / (n − 1)."
                )
                yield each.then(route("by_n", value * n / (n - 1), mixed))
            else:
                yield each.then(route("by_n", value * (n - 1) / n, "The variances divided by n, as in R's princomp."))

    def part(pc: str) -> Routes:
        roots = ours.variances.pow(0.5)
        yield from (each.giving(each.result.shares[pc]) for each in others())
        yield route("running", ours.shares.cumsum()[pc], "It is the running total, with the earlier components.")
        yield route(
            "roots", roots[pc] / roots.sum(), "It is a share of the standard deviations. Only variances add up."
        )
        yield route("rest", 1 - ours.shares[pc], "It is the share of all the other components.")

    def loading(pc: str, column: str) -> Routes:
        yield from (each.giving(each.result.loadings[pc][column]) for each in others())
        stretched = "It is multiplied by the component's standard deviation, as in SPSS. Here loadings have length 1."
        yield route("stretched", ours.loadings[pc][column] * math.sqrt(ours.variances[pc]), stretched)

    flipped = negated(
        "sign", "A component's sign is arbitrary, so both are right. Here the largest loading is positive."
    )
    figures = {}
    for pc in ours.variances.index[:MOST_COMPONENTS]:
        figures[f"variance {pc}"] = Figure(f"Variance of {pc}", ours.variances[pc], partial(variance, pc))
        figures[f"share {pc}"] = share(f"Share of the variance in {pc}", ours.shares[pc], partial(part, pc))
        for column in ours.loadings.index[:MOST_COLUMNS]:
            title, value = f"Loading of {name(column)} on {pc}", ours.loadings[pc][column]
            figures[f"loading {pc} {column}"] = Figure(title, value, partial(loading, pc, column), (flipped,))
    return figures
