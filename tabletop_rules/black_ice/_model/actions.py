"""What a rule can ask for. `referee` checks a house rule's actions; `movement` carries them out.

An action that would move or wreck a piece does nothing if that piece is no longer racing.
"""

from typing import TypeAlias

import attrs

from ...core._checks import builtin
from .board import Piece


@attrs.frozen
class _OnPiece:
    piece: Piece


@attrs.frozen
class Advance(_OnPiece):
    """The piece jumps so many `rows` on, or back if negative, but no further than an end row."""

    rows: int = attrs.field(converter=builtin)


@attrs.frozen
class ChangeLane(_OnPiece):
    """The piece goes straight across to the `lane` that its team numbers so, from 1 to 6.

    Under `finger_lock`, it is then `locked` against fingers or not. ``None`` leaves that as it is.
    """

    lane: int = attrs.field(converter=builtin)
    locked: bool | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class Swap(_OnPiece):
    """The piece and the `other` trade blocks. That is no stop for either, so no token acts."""

    other: Piece


@attrs.frozen
class Wreck(_OnPiece):
    """The piece is wrecked, and leaves the board."""


@attrs.frozen
class Mark(_OnPiece):
    """The piece now has `count` marks under this rule's name. A count of 0 takes them off."""

    count: int = attrs.field(default=1, converter=builtin)


@attrs.frozen
class Catch(_OnPiece):
    """A `Catcher` takes hold of the piece that has just stopped on it."""


@attrs.frozen
class SetDie(_OnPiece):
    """In `on_roll`: the piece's die now shows this `face`. The order of the moves stays the same."""

    face: int = attrs.field(converter=builtin)


@attrs.frozen
class AddToken:
    """A `token`, by its name, goes on a racing block that has none. It does not act there yet."""

    block: str
    token: str


@attrs.frozen
class RemoveToken:
    """The block's token, if it has one, leaves the board. A piece that it caught stays caught."""

    block: str


Action: TypeAlias = (
    Advance | ChangeLane | Swap | Wreck | Mark | Catch | SetDie | AddToken | RemoveToken
)
