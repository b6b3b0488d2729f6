"""Fitting models, reading them as evidence, and choosing thresholds."""

from infolib.classify.logistic import LogisticFit as LogisticFit
from infolib.classify.logistic import fit_logistic as fit_logistic
from infolib.classify.multinomial import MultinomialFit as MultinomialFit
from infolib.classify.multinomial import fit_multinomial as fit_multinomial
from infolib.classify.thresholds import *
