"""Reading tables, deciding what each column is, and preparing them."""

from infolib.data.bins import Bins as Bins
from infolib.data.bins import make_bins as make_bins
from infolib.data.columns import Role as Role
from infolib.data.columns import role_of as role_of
from infolib.data.guesses import guess_positive as guess_positive
from infolib.data.guesses import guess_target as guess_target
from infolib.data.reading import *
