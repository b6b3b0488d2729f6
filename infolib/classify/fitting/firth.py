"""Firth's fit: the maximum of ln L + ½ ln det(information), which is finite even when the classes are separated."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from infolib.classify.fitting.likelihood import Binomial, Point, weighted_products
from infolib.classify.fitting.maximise import UNSETTLED, approach, climb
from infolib.data.columns import Floats
from infolib.errors import InputError

MOST_EXACT_TERMS = 40  # the penalty's exact curvature costs rows × terms³


def firth_fit(likelihood: Binomial) -> Point:
    """The unpenalised likelihood at Firth's estimates."""
    # The start is brglm2's: an ordinary fit after sharing half a success and half a failure a term among the rows.
    n_terms, n_rows = likelihood.matrix.shape
    padded = replace(likelihood, counts=likelihood.counts + n_terms / n_rows / 2)
    start = approach(padded, likelihood.zero, most_steps=50)
    for point, step in islice(firth_climb(likelihood, likelihood.zero if start is None else start), 1000):
        if step @ point.gradient < 1e-17:  # the step's squared length, in standard errors
            return likelihood.at(point.coefficients + step)
    raise InputError(UNSETTLED)


def firth_climb(likelihood: Binomial, start: Floats) -> Iterator[tuple[Point, Floats]]:
    return climb(partial(_penalised, likelihood), start)


def _penalised(likelihood: Binomial, coefficients: Floats) -> Point:
    plain, link, n_terms = likelihood.at(coefficients), likelihood.link, len(coefficients)
    try:
        root = np.linalg.cholesky(likelihood.information(plain))
    except np.linalg.LinAlgError:
        return replace(plain, height=-np.inf)
    whiten = np.linalg.inv(root)
    gradient, curvature = plain.gradient.copy(), plain.curvature.copy()
    twist = np.zeros((n_terms, n_terms, n_terms) if n_terms <= MOST_EXACT_TERMS else (0, 0, 0))
    swing = np.zeros_like(curvature)
    for matrix, counts in likelihood.blocks():
        scores = coefficients @ matrix
        slopes = link.slopes(scores, link.log_chances(scores))
        weights = counts.sum(axis=0) * slopes[0] * slopes[1]
        felt = weights > 1e-18 * weights.max()  # with separated classes, most rows are too far out to count
        matrix, scores, slopes = matrix[:, felt], scores[felt], (slopes[0][felt], slopes[1][felt])
        whitened = whiten @ matrix * np.sqrt(weights[felt])
        leverages = np.einsum("ij,ij->j", whitened, whitened)
        tilt, bend = link.log_information_shape(scores, slopes)
        gradient += matrix @ (leverages * tilt) / 2
        curvature += weighted_products(matrix, leverages * bend) / 2
        swing += weighted_products(matrix, leverages * tilt**2) / 2
        for term in range(len(twist)):
            twist[term] += (whitened * (tilt * matrix[term])) @ whitened.T
    if len(twist):
        flat = twist.reshape(n_terms, -1)
        exact = curvature - swing + flat @ flat.T / 2
        # Away from the top the penalised likelihood need not be concave; the first curvature always leads uphill.
        if np.linalg.eigvalsh(exact)[0] > 0:
            curvature = exact
    return Point(coefficients, plain.height + float(np.log(np.diag(root)).sum()), gradient, curvature)
