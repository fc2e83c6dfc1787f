"""What every token and house rule is: a name, and the hooks that the engine calls."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Mapping, Sequence

from .actions import Action, Catch
from .board import Piece, Team
from .view import View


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
        It is asked again only for a piece that a house rule moves before it has used its die.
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
        return [Catch(piece)]

    def lets_go(self, race: View, piece: Piece) -> bool:
        """Whether a piece that it has caught is released, as its team's turn starts."""
        return False


class Trusted(Rule):
    """A rule as the engine calls it: a built-in token, or a house rule inside `referee.Checked`.

    The engine calls both kinds alike, and does not check their answers. The hooks that this class
    adds to `Rule` are not public.
    """

    needs_chip = False  # Whether a piece that this token has caught needs a flip before each turn.
    needs_die = False  # Whether a piece that stops on this token must wait for one more die.

    def lets_go(self, race: View, piece: Piece) -> bool:
        return False

    def lets_go_on(self, yes: bool) -> bool:
        """With `needs_chip`: whether this side of the chip releases the piece."""
        raise NotImplementedError

    def holds_team(self, race: View) -> bool:
        """With `needs_chip`: whether the turn ends if the piece is not released."""
        raise NotImplementedError

    def on_die(self, race: View, piece: Piece, die: int) -> Action | None:
        """With `needs_die`: what this die does, or ``None`` if it must be rolled again."""
        raise NotImplementedError
