"""Fitting models, reading them as evidence, and choosing thresholds."""

from infolib.classify.logistic import LogisticFit as LogisticFit
from infolib.classify.logistic import fit_logistic as fit_logistic
from infolib.classify.multinomial import MultinomialFit as MultinomialFit
from infolib.classify.multinomial import fit_multinomial as fit_multinomial
from infolib.classify.splits import CrossValidation as CrossValidation
from infolib.classify.splits import HoldOut as HoldOut
from infolib.classify.splits import SplitColumn as SplitColumn
from infolib.classify.splits import ThreeWaySplit as ThreeWaySplit
from infolib.classify.thresholds import *
from infolib.classify.validation import HeldOutScores as HeldOutScores
from infolib.classify.validation import held_out_scores as held_out_scores
