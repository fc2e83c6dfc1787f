"""What both pictures of a state say, and the order in which a team sees the board."""

from collections import Counter

from ...core._drawing import clip
from ...core._messages import listed
from .._model.board import OPPONENT, Block, Team
from .._model.effects import REASONS
from .._model.options import DEFAULT_PLAYERS
from .._model.race import Race
from .._model.state import PieceState, State, title_of
from .._model.tokens import BUILT_IN
from .._model.vocabulary import CLEAR, HOME
from .._rules.machine import outcome, prompt


def lanes_seen(state: State, view: Team) -> list[list[Block]]:
    """The team's lanes 1 to 6 from the top, each from its start on the left."""
    rows = range(state.rules.track_length + 2)
    return [[state.block_at(view, lane, row) for row in rows] for lane in range(1, 7)]


def drives_onward(state: State, view: Team, piece: PieceState) -> bool:
    return piece.heading == state.piece(f"{view} small").heading


def title(state: State, view: Team) -> str:
    moment = f"turn {state.turn}" if state.turn else "before the first turn"
    return f"{title_of(state)}, race {state.race}, {moment}, from {view}'s side"


def status(state: State) -> str:
    if not (result := outcome(state._phase)):
        return str(prompt(Race(state), state._phase))
    team = Team(str(result.winner))  # There are no draws.
    names = listed((clip(name, 24) for name in state.players[team]), "and")
    winner = team if names == DEFAULT_PLAYERS[team] else f"{team} ({names})"
    left = Counter(piece.piece.team for piece in state.pieces.values() if piece.block)
    score = "" if result.reason == "tree" else f", {left[team]} to {left[OPPONENT[team]]}"
    return f"Winner: {winner}, {REASONS[result.reason].wording}{score}."


def team_name(state: State, team: Team, columns: int) -> str:
    names = ", ".join(state.players[team])
    return team.capitalize() + (
        "" if names == DEFAULT_PLAYERS[team] else f" ({clip(names, columns)})"
    )


def whereabouts(piece: PieceState) -> str:
    """Such as ``a3 toll``, or with marks ``a3 +shield +3 fuel``."""
    marks = (f" +{'' if n == 1 else f'{n} '}{clip(mark, 12)}" for mark, n in piece.marks.items())
    return _place(piece) + "".join(marks)


def _place(piece: PieceState) -> str:
    if piece.stacked:
        return "stacked"
    if piece.block is None or piece.condition == HOME:
        return piece.condition
    caught = "" if piece.condition == CLEAR else f" {clip(piece.condition, 8)}"
    locked = " locked" if piece.finger_locked else ""
    return f"{piece.block}{caught}{locked}"


def house_tokens(state: State) -> list[str]:
    """The tokens that are not built in, and are on the board or in the stock."""
    in_play = {*state.tokens.values(), *state.rules.stock}
    return [token for token in state.rules.tokens if token in in_play and token not in BUILT_IN]
