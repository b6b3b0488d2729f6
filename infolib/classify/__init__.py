"""Fitting models, reading them as evidence, and choosing thresholds."""

from infolib.classify.thresholds import *
