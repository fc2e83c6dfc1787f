"""Checks for any `Game`. These need no other package; `.strategies` needs Hypothesis."""

from ._laws import LawError, check_laws
from ._search import SearchLimitError, find_step_violation, find_violation, reachable

__all__ = [
    "LawError",
    "SearchLimitError",
    "check_laws",
    "find_step_violation",
    "find_violation",
    "reachable",
]
