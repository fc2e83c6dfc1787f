"""Reading a position from a tape, as facts. Rare things, such as a tie, are a roll or two away.

A *scene* says roughly where the pieces are: crowded on a few rows, say, or about to tie.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...core import Step
from ...testing._tape import Tape
from .._formats.givens import facts
from .._model.board import LANE_NUMBERS, OPPONENT, PIECES, PIECES_OF, TEAMS, Block, Piece, Team
from .._model.effects import Effect, Moved
from .._model.events import Event
from .._model.options import Rules, SmallPiece
from .._model.state import State
from .._model.tokens import ROADKILL
from .._model.vocabulary import HOME, WRECKED
from .tokens import TOKENS_SIZE, read_tokens

_PLACES_SIZE = 17
POSITION_SIZE = 5 + _PLACES_SIZE + TOKENS_SIZE

# Where a piece may be. A sum is a choice: `_CROWD + _HOME` means in the crowd or home.
_CROWD, _FINISHING, _HOME, _WRECK = ("crowd",), ("finishing",), (HOME,), (WRECKED,)
_RACING, _NEARLY_HOME = _CROWD * 2 + _FINISHING, _FINISHING * 2 + _HOME


class _Scene(NamedTuple):
    """Where each piece may be, for the team to move and the other team. No scene is a won race."""

    movers: list[tuple[str, ...]]
    others: list[tuple[str, ...]]


_SCENES = [  # The more often a scene is repeated here, the more examples it gets.
    *[_Scene([_CROWD] * 3, [_CROWD] * 3)] * 14,
    # Late in a race, without wrecks and with them.
    *[_Scene([_RACING, _CROWD + _HOME * 2, _HOME], [_CROWD, _CROWD, _RACING + _HOME])] * 4,
    *[_Scene([_CROWD, _RACING + _HOME, _WRECK], [_CROWD, _RACING + _HOME, _CROWD + _WRECK])] * 2,
    _Scene([_CROWD, _RACING + _HOME, _CROWD + _WRECK], [_HOME, _HOME, _WRECK]),  # Skipped turns.
    # In the first of these, a crash would lose the race. In the second, a finish would win it.
    *[_Scene([_CROWD, _WRECK, _WRECK], [_CROWD, _CROWD, _CROWD + _WRECK])] * 5,
    *[_Scene([_FINISHING, _HOME, _CROWD + _WRECK], [_CROWD + _HOME, _WRECK, _WRECK])] * 2,
    # Two scenes near a tie, and then two with a tree to build.
    *[_Scene([_NEARLY_HOME, _HOME, _WRECK], [_HOME, _HOME, _WRECK])] * 2,
    *[_Scene([_NEARLY_HOME, _WRECK, _WRECK], [_HOME, _WRECK, _WRECK])] * 3,
    *[_Scene([_HOME] * 3, [_HOME * 2 + _FINISHING] * 3)] * 5,
    *[_Scene([_CROWD, _CROWD, _RACING + _HOME], [_HOME] * 3)] * 2,
    *[None] * 6,  # The placing.
]


def may_stage_pieces(rules: Rules) -> bool:
    """Whether play could put a piece anywhere. If not, the pieces have to drive from the start.

    RoadKill sends a piece to any lane, where it can crash. A house rule may forbid anything.
    """
    return ROADKILL.name in rules.stock and not rules._house.rules


def read_position(tape: Tape, rules: Rules) -> Iterator[str]:
    """The position's facts."""
    scene = tape.pick(_SCENES)
    race = tape.pick([1] * 7 + [2] if scene else [1, 1, 2]) if may_stage_pieces(rules) else 1
    yield f"race {race}"
    if scene is None:
        yield "awaiting placement"
        return
    starts: dict[Piece, str] = {piece: rules._track.start(piece) for piece in PIECES}
    team, places = rules.first_team, starts
    if may_stage_pieces(rules):
        team = tape.pick([team, OPPONENT[team]])
        places = _places(tape.take(_PLACES_SIZE), rules, scene, team)
        yield from _trees(tape, rules, places)
    yield f"turn {team}"
    blocks = {piece: place for piece, place in places.items() if isinstance(place, Block)}
    for piece, place in places.items():
        if place != starts[piece]:
            yield f"{piece} at {place}" if piece in blocks else f"{piece} {place}"
    tokens = read_tokens(tape, rules, blocks, race)
    for name in dict.fromkeys(tokens.values()):
        yield f"{name} at {', '.join(block for block in tokens if tokens[block] == name)}"


def givens_for(state: State, steps: list[Step[State, Event, Effect]]) -> list[str]:
    """A state's facts, keeping only the tokens that a piece stands on or reaches in these steps."""
    met = {piece.block for piece in state.pieces.values()}
    met.update(e.to_block for step in steps for e in step.effects if isinstance(e, Moved))
    idle = {f"{token} at {block}" for block, token in state.tokens.items() if block not in met}
    return [fact for fact in facts(state) if fact not in idle]


def _places(tape: Tape, rules: Rules, scene: _Scene, movers: Team) -> dict[Piece, str]:
    """Each piece's block, ``home`` or ``wrecked``. Shrinking puts a piece on its start block."""
    crowd, places = _crowd(tape, rules), dict[Piece, str]()
    for team, squad in ((movers, scene.movers), (OPPONENT[movers], scene.others)):
        shift = tape.pick(range(len(squad)))
        for piece, choices in zip(PIECES_OF[team], squad[shift:] + squad[:shift], strict=True):
            where = tape.maybe(choices)
            block = tape.pick(_last_rows(rules, team) if where in _FINISHING else crowd)
            if where in (HOME, WRECKED):
                places[piece] = where
            elif where and block not in places.values():
                places[piece] = block
            else:
                places[piece] = rules._track.start(piece)
    return places


def _crowd(tape: Tape, rules: Rules) -> list[Block]:
    """The blocks of a few lanes and rows: at either end of the road, or anywhere between."""
    lanes = tape.pick(["c", "cd", "abc", "def", "abcdef", "abcdef"])
    rows, depth = range(1, rules.track_length + 1), tape.pick([3, 6, 6, 12])
    percent = tape.pick([0] * 33 + [*range(100)] + [100] * 17)
    first = max(0, len(rows) - depth) * percent // 100
    return [Block(f"{lane}{row}") for row in rows[first : first + depth] for lane in lanes]


def _last_rows(rules: Rules, team: Team) -> list[Block]:
    rows = range(rules.track_length, 0, -1)[:3]
    return [rules._track.block_at(team, lane, row) for row in rows for lane in LANE_NUMBERS]


def _trees(tape: Tape, rules: Rules, places: dict[Piece, str]) -> Iterator[str]:
    may_build = WRECKED not in places.values() and rules.small_piece is SmallPiece.TESTED
    for team in TEAMS:
        is_home = all(places[piece] == HOME for piece in PIECES_OF[team])
        if tape.pick([False, True]) and may_build and is_home:
            yield f"{team} medium stacked"
