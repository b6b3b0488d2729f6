"""Scores turned into decisions: confusion matrices, ROC curves and costs."""

from infolib.classify.thresholds.cases import ScoredCases as ScoredCases
from infolib.classify.thresholds.cases import cases_from_scores as cases_from_scores
from infolib.classify.thresholds.cases import score_cases as score_cases
from infolib.classify.thresholds.confusion import Confusion as Confusion
from infolib.classify.thresholds.curves import calibration as calibration
from infolib.classify.thresholds.curves import roc_curve as roc_curve
from infolib.classify.thresholds.delong import AucComparison as AucComparison
from infolib.classify.thresholds.delong import compare_auc as compare_auc
from infolib.classify.thresholds.sweep import Sweep as Sweep
from infolib.classify.thresholds.sweep import sweep_thresholds as sweep_thresholds
