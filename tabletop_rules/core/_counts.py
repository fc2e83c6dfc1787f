"""Noticing when users' code asks for a count that a `position_key` leaves out.

Exact odds take all the states of a position for one. That is wrong for a house rule, a policy or a
predicate that looks at the turn's number, and nothing but the asking shows that it does.
"""

from contextvars import ContextVar

_ASKED = ContextVar("counts_asked", default=0)


def told(count: int) -> int:
    """Hand out a count, and note that."""
    _ASKED.set(_ASKED.get() + 1)
    return count


def times_told() -> int:
    """How many have been handed out in this thread or task."""
    return _ASKED.get()
