"""The computation behind Bits & Odds: `import infolib as il`."""

from infolib.classify import *
from infolib.data import *
from infolib.errors import InputError as InputError
from infolib.information import *
from infolib.working import Step as Step
from infolib.working import Working as Working
