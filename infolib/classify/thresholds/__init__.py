"""Scores turned into decisions: confusion matrices, ROC curves and costs."""

from infolib.classify.thresholds.confusion import Confusion as Confusion
from infolib.classify.thresholds.delong import AucComparison as AucComparison
from infolib.classify.thresholds.delong import compare_auc as compare_auc
from infolib.classify.thresholds.sweep import Sweep as Sweep
from infolib.classify.thresholds.sweep import sweep_thresholds as sweep_thresholds
