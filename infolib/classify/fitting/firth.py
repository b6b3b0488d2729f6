"""Firth's fit: the maximum of ln L + ½ ln det(information), which is finite even when the classes are separated."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from infolib.classify.fitting.likelihood import Binomial, Point, weighted_products
from infolib.classify.fitting.maximise import UNSETTLED, approach, climb, pilot_estimate
from infolib.data.columns import Floats
from infolib.errors import InputError

MOST_EXACT_TERMS = 40  # the penalty's exact curvature costs rows × terms³
FAR_OUT = 50  # a linear score


def firth_fit(likelihood: Binomial) -> Point:
    """The unpenalised likelihood at Firth's estimates."""
    for point, step in islice(firth_climb(likelihood, firth_start(likelihood)), 1000):
        if step @ point.gradient < 1e-15:  # the step's squared length, in standard errors
            return likelihood.at(point.coefficients + step)
    raise InputError(UNSETTLED)


def firth_start(likelihood: Binomial) -> Floats:
    """brglm2's start: an ordinary fit after sharing out half a success and half a failure a term.

    There can be several peaks. Sharing among cases, not rows, leads to the same one however the cases are grouped.
    """
    cases = likelihood.counts.sum(axis=0)
    padded = replace(likelihood, counts=likelihood.counts + cases * (len(likelihood.zero) / cases.sum() / 2))
    pilot = pilot_estimate(padded, most_steps=50)
    start = approach(padded, likelihood.zero if pilot is None else pilot, most_steps=50)
    return likelihood.zero if start is None else start


def firth_climb(likelihood: Binomial, start: Floats) -> Iterator[tuple[Point, Floats]]:
    return climb(partial(_penalised, likelihood), start, capped=True)


def _penalised(likelihood: Binomial, coefficients: Floats) -> Point:
    link, n_terms = likelihood.link, len(coefficients)
    # With separated classes most rows lie so far out on their own side that they add nothing.
    scores, (failures, successes) = coefficients @ likelihood.matrix, likelihood.counts
    felt = np.flatnonzero(((successes > 0) & (scores < FAR_OUT)) | ((failures > 0) & (scores > -FAR_OUT)))
    if len(felt) < len(scores) / 2:
        likelihood = replace(likelihood, matrix=likelihood.matrix[:, felt], counts=likelihood.counts[:, felt])
    plain = likelihood.at(coefficients)
    try:
        root = np.linalg.cholesky(likelihood.information(plain))
    except np.linalg.LinAlgError:
        return replace(plain, height=-np.inf)
    whiten = np.linalg.inv(root)
    gradient, cautious = plain.gradient.copy(), plain.curvature.copy()
    swing, twist = np.zeros((n_terms, n_terms)), np.zeros((n_terms, n_terms**2 if n_terms <= MOST_EXACT_TERMS else 0))
    for matrix, counts in likelihood.blocks():
        scores = coefficients @ matrix
        slopes = link.slopes(scores, link.log_chances(scores))
        whitened = whiten @ matrix * np.sqrt(counts.sum(axis=0) * slopes[0] * slopes[1])
        leverages = np.einsum("ij,ij->j", whitened, whitened)
        tilt, bend = link.log_information_shape(scores, slopes)
        gradient += matrix @ (leverages * tilt) / 2
        cautious += weighted_products(matrix, leverages * bend) / 2
        if twist.size:
            swing += weighted_products(matrix, leverages * tilt**2) / 2
            twist += [((whitened * (tilt * term)) @ whitened.T).ravel() for term in matrix]
    # The exact curvature is the quickest guide, but away from the top it may not lead uphill; the cautious one does.
    exact = cautious - swing + twist @ twist.T / 2
    curvature = exact if np.linalg.eigvalsh(exact)[0] > 0 else cautious
    return Point(coefficients, plain.height + float(np.log(np.diag(root)).sum()), gradient, curvature)
