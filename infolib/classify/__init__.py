"""Fitting models, reading them as evidence, and choosing thresholds."""

from infolib.classify.bayes import BayesTables as BayesTables
from infolib.classify.bayes import bayes_tables as bayes_tables
from infolib.classify.bridge import Bridge as Bridge
from infolib.classify.bridge import information_bridge as information_bridge
from infolib.classify.iterations import fit_iterations as fit_iterations
from infolib.classify.ledger import Ledger as Ledger
from infolib.classify.ledger import evidence_ledger as evidence_ledger
from infolib.classify.logistic import LogisticFit as LogisticFit
from infolib.classify.logistic import fit_logistic as fit_logistic
from infolib.classify.multinomial import MultinomialFit as MultinomialFit
from infolib.classify.multinomial import fit_multinomial as fit_multinomial
from infolib.classify.odds import Evidence as Evidence
from infolib.classify.odds import evidence as evidence
from infolib.classify.splits import CrossValidation as CrossValidation
from infolib.classify.splits import HoldOut as HoldOut
from infolib.classify.splits import SplitColumn as SplitColumn
from infolib.classify.splits import ThreeWaySplit as ThreeWaySplit
from infolib.classify.thresholds import *
from infolib.classify.validation import HeldOutScores as HeldOutScores
from infolib.classify.validation import held_out_scores as held_out_scores
