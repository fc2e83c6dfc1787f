"""Many random games of any `Game`: is it fair, how long is it, and what does a rule change?"""

from ._compare import Comparison, Difference, compare, sweep
from ._report import Report
from ._simulation import Simulation

__all__ = ["Comparison", "Difference", "Report", "Simulation", "compare", "sweep"]
