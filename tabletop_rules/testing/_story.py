"""A record as something that a person can run again."""

from .. import scenarios
from ..core import Game, TabletopError
from ..records import Record


def story(record: Record) -> str:
    """The record as a scenario, or else as a list of events.

    This must not raise, because it is called to report that a game has failed.
    """
    try:
        return _without_idle_givens(scenarios.write(record), record.game)
    except Exception as error:
        why = error if isinstance(error, TabletopError) else repr(error)
        lines = [f"# No scenario could be written: {why}", f"# From {record.start!r}"]
        return "".join(f"{line}\n" for line in (*lines, *record.events))


def _without_idle_givens(script: str, game: Game) -> str:
    """A given is idle if the script plays the same without it, as ``red small at a0`` is."""

    def played(text: str) -> object:
        return scenarios.run(scenarios.parse(text)[0], game).record

    record = played(script)
    for line in script.splitlines(keepends=True):
        if line.startswith("given ") and played(shorter := script.replace(line, "")) == record:
            script = shorter
    return script
