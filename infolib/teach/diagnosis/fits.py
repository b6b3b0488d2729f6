"""Conventions and slips for a logistic, probit or multinomial fit."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

import infolib as il
from infolib.classify.fitting.predictors import CategoricalPredictor
from infolib.data.columns import analysed_columns
from infolib.teach.diagnosis.figures import (
    Change,
    Figure,
    Figures,
    Route,
    Routes,
    amount,
    attempt,
    divide,
    family,
    negated,
    route,
    share,
)
from infolib.teach.diagnosis.refits import AnyFit, Refitter
from infolib.text import label, name

MOST_CELLS_REFITTED = 4_000_000  # rows × coefficients, beyond which each further fit takes seconds
MOST_CELLS_FOR_EVERY_COLUMN = 100_000
MOST_TERMS_ASKED = 100

_OTHER_CLASS = "The other class was modelled. Weka models the first class, so its signs are the reverse of R's."
_PENALISED = "scikit-learn penalises large coefficients unless told not to. Give it C=np.inf to get ours."
_SEPARATED = (
    "The classes are separated, so no maximum-likelihood fit exists. R, statsmodels and Weka each stop at some huge "
    "coefficient, which means nothing."
)
_TOO_LARGE = "This model is too large to fit again in other tools' ways, so only the quick explanations were tried."


def fit_figures(data: pd.DataFrame, keywords: dict[str, Any], fit: AnyFit, base: float = 2) -> Figures:
    """For a fit made from these keywords of `il.fit_logistic` or `il.fit_multinomial`."""
    others = _Others(data, keywords, fit)
    remark = " ".join(filter(None, [_SEPARATED * fit.separated, _TOO_LARGE * others.is_too_large]))
    figures: Figures = {}
    # The slopes first, as they are what is asked about.
    for term in sorted(fit.coefficients.index[:MOST_TERMS_ASKED], key=lambda term: "(Intercept)" in str(term)):
        figures |= _term_figures(others, term, remark)

    def measured(measure: Callable[[AnyFit], float], *slips: Route[float]) -> Callable[[], Routes]:
        return lambda: [*slips, *(each.giving(measure(each.result)) for each in others.fits)]

    each_trial = "The data had a row for each trial. Here they are grouped, as with R's cbind(successes, failures)."
    per_trial, log_loss = partial(route, "per_trial", sentence=each_trial), fit.log_loss(base)
    deviance, null, size = -2 * fit.log_likelihood, -2 * fit.null_log_likelihood, len(fit.coefficients)
    halved = route("halved", fit.log_likelihood, "It is the log-likelihood, ln L. The deviance is built on −2 ln L.")
    bic = route("bic", fit.aic + size * (math.log(fit.n_rows) - 2), "It is BIC, which charges ln N for a coefficient.")
    total = route("total", log_loss * fit.n_cases, "It is the sum over the cases. Log loss is their average.")
    cox_snell = -math.expm1((deviance - null) / fit.n_cases)
    r_squares = (
        route("cox_snell", cox_snell, "It is Cox and Snell's R², as in SPSS. Here it is McFadden's."),
        route("nagelkerke", divide(cox_snell, -math.expm1(-null / fit.n_cases)), "It is Nagelkerke's R², as in SPSS."),
        route(
            "grouped", 1 - divide(fit.deviance, fit.null_deviance), "It is from the grouped deviances, not by trial."
        ),
    )
    return figures | {
        "deviance": Figure(
            "Deviance", fit.deviance, measured(lambda f: f.deviance, per_trial(deviance), halved), remark=remark
        ),
        "null": Figure("Null deviance", fit.null_deviance, measured(lambda f: f.null_deviance, per_trial(null))),
        "aic": Figure("AIC", fit.aic, measured(lambda f: f.aic, per_trial(deviance + 2 * size), bic), remark=remark),
        "r2": share("Pseudo-R²", fit.pseudo_r2, measured(lambda f: f.pseudo_r2, *r_squares), remark),
        "log_loss": amount("Log loss", log_loss, base, measured(lambda f: f.log_loss(base), total), remark),
    }


def _term_figures(others: "_Others", term: Any, remark: str) -> Figures:
    fit, own = others.fit, others.fit.coefficients.loc[term]
    title = f"{name(term[1])} for {name(term[0])}" if isinstance(term, tuple) else name(term)
    is_binary, has_odds = isinstance(fit, il.LogisticFit), "odds_ratio" in own

    def found(column: str) -> Routes:
        for each in others.tables:
            if column in each.result and (row := others.counterpart(term, each.result)) is not None:
                yield each.giving(float(each.result[column][row]))

    def estimate() -> Routes:
        yield from found("estimate")
        if has_odds:
            yield route("odds_ratio", own["odds_ratio"], "It is the odds ratio, e raised to the coefficient.")
            yield route("bits", own["estimate"] / math.log(2), "It is in bits of evidence. A coefficient is in nats.")

    def odds_ratio() -> Routes:
        yield from found("odds_ratio")
        yield route("estimate", own["estimate"], "It is the coefficient. The odds ratio is e raised to it.")
        as_share = "It is odds / (1 + odds) of the ratio. An odds ratio is not odds, and gives no probability alone."
        yield route("probability", il.Evidence(own["estimate"]).probability, as_share)

    signs = (negated("other_class", _OTHER_CLASS),) * is_binary
    inverted: Change = route("other_class", partial(divide, 1), _OTHER_CLASS)
    inverses = (inverted,) * is_binary
    figures = {
        "estimate": Figure(f"Coefficient of {title}", own["estimate"], estimate, signs, remark=remark),
        "std_error": Figure(f"Standard error of {title}", own["std_error"], partial(found, "std_error"), remark=remark),
        "p_value": Figure(f"The p-value of {title}", own["p_value"], partial(found, "p_value"), remark=remark),
    }
    if has_odds:
        figures["odds_ratio"] = Figure(f"Odds ratio of {title}", own["odds_ratio"], odds_ratio, inverses, remark=remark)
    return family(str(term), figures)


@dataclass(frozen=True, eq=False)
class _Others:
    """What other tools and habits would have fitted."""

    data: pd.DataFrame
    keywords: dict[str, Any]
    fit: AnyFit

    @property
    def is_too_large(self) -> bool:
        return len(self.data) * len(self.fit.coefficients) > MOST_CELLS_REFITTED

    def counterpart(self, term: Any, table: pd.DataFrame) -> Any:
        """The term's row in another fit. If its level or class is the reference there, the row of our reference."""
        level, own = term if isinstance(term, tuple) else (None, term)
        references = [f"{each.column}={label(each.typical)}" for each in self._labelled if own in each.terms]
        if isinstance(self.fit, il.MultinomialFit):
            rows: list[Hashable] = [(each, row) for each in (level, self.fit.baseline) for row in (own, *references)]
        else:
            rows = [own, *references]
        return next((row for row in rows if row in table.index), None)

    @property
    def _labelled(self) -> list[CategoricalPredictor]:
        return [each for each in self.fit.inputs if isinstance(each, CategoricalPredictor)]

    @cached_property
    def fits(self) -> list[Route[AnyFit]]:
        function: Callable[..., AnyFit] = (
            il.fit_logistic if isinstance(self.fit, il.LogisticFit) else il.fit_multinomial
        )
        return [
            other
            for key, sentence, data, change in ([] if self.is_too_large else self._changes())
            for other in attempt(key, sentence, function, data, **self.keywords | change)
        ]

    def _changes(self) -> Iterator[tuple[str, str, pd.DataFrame, dict[str, Any]]]:
        fit, data, trials = self.fit, self.data, self.keywords.get("trials")
        ours = {each.column: each.typical for each in self._labelled}
        for key, sentence, place in (
            ("last_level", "The last level was the reference, as in SPSS and SAS.", -1),
            ("first_level", "The first level in sorted order was the reference, as in R.", 0),
        ):
            reference = {each.column: sorted(each.levels, key=_sorting)[place] for each in self._labelled}
            if reference != ours:
                yield key, sentence, data, {"reference": reference}
        if isinstance(fit, il.MultinomialFit):
            yield "last_class", "The last class was the baseline, as in Weka.", data, {"baseline": fit.classes[-1]}
        else:
            link = "probit" if fit.link == "logit" else "logit"
            yield "other_link", f"It is from a {link} fit, and this is a {fit.link} fit.", data, {"link": link}
            if fit.firth and not fit.separated:
                yield "no_firth", "It is the plain maximum-likelihood fit, and this is Firth's.", data, {"firth": False}
        if trials:
            sentence = "The trials were given as failures. R's cbind wants successes and failures, not the total."
            yield "cbind", sentence, data.assign(**{trials: data[trials] + data[fit.target]}), {}
        if fit.weights:
            yield "uncounted", "Each row was counted once, and the count column was ignored.", data, {"weights": None}
        if data.size <= MOST_CELLS_FOR_EVERY_COLUMN:
            columns = analysed_columns(data, [fit.target, fit.weights, trials])
            if len(fit.predictors) < len(columns) <= 40:
                yield "every_column", "Every column was a predictor, as in Weka.", data, {"predictors": columns}

    @cached_property
    def tables(self) -> list[Route[pd.DataFrame]]:
        fit, tables = self.fit, [each.giving(each.result.coefficients) for each in self.fits]
        if self.is_too_large:
            return tables
        refitter = Refitter.of(self.data, fit)
        tables.append(route("penalised", refitter.penalised(), _PENALISED))
        if isinstance(fit, il.MultinomialFit):
            return tables
        likelihood = "This fit is by maximum likelihood."
        line = f"It is from a straight line fitted by least squares, as with Excel's LINEST. {likelihood}"
        tables.append(route("line", refitter.least_squares(), line))
        if fit.trials:
            on_logits = f"It is from least squares on the groups' logits. {likelihood}"
            tables.append(route("line_on_logits", refitter.least_squares_on_logits(), on_logits))
        if fit.link == "probit" and not fit.firth:
            observed = "It uses the observed information, as statsmodels' Probit does. R and we use the expected."
            tables.append(route("observed", refitter.observed_information(), observed))
        if fit.separated and fit.link == "logit":
            tables.append(route("r_stops", refitter.where_r_stops(), f"It is where R's glm stops. {_SEPARATED}"))
        return tables


def _sorting(level: Hashable) -> tuple[bool, Any]:
    return (False, level) if isinstance(level, int | float | np.number) else (True, label(level).casefold())
