"""Entropy, and the information that one column holds about another."""

from infolib.information.distributions import entropy as entropy
from infolib.information.guess import guess_feature as guess_feature
from infolib.information.tables import ContingencyTable as ContingencyTable
from infolib.information.tables import contingency_table as contingency_table
from infolib.information.tables import table_from_counts as table_from_counts
from infolib.information.units import UNITS as UNITS
from infolib.information.units import Unit as Unit
