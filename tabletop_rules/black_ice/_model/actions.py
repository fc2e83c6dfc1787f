"""What a token can ask for, on behalf of the piece that it acts on. `movement` carries it out."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs


@attrs.frozen
class Catch:
    """The token takes hold of the piece, to act on a later turn."""


@attrs.frozen
class Hold:
    """The piece does not move this turn."""


@attrs.frozen
class Release:
    """The token lets the piece go, before the dice are rolled."""


@attrs.frozen
class Spend:
    """The token has done its work, and has no more hold on the piece."""


@attrs.frozen
class Advance:
    """The piece drives so many rows along its lane, or back if they are negative."""

    rows: int


@attrs.frozen
class ChangeLane:
    """The piece goes straight across to this lane of its team's, and is then `locked` or not."""

    lane: int
    locked: bool


@attrs.frozen
class AskForDie:
    """The move waits for one die, which goes to the token's `on_die`."""


Action: TypeAlias = Catch | Hold | Release | Spend | Advance | ChangeLane | AskForDie
Actions: TypeAlias = Iterable[Action]
