"""A state in words and characters: the captions of both pictures, and the road as text.

The text fits 80 by 24. It has the road in two bands, three characters to a block.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from textwrap import wrap

from ...core._drawing import COLUMNS, clip
from .._dialogue import status
from .._model.board import TEAMS, Block, Team
from .._model.options import DEFAULT_PLAYERS
from .._model.phases import Placing
from .._model.race import Race
from .._model.state import PieceState, State, checked, one_of, title_of
from .._model.tokens import BUILT_IN, FINGERS
from .._model.vocabulary import CLEAR, HOME

_BAND = 25
_REACH = 6
_MARKS = {"toll": "$", "troll": "&", "senior": "!", "ducks": "~", "ice": "*", "roadkill": "%"}
_HOUSE_MARKS = "@+=^"
_GAP = None  # Stands for rows that are left out.


def render_text(state: State, view: Team | str = Team.RED, *, captions: bool = True) -> str:
    """The board from one team's side, within 80 by 24. A long track shows the rows near pieces.

    Without `captions`, it is only the road.
    """
    return fitted(checked(state), one_of(TEAMS, view), captions, height=24)


def fitted(state: State, view: Team, captions: bool, height: int) -> str:
    lanes = lanes_seen(state, view)
    house = dict(zip(house_tokens(state), _HOUSE_MARKS, strict=False))
    marks = _MARKS | house | {name: str(finger.lane) for name, finger in FINGERS.items()}
    columns = _columns(state, view, len(lanes[0]))
    half = len(columns) if len(columns) <= _BAND else (len(columns) + 1) // 2
    road = []
    for band in filter(None, (columns[:half], columns[half:])):
        road.append("    " + _ruler([None if at is None else lanes[0][at].row for at in band]))
        for number, lane in enumerate(lanes, start=1):
            cells = (":  " if at is None else _cell(state, view, lane[at], marks) for at in band)
            road.append(f"{number} {lane[0].lane} {''.join(cells)}")
    if not captions:
        return "\n".join(line.rstrip() for line in road)
    parts: dict[str, list[str]] = {
        "title": [title(state, view) + ("; rows at : are left out" if _GAP in columns else "")],
        "road": road,
        "legend": _legend(state, house),
        **{team: _team(state, team) for team in TEAMS},
        "status": wrap(status(state), COLUMNS, max_lines=4, placeholder="..."),
    }
    # To fit a short screen, drop the least useful parts first, and the placing team's stock last.
    placer = [state._phase.team] if isinstance(state._phase, Placing) else []
    for spared in (["title"], [team for team in TEAMS if team not in placer], ["legend"], placer):
        if sum(map(len, parts.values())) > height:
            parts = {part: lines for part, lines in parts.items() if part not in spared}
    return "\n".join(clip(line.rstrip()) for lines in parts.values() for line in lines)


def _legend(state: State, house: dict[str, str]) -> list[str]:
    own = "".join(f", {mark} {clip(token, 48 // len(house) - 4)}" for token, mark in house.items())
    return [
        "SML red, sml yellow, > heading; | end, $ toll, & troll, ! senior, ~ ducks, * ice",
        f"% roadkill, 1-6 finger{own}{', ? other' * (len(house_tokens(state)) > len(house))}",
    ]


def _columns(state: State, view: Team, rows: int) -> list[int | None]:
    """The rows to show: all if two bands hold them, or else rows near the pieces, mostly ahead."""
    if rows <= 2 * _BAND:
        return list(range(rows))
    pieces = [
        (state.seen_by(view, piece.block).progress, 1 if drives_onward(state, view, piece) else -1)
        for piece in state.pieces.values()
        if piece.block
    ]

    def remoteness(row: int) -> int:
        ahead = [(row - at) * heading for at, heading in pieces]
        return min((max(gap, -gap * (_REACH + 1)) for gap in ahead), default=row)

    # Six pieces make at most six runs of rows, and so seven gaps.
    shown = set(sorted(range(rows), key=remoteness)[: 2 * _BAND - 7])
    return [
        row if row in shown else _GAP
        for row in range(rows)
        if {row, max(row - 1, 0)} & shown or not row
    ]


def _ruler(rows: list[int | None]) -> str:
    """The rows' numbers. Past 99 they would run together, so only even numbers are shown."""
    return "".join(f"{'' if row is None or (row > 99 and row % 2) else row:<3}" for row in rows)


def _cell(state: State, view: Team, block: Block, marks: dict[str, str]) -> str:
    token, pieces = state.token_at(block), Race(state).pieces_at(block)
    ground = "." if 0 < block.row <= state.rules.track_length else "|"
    mark = marks.get(token, "?") if token else ground
    letters = "".join(p.size[0].upper() if p.team is Team.RED else p.size[0] for p in pieces)
    if len(pieces) != 1:  # Several pieces share a block while a crash waits for an answer.
        return f"{mark}{letters:2}"[-3:]
    onward = drives_onward(state, view, state.piece(pieces[0]))
    return mark + (f"{letters}>" if onward else f"<{letters}")


def _team(state: State, team: Team) -> list[str]:
    if left := state.stock_left(team):
        tokens = [f"{count} {token}" for token, count in left.items() if token not in FINGERS]
        if lanes := "".join(str(f.lane) * left.get(name, 0) for name, f in FINGERS.items()):
            tokens.append(f"fingers {lanes}")
        text = "to place " + ", ".join(tokens)
    else:
        own = [piece for piece in state.pieces.values() if piece.piece.team is team]
        text = ", ".join(f"{piece.piece.size} {whereabouts(piece)}" for piece in own)
    line = f"{team_name(state, team, 24)}: {text}"
    return wrap(line, COLUMNS, subsequent_indent="  ", max_lines=2, placeholder="...")


# What both pictures say, and the order in which a team sees the board


def lanes_seen(state: State, view: Team) -> list[list[Block]]:
    """The team's lanes 1 to 6 from the top, each from its start on the left."""
    rows = range(state.rules.track_length + 2)
    return [[state.block_at(view, lane, row) for row in rows] for lane in range(1, 7)]


def drives_onward(state: State, view: Team, piece: PieceState) -> bool:
    return piece.heading == state.piece(f"{view} small").heading


def title(state: State, view: Team) -> str:
    moment = f"turn {state.turn}" if state.turn else "before the first turn"
    return f"{title_of(state)}, race {state.race}, {moment}, from {view}'s side"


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
