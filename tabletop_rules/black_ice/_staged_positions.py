"""Given positions for the strategies, staged so that rare things are a roll or two away."""

from ..testing._hypothesis import st
from ._model.board import LANE_NUMBERS, PIECES, PIECES_OF, TEAMS, Block, Piece, lane_of
from ._model.options import Rules, SmallPiece
from ._model.tokens import RoadKill, Senior, Troll
from ._model.vocabulary import HOME, WRECKED

_SENIOR = Senior.name
_START, _CROWD, _FINISHING, _SWERVING = "start", "crowd", "finishing", "swerving"
_ABREAST = "abreast"  # On a senior, in its own lane, and level with its team-mates.

# Each scene lists where each of a team's three pieces may be, for both teams.
_SCENES: list[list[tuple[str, ...]] | None] = [
    [(_START,)] * 3,
    [(_CROWD,)] * 3,  # Crashes.
    [(_SWERVING,), (_SWERVING,), (_CROWD,)],  # RoadKill on every block within reach.
    [(_SWERVING,)] * 3,
    [(HOME,), (HOME,), (HOME, HOME, _FINISHING)],  # Trees.
    [(HOME,)] * 3,
    [(WRECKED,), (HOME,), (_FINISHING, HOME)],  # Ties.
    [(_SENIOR,), (_SENIOR,), (HOME, _SENIOR, WRECKED)],  # Deadlocks.
    [(_ABREAST,)] * 3,
    [(_START, _CROWD, _CROWD, _FINISHING, _SENIOR, HOME, WRECKED)] * 3,
    None,  # A new game.
]


@st.composite
def positions(draw: st.DrawFn, rules: Rules) -> list[str]:
    scene = draw(st.sampled_from(_SCENES))
    if scene is None:
        return draw(st.sampled_from([[], ["awaiting placement", "race 2"]]))
    drawn = [draw(st.sampled_from(each)) for _ in TEAMS for each in draw(st.permutations(scene))]
    fates = dict(zip(PIECES, drawn, strict=True))
    blocks = _spread(draw, rules, fates)
    tokens = {b: _SENIOR for piece, b in blocks.items() if fates[piece] in (_SENIOR, _ABREAST)}
    for piece, block in blocks.items():
        if fates[piece] == _SWERVING:
            tokens = _run(rules, piece, block, RoadKill.name) | tokens
    if blocks:
        tokens = _strew(draw, rules, blocks) | _pave(draw, rules, blocks) | tokens
    facts = [f"turn {draw(st.sampled_from(TEAMS))}"]
    facts += [f"{piece} {fate}" for piece, fate in fates.items() if fate in (HOME, WRECKED)]
    facts += [f"{piece} at {block}" for piece, block in blocks.items()]
    facts += [f"{token} at {b}" for b, token in tokens.items() if b not in rules._track.end_blocks]
    for team, pieces in PIECES_OF.items():
        building = WRECKED not in drawn and all(fates[piece] == HOME for piece in pieces)
        if building and rules.small_piece is SmallPiece.TESTED and draw(st.booleans()):
            facts.append(f"{team} medium stacked")
    return facts


def _spread(draw: st.DrawFn, rules: Rules, fates: dict[Piece, str]) -> dict[Piece, Block]:
    """The racing pieces' blocks. One that would land on another stays at its start."""
    track, blocks = rules._track, dict[Piece, Block]()
    for piece, fate in fates.items():
        if fate in (HOME, WRECKED):
            continue
        block = track.start(piece)
        if fate == _FINISHING:
            progress = max(1, rules.track_length - draw(st.integers(0, 2)))
            block = track.block_at(piece.team, draw(st.sampled_from(LANE_NUMBERS)), progress)
        elif fate == _ABREAST:
            block = track.block_at(piece.team, lane_of(piece.team, block), 1)
        elif fate != _START:
            row = min(rules.track_length, rules.track_length // 2 + draw(st.integers(1, 6)))
            block = Block(f"{draw(st.sampled_from('cda'))}{row}")
        blocks[piece] = track.start(piece) if block in blocks.values() else block
    return blocks


def _strew(draw: st.DrawFn, rules: Rules, blocks: dict[Piece, Block]) -> dict[Block, str]:
    """Runs of one token, under or just ahead of a piece."""
    names = st.sampled_from([*rules.tokens, Troll.name])
    runs = st.tuples(st.sampled_from(list(blocks)), names, st.integers(0, 1), st.integers(1, 6))
    tokens: dict[Block, str] = {}
    for piece, token, first, length in draw(st.lists(runs, max_size=8)):
        tokens |= _run(rules, piece, blocks[piece], token, first, length)
    return tokens


def _pave(draw: st.DrawFn, rules: Rules, blocks: dict[Piece, Block]) -> dict[Block, str]:
    """For most pieces, one of a variant's own tokens on every block within reach."""
    tokens: dict[Block, str] = {}
    if rules._house.tokens:
        for piece, block in blocks.items():
            if draw(st.sampled_from([True, True, False])):
                token = draw(st.sampled_from(list(rules._house.tokens)))
                tokens |= _run(rules, piece, block, token)
    return tokens


def _run(
    rules: Rules, piece: Piece, block: Block, token: str, first: int = 1, length: int = 6
) -> dict[Block, str]:
    """One token along a piece's lane: by default, on every block that a die can reach."""
    track, lane = rules._track, lane_of(piece.team, block)
    start = track.progress(piece.team, block) + first
    rows = range(start, min(start + length, track.last_row))
    return {track.block_at(piece.team, lane, progress): token for progress in rows}
