"""Given positions for the strategies, staged so that rare things are a roll or two away."""

from ..testing._hypothesis import st
from ._board import BLOCKS, CARS, PIECES, SIDE_OF, TEAMS, WIDTH, in_lane
from ._options import Rules, SmallPiece
from ._vocabulary import HOME, ROADKILL, SENIOR, WRECKED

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
    [(SENIOR,), (SENIOR,), (HOME, SENIOR, WRECKED)],  # Deadlocks.
    [(_ABREAST,)] * 3,
    [(_START, _CROWD, _CROWD, _FINISHING, SENIOR, HOME, WRECKED)] * 3,
    None,  # A new game.
]


@st.composite
def positions(draw: st.DrawFn, rules: Rules) -> list[str]:
    scene = draw(st.sampled_from(_SCENES))
    if scene is None:
        return draw(st.sampled_from([[], ["awaiting placement", "race 2"]]))
    fates = [draw(st.sampled_from(each)) for _ in TEAMS for each in draw(st.permutations(scene))]
    cells = _spread(draw, rules, fates)
    tokens = {cell: SENIOR for car, cell in cells.items() if fates[car] in (SENIOR, _ABREAST)}
    for car, cell in cells.items():
        if fates[car] == _SWERVING:
            tokens = dict.fromkeys(_run(rules, car, cell, 1, 6), ROADKILL) | tokens
    if cells:
        tokens = _strew(draw, rules, cells) | tokens
    racing = rules._track.racing_cells
    facts = [f"turn {draw(st.sampled_from(TEAMS))}"]
    facts += [f"{PIECES[car]} {fate}" for car, fate in enumerate(fates) if fate in (HOME, WRECKED)]
    facts += [f"{PIECES[car]} at {BLOCKS[cell]}" for car, cell in cells.items()]
    facts += [f"{token} at {BLOCKS[cell]}" for cell, token in tokens.items() if cell in racing]
    for team, cars in zip(TEAMS, CARS, strict=True):
        building = WRECKED not in fates and all(fates[car] == HOME for car in cars)
        if building and rules.small_piece is SmallPiece.TESTED and draw(st.booleans()):
            facts.append(f"{team} medium stacked")
    return facts


def _spread(draw: st.DrawFn, rules: Rules, fates: list[str]) -> dict[int, int]:
    """The racing cars' cells. One that would land on another stays at its start."""
    track, cells = rules._track, dict[int, int]()
    for car, fate in enumerate(fates):
        if fate in (HOME, WRECKED):
            continue
        cell, side = track.start(car), SIDE_OF[car]
        if fate == _FINISHING:
            progress = max(1, rules.track_length - draw(st.integers(0, 2)))
            cell = in_lane(side, draw(st.integers(1, WIDTH)), track.row_at(side, progress))
        elif fate == _ABREAST:
            cell += WIDTH * track.headings[side]
        elif fate != _START:
            row = min(rules.track_length, rules.track_length // 2 + draw(st.integers(1, 6)))
            cell = row * WIDTH + draw(st.sampled_from([2, 3, 0]))
        cells[car] = track.start(car) if cell in cells.values() else cell
    return cells


def _strew(draw: st.DrawFn, rules: Rules, cells: dict[int, int]) -> dict[int, str]:
    """Runs of one token, under or just ahead of a car."""
    names = st.sampled_from([*rules.tokens, "troll"])
    runs = st.tuples(st.sampled_from(list(cells)), names, st.integers(0, 1), st.integers(1, 6))
    tokens: dict[int, str] = {}
    for car, token, first, length in draw(st.lists(runs, max_size=8)):
        tokens |= dict.fromkeys(_run(rules, car, cells[car], first, length), token)
    return tokens


def _run(rules: Rules, car: int, cell: int, first: int, length: int) -> list[int]:
    stride = WIDTH * rules._track.headings[SIDE_OF[car]]
    return [cell + ahead * stride for ahead in range(first, first + length)]
