"""What every token and house rule is: a name, the hooks that the engine calls, and their actions.

An *action* is what a hook asks for. `referee` checks a house rule's, and `movement` carries them
out. One that would move or wreck a piece does nothing if that piece is no longer racing.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from os import urandom
from typing import Any, Final, TypeAlias, TypeVar

import attrs

from ...core._game import Rulebook
from ...core._values import FrozenMap, builtin
from .board import Piece, Team
from .view import View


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
class Release(_OnPiece):
    """Whichever token has caught the piece lets it go. If none has, nothing happens."""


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
    Advance | ChangeLane | Swap | Wreck | Mark | Catch | Release | SetDie | AddToken | RemoveToken
)
_CATCH = {piece: (Catch(piece),) for piece in Piece}  # The commonest answer, made once.


class Rule:
    """A house rule. Give it a `name` of one or two lower-case words, and override a hook or more.

    A hook changes nothing, not even `self`. It looks at the race, and yields actions for the engine
    to carry out once the hook has ended. Two rules are equal if their class and attributes are.

    >>> from tabletop_rules import black_ice
    >>> from tabletop_rules.black_ice.house import Rule
    >>> class SpeedLimit(Rule):
    ...     name = "speed limit"
    ...     def distance(self, race, piece, rows):
    ...         return min(rows, 4)
    >>> game = black_ice.variant("slow", SpeedLimit())
    >>> game.prompt(game.new_game(given="empty board")).drives[0].distances
    (1, 2, 3, 4, 4, 4)
    """

    name: str

    def distance(self, race: View, piece: Piece, rows: int) -> int:
        """How far the piece drives, in place of `rows`, which is negative for backward and never 0.

        This is settled for all three pieces before the first moves, and after any `on_roll`.
        It is asked again only for a piece that a house rule moves or frees before its own move.
        """
        return rows

    def on_crash(self, race: View, piece: Piece, other: Piece) -> Iterable[Action]:
        """The piece has run into the `other`. If the two still share the block, BI14 follows."""
        return ()

    def on_roll(self, race: View, team: Team, dice: Mapping[Piece, int]) -> Iterable[Action]:
        """The team has rolled its three dice, and no piece has moved yet.

        `dice` has the face for each of its pieces, racing or not, from the left die to the right.
        """
        return ()

    def on_stop(self, race: View, piece: Piece) -> Iterable[Action]:
        """The piece whose move it is has stopped on a racing block. The token there acts next."""
        return ()

    def on_turn_end(self, race: View, team: Team) -> Iterable[Action]:
        """The team's turn is over, and has not decided the race."""
        return ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__getstate__() == self.__getstate__()

    def __hash__(self) -> int:
        return hash(type(self))


class Token(Rule):
    """A rule that lies on blocks. Each team's stock has `count` of it (BI3).

    Its `on_stop` is called only for a piece that stops on it. Its other hooks are any rule's.
    """

    count: int


class Catcher(Token):
    """A token that catches a piece, and acts on it in a later turn.

    With a `table` of six distances, it turns the piece's next die into one of them, and is then
    spent (BI19). With none, the piece stays where it is until the token `lets_go`.
    """

    table: Sequence[int] | None = None

    def on_stop(self, race: View, piece: Piece) -> Iterable[Action]:
        """Catch the piece."""
        return _CATCH[piece]

    def lets_go(self, race: View, piece: Piece) -> bool:
        """Whether a piece that it has caught is released, as its team's turn starts."""
        return False


class Trusted(Rule):
    """A rule as the engine calls it: a built-in token, or a house rule inside `referee.Checked`.

    The engine calls both kinds alike, and does not check their answers. The hooks that this class
    adds to `Rule` are not public.
    """

    needs_chip = False  # Whether a piece that this token has caught needs a yes from the chip.
    needs_die = False  # Whether a piece that stops on this token must wait for one more die.

    def lets_go(self, race: View, piece: Piece) -> bool:
        return False

    def holds_team(self, race: View) -> bool:
        """With `needs_chip`: whether the turn ends if the piece is not released."""
        raise NotImplementedError

    def on_die(self, race: View, piece: Piece, die: int) -> Action | None:
        """With `needs_die`: what this die does, or ``None`` if it must be rolled again."""
        raise NotImplementedError


T = TypeVar("T")

NAME: Final = "black-ice"
RULEBOOK: Final = Rulebook("tabletop_rules.black_ice")
_EMPTY: Final = FrozenMap[Any]({})


@attrs.frozen(repr=False)
class Hooks:
    """For each hook, the rules to call, in order. `on_stop` omits tokens: the board has those."""

    distance: tuple[Trusted, ...] = ()
    on_crash: tuple[Trusted, ...] = ()
    on_roll: tuple[Trusted, ...] = ()
    on_stop: tuple[Trusted, ...] = ()
    on_turn_end: tuple[Trusted, ...] = ()


@attrs.frozen(repr=False, eq=False)
class House:
    """`rules` are as the user wrote them. `vetting.checked_house` works out the other fields."""

    name: str
    rules: tuple[Rule, ...] = ()

    names: frozenset[str] = frozenset()
    hooks: Hooks = attrs.field(factory=Hooks)
    # For the house rules that are tokens, by name: the wrapped rule, its count, and its table.
    tokens: Mapping[str, Trusted] = _EMPTY
    stock: Mapping[str, int] = _EMPTY
    tables: Mapping[str, tuple[int, ...]] = _EMPTY
    # A copy has the same serial, and so is equal even if a rule keeps, say, a plain object.
    serial: bytes = attrs.field(factory=lambda: urandom(16))

    def __eq__(self, other: object) -> bool:
        """A variant equals its copies, and any that is made again from equal rules."""
        with suppress(ValueError):  # Comparing two arrays raises this.
            return isinstance(other, House) and (
                self.serial == other.serial or self._made_of() == other._made_of()
            )
        return False

    def _made_of(self) -> tuple[object, ...]:
        """More than the rules, since a rule's class can be edited between two variants."""
        return self.name, self.rules, self.hooks, self.stock, self.tables

    def __hash__(self) -> int:
        return hash(self.name)


STANDARD: Final = House(NAME)


class Under(partial[T]):
    """A game's function, with a `House` as its first argument. It equals its copies."""

    def __eq__(self, other: object) -> bool:
        return type(other) is Under and (self.func, self.args) == (other.func, other.args)

    def __hash__(self) -> int:
        return hash(self.func)
