"""Reading tables, deciding what each column is, and preparing them."""

from infolib.data.bins import Bins as Bins
from infolib.data.bins import make_bins as make_bins
from infolib.data.columns import Role as Role
from infolib.data.columns import role_of as role_of
from infolib.data.components import Components as Components
from infolib.data.components import principal_components as principal_components
from infolib.data.guesses import guess_positive as guess_positive
from infolib.data.guesses import guess_target as guess_target
from infolib.data.pivots import pivot_table as pivot_table
from infolib.data.pivots import rfm_cells as rfm_cells
from infolib.data.preparation import FittedRecipe as FittedRecipe
from infolib.data.preparation import Recipe as Recipe
from infolib.data.preparation import RecipeStep as RecipeStep
from infolib.data.preparation import steps as steps
from infolib.data.reading import *
from infolib.data.summaries import correlations as correlations
from infolib.data.summaries import summarize as summarize
