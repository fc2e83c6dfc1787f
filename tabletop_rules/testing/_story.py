"""A record as something that a person can run again."""

from typing import Any

from .. import scenarios
from ..core import TabletopError
from ..records import Record


def story(record: Record[Any, Any, Any]) -> str:
    """A scenario if one can be written. It must not fail, since it is wanted when a game has."""
    try:
        return scenarios.write(record)
    except Exception as error:
        why = error if isinstance(error, TabletopError) else repr(error)
        lines = [f"# No scenario could be written: {why}", f"# From {record.start!r}"]
        return "".join(f"{line}\n" for line in (*lines, *record.events))
