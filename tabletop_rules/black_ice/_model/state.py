"""The state of a game, and the queries that a front end draws it from."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs

from ...core._game import CheckedState
from ...core._messages import NotationError, listed, quote, wrong_type
from ...core._values import FrozenMap, Names, builtin, is_whole
from .board import LANE_NUMBERS, PIECES, TEAMS, Block, Piece, Spot, Team, Tree, lane_of
from .hooks import STANDARD
from .options import Rules
from .phases import PLACING, AnyPhase
from .race import Race, Squad, squad_of
from .vocabulary import CLEAR

MemberT = TypeVar("MemberT", Team, Piece)

_ALL_CLEAR = tuple(squad_of(team, (CLEAR, CLEAR, CLEAR)) for team in TEAMS)


@attrs.frozen
class PieceState:
    """One piece.

    `block` is ``None`` for a wreck. `condition` is ``clear``, ``home``, ``wrecked``, or the name
    of the token that has caught it. `heading` is 1 toward higher rows, and -1 toward lower.
    `marks` has what a variant's house rules remember of it: a count, by the rule's name.
    """

    piece: Piece
    block: Block | None
    condition: str
    heading: int
    stacked: bool
    finger_locked: bool
    marks: Mapping[str, int]


@attrs.frozen(init=False, slots=False, repr=False)  # With slots, a state is slower to make.
class State(CheckedState):
    """A moment in a game, from `new_game`, `step` or `from_json`. It never changes.

    Its dicts are made afresh at each call, so they are the caller's own. A query about a team,
    piece or block that does not exist raises `NotationError`.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game(given=["ice at e7", "yellow large at e7"])
    >>> state
    <Black Ice, race 1, turn 1, roll by red: red small a0, ..., yellow large e7>
    >>> state.tokens, state.piece("yellow large").condition
    ({'e7': 'ice'}, 'ice')
    """

    # A tuple "by team" has red's entry and then yellow's. A tuple "by piece" follows `PIECES`.
    _rules: Rules
    _players: tuple[Names, ...]  # By team.
    _ties: int  # The races before this one, which were all tied (BI16).
    _board: bytes  # By cell, an index into `Rules._names`. States share this until a token changes.
    _blocks: tuple[Block, ...]  # By piece. A wreck is `OFF_BOARD`.
    _phase: AnyPhase  # What the game is waiting for.
    _unplaced: tuple[tuple[str, ...], ...] = ((), ())  # By team, in the order of the stock.
    _squads: tuple[Squad, ...] = _ALL_CLEAR  # By team, the conditions of its pieces.
    _locked: frozenset[Piece] = frozenset()  # The pieces that ignore fingers (BI12).
    _marks: frozenset[tuple[Piece, str, int]] = frozenset()  # A piece, a house rule and a count.
    _trees: tuple[Tree, ...] = (Tree.BARE, Tree.BARE)  # By team.
    _turns: tuple[int, ...] = (0, 0)  # By team, the turns begun in this race.

    def __repr__(self) -> str:
        pieces = ", ".join(f"{p.piece} {p.block or p.condition}" for p in self.pieces.values())
        return f"<{title_of(self)}, race {self.race}, turn {self.turn}, {self._phase}: {pieces}>"

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        from .._pictures.svg import render_svg

        return render_svg(self)

    def _recounted(self, change: Callable[[str, int], Any]) -> "State":
        state = object.__new__(State)
        ties = self._ties and change("ties", self._ties)  # The first race has rules of its own.
        turns = tuple(change("turns", turns) for turns in self._turns)
        vars(state).update(vars(self), _ties=ties, _turns=turns)
        return state

    @property
    def rules(self) -> Rules:
        """The options that this game is played under."""
        return self._rules

    @property
    def players(self) -> dict[Team, Names]:
        """Each team's players, in the order that they roll."""
        return dict(zip(TEAMS, self._players, strict=True))

    @property
    def race(self) -> int:
        """1, and one more after each tie."""
        return int(self._ties + 1)

    @property
    def turn(self) -> int:
        """The race's turn number, counting both teams' turns; 0 before the first."""
        return int(self._turns[0] + self._turns[1])

    @property
    def pieces(self) -> dict[Piece, PieceState]:
        """All six pieces, wrecks included."""
        return {piece: self.piece(piece) for piece in PIECES}

    @property
    def tokens(self) -> dict[Block, str]:
        """The token on each block that has one, row by row."""
        return Race(self).tokens()

    def piece(self, piece: Piece | str) -> PieceState:
        """Where a piece, such as ``"red small"``, is, and what has a hold on it."""
        race, piece = Race(self), one_of(PIECES, piece)
        return PieceState(
            piece,
            race.block(piece) or None,
            race.condition(piece),
            heading=race.track.headings[piece.team],
            stacked=race.is_stacked(piece),
            finger_locked=race.is_locked(piece),
            marks=FrozenMap(race.marks(piece)),
        )

    def piece_at(self, block: str) -> Piece | None:
        """The piece on a block, such as ``"c17"``, if there is one.

        While a crash waits for an answer, its pieces share a block. This is then the first of them
        in `pieces`.
        """
        return Race(self).piece_at(self._find(block))

    def token_at(self, block: str) -> str | None:
        """The name of the token on a block, if there is one."""
        return Race(self).token_at(self._find(block))

    def stock_left(self, team: Team | str) -> dict[str, int]:
        """The tokens that this team has yet to place."""
        return dict(Counter(Race(self).unplaced(one_of(TEAMS, team))))

    def seen_by(self, team: Team | str, block: str) -> Spot:
        """A block as this team sees it: its lane number, and the rows from that team's start.

        >>> from tabletop_rules import black_ice
        >>> black_ice.new_game().seen_by("yellow", "e7")
        Spot(lane=2, progress=36)
        """
        team, block = one_of(TEAMS, team), self._find(block)
        return Spot(lane_of(team, block), self.rules._track.progress(team, block))

    def block_at(self, team: Team | str, lane: int, progress: int) -> Block:
        """The reverse of `seen_by`."""
        team, track, lanes = one_of(TEAMS, team), self.rules._track, len(LANE_NUMBERS)
        lane, progress = builtin(lane), builtin(progress)
        if not (is_whole(lane, 1, lanes) and is_whole(progress, 0, track.last_row)):
            raise NotationError(
                f"Lanes run from 1 to {lanes} and progress from 0 to {track.last_row}, "
                f"so there is no block at {quote(lane)}, {quote(progress)}."
            )
        return track.block_at(team, lane, progress)

    def _find(self, name: str) -> Block:
        block = self.rules._track.find(name)
        if block is None:
            raise NotationError(f"There is no block {quote(name)}: they run {self.rules._track}.")
        return block


def empty_state(rules: Rules, players: tuple[Names, ...], ties: int) -> State:
    """To set a race up from: no tokens, on the board or in hand, and the pieces at the start."""
    state, board = object.__new__(State), bytes(rules._track.size)
    blocks = tuple(map(rules._track.start, PIECES))
    state.__attrs_init__(rules, players, ties, board, blocks, PLACING[rules.first_team])
    return state


def checked(state: State) -> State:
    if type(state) is not State:
        raise wrong_type("a Black Ice state", state)
    return state


def title_of(state: State) -> str:
    house = state.rules._house
    return "Black Ice" if house == STANDARD else f"Black Ice ({house.name})"


def one_of(members: tuple[MemberT, ...], name: str) -> MemberT:
    """The team or piece that a host has named."""
    if name not in members:
        raise NotationError(f"Expected {listed(members)}, but found {quote(name)}.")
    return members[members.index(name)]
