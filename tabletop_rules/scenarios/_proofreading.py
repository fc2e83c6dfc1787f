"""Once a scenario has stopped, finding the other lines that cannot be read."""

from collections.abc import Iterable
from functools import partial

from ..core import HostGame, NotationError, TabletopError
from ..core._errors import MAX_FAULTS
from ..core._text.typed import normalise
from ..records import Record
from ._any import ANY
from ._branches import Branch, Moment, UnmetError
from ._checks import expect
from ._events import play, refuse
from ._script import Line
from ._syntax import read_leniently


def unreadable(record: Record, lines: Iterable[Line]) -> list[Line]:
    """The first of these lines that cannot be read, each with the reason as its text.

    Every line is tried at the end of the `record`, and whether it is legal or true there does not
    matter. Only a `HostGame` is asked: another game may read a line only where it is legal.
    """
    if not isinstance(game := record.game, HostGame):
        return []
    moment, readable, faults = Moment([Branch(record)]), set(), list[Line]()
    for number, text, keyword in lines:
        if (keyword, text) not in readable and len(faults) < MAX_FAULTS:
            try:
                read_leniently(partial(_try, game, moment, keyword), text)
                readable.add((keyword, text))
            except NotationError as error:
                faults.append(Line(number, str(error)))
    return faults


def _try(game: HostGame, moment: Moment, keyword: str, text: str) -> None:
    """Raise only a `NotationError`. A line with ``any`` can be read only where its dice are due."""
    try:
        if keyword == "given":
            game.holds(moment.record.state, text)
        elif keyword == "expect":
            expect(moment, text)
        elif not ANY.search(normalise(text)):
            (refuse if keyword else play)(moment, text)
    except NotationError:
        raise
    except (UnmetError, TabletopError):
        pass
