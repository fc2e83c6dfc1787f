"""What a token can ask for, on behalf of the piece that it acts on. `movement` carries it out."""

from typing import TypeAlias

import attrs


class Catch:
    """The token catches the piece, to act on a later turn."""


class Hold:
    """The piece does not move this turn, and stays caught."""


class Release:
    """The token lets the piece go, before the dice are rolled."""


@attrs.frozen
class Advance:
    """In place of its die, a caught piece drives so many rows, and the token is spent."""

    rows: int


@attrs.frozen
class ChangeLane:
    """The piece goes straight across to this lane of its team's, and is then `locked` or not."""

    lane: int
    locked: bool


class AskForDie:
    """The move waits for one die, which goes to the token's `on_die`."""


Action: TypeAlias = Catch | Hold | Release | Advance | ChangeLane | AskForDie
