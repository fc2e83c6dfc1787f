"""A state as text that fits 80 by 24: the road in two bands, three characters a block."""

from textwrap import wrap

from ...core._drawing import COLUMNS, clip
from .._model.board import TEAMS, Block, Team
from .._model.phases import Placing
from .._model.race import Race
from .._model.state import State
from .._model.tokens import FINGERS
from .captions import drives_onward, house_tokens, lanes_seen, status, team_name, title, whereabouts

_BAND = 25
_REACH = 6
_MARKS = {"toll": "$", "troll": "&", "senior": "!", "ducks": "~", "ice": "*", "roadkill": "%"}
_HOUSE_MARKS = "@+=^"
_GAP = None  # Stands for rows that are left out.


def render_text(state: State, view: Team, captions: bool, height: int = 24) -> str:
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
