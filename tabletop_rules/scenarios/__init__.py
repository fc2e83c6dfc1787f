"""Scripts that set a position up, play events and check the result, for any `Game`."""

from ._run import Result, run
from ._script import Scenario, parse
from ._write import write

__all__ = ["Result", "Scenario", "parse", "run", "write"]
