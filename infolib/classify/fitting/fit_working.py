"""How a fit's summary figures follow from its log-likelihood."""

from __future__ import annotations

from typing import TYPE_CHECKING

from infolib.text import counted, number
from infolib.working import Step, Working

if TYPE_CHECKING:
    from infolib.classify.fitting.fit import Fit


def fit_working(fit: Fit) -> Working:
    ours, null = number(fit.log_likelihood), number(fit.null_log_likelihood)
    n_coefficients, test = len(fit.coefficients), fit.likelihood_ratio_test()
    # Both are 0 unless the data are grouped.
    saturated = fit.log_likelihood + fit.deviance / 2
    arrangements = n_coefficients - fit.aic / 2 - fit.log_likelihood
    is_grouped = fit.n_cases != fit.n_rows
    steps = (
        Step(
            "Log-likelihood",
            "ln L",
            "Σ ln p(what happened)",
            fit.log_likelihood,
            sentence=f"Summed over {counted(fit.n_cases, 'trial' if is_grouped else 'case')}. "
            "It would be 0 if the model were certain and right every time.",
        ),
        Step(
            "With no predictors",
            "ln L₀",
            "Σ ln (the share of its class)",
            fit.null_log_likelihood,
            sentence=f"The null model gives every case the base rate. Its deviance is {number(fit.null_deviance)}.",
        ),
        Step(
            "Deviance",
            "2 (ln L of each group's own rate − ln L)" if is_grouped else "−2 ln L",
            f"2 × ({number(saturated)} − ({ours}))" if is_grouped else f"−2 × ({ours})",
            fit.deviance,
            sentence="How far the model falls short of a perfect one. Lower is better."
            + (" This is R's figure for grouped data; one row a trial would give −2 ln L." if is_grouped else ""),
        ),
        Step(
            "AIC",
            "−2 (ln L + Σ ln C(trials, successes)) + 2k" if is_grouped else "−2 ln L + 2k",
            f"−2 × ({ours}{f' + {number(arrangements)}' * is_grouped}) + 2 × {n_coefficients}",
            fit.aic,
            sentence="Each of the k coefficients is charged 2. Of two models on the same rows, prefer the lower.",
        ),
        Step(
            "Pseudo-R² (McFadden)",
            "1 − ln L / ln L₀",
            f"1 − ({ours}) / ({null})",
            fit.pseudo_r2,
            sentence="The share of the uncertainty about the target that the model removes.",
        ),
        Step(
            "Likelihood-ratio test",
            "G = null deviance − deviance",
            f"{number(fit.null_deviance)} − {number(fit.deviance)}",
            test.statistic,
            sentence=f"Against χ² with {counted(test.df, 'degree')} of freedom, p {p_value_text(test.p_value)}: "
            "the chance of so large a gain if the predictors told nothing.",
        ),
    )
    return Working(steps)


def p_value_text(p_value: float) -> str:
    """
    >>> p_value_text(0.02341), p_value_text(0.0)
    ('= 0.0234', '< 1e−300')
    """
    return "< 1e−300" if p_value < 1e-300 else f"= {number(p_value, 4)}"
