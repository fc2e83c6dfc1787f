"""What exact odds need to know: which states are the same position, and which rolls act alike."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import product

from .._model.board import FACES, Piece, Team
from .._model.events import Event, Place, Roll
from .._model.phases import Placing, Rolling
from .._model.race import Race
from .._model.state import State, checked
from .choices import chances, evenly, legal_events
from .distances import usual_distances
from .placing import open_blocks
from .turn import dice_order

Odds = Sequence[tuple[Event, Fraction]]


def position_key(state: State) -> Hashable:
    """The state without its counts of turns and races, except whether this is race 1 (BI16)."""
    game = checked(state).rules, state._players, bool(state._ties)
    pieces = state._blocks, state._squads, state._locked, state._marks, state._trees
    return game, state._board, state._unplaced, pieces, state._phase


def turns_left(state: State) -> int | None:
    """BI18: how many more turns can begin."""
    limit = checked(state).rules.turn_limit
    return None if limit is None else limit - state.turn


def random_odds(state: State, *, merge: bool) -> Odds:
    """The odds of `random_event`. With `merge`, the lowest roll stands for all that play alike."""
    race, phase = Race(state), state._phase
    if merge and isinstance(phase, Rolling):
        return _rolls(tuple(_faces(race, piece) for piece in dice_order(race, phase.team)))
    if isinstance(phase, Placing):
        return _placings(race, phase.team)
    return chances(state) or evenly(legal_events(state))


def _faces(race: Race, piece: Piece) -> tuple[int, ...]:
    """For each face of a piece's die, the lowest face that takes the piece to the same block."""
    if not race.is_racing(piece) and not race.hooks.on_roll:  # That hook sees even a spare die.
        return (1,) * len(FACES)
    if race.rules._house.rules:  # A house rule might move the piece before it has used its die.
        return FACES
    blocks = [race.ahead_of(piece, rows) for rows in usual_distances(race, piece)]
    return tuple(FACES[blocks.index(block)] for block in blocks)


def _rolls(dice: tuple[tuple[int, ...], ...]) -> Odds:
    rolls = Counter(product(*dice))
    return tuple((Roll(roll), Fraction(ways, rolls.total())) for roll, ways in rolls.items())


def _placings(race: Race, team: Team) -> Odds:
    tokens, blocks = Counter(race.unplaced(team)), open_blocks(race, team)
    shares = {token: Fraction(n, tokens.total() * len(blocks)) for token, n in tokens.items()}
    return [(Place(token, block, team), shares[token]) for token in tokens for block in blocks]
