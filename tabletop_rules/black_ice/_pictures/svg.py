"""A state as SVG. Every colour is backed by a letter or a shape."""

from collections.abc import Iterator

from ...core._drawing import INK, clip, element, label, picture, prefixed, tooltip
from .._model.board import TEAMS, Block, Piece, Team
from .._model.state import PieceState, State
from .._model.tokens import FINGERS
from .._model.vocabulary import HOME
from .captions import drives_right, house_tokens, lanes_seen, status, team_name, title, whereabouts

_Looks = dict[str, tuple[str, str]]  # By token, its letters and its colour.

_LEFT, _TOP, _ACROSS, _DOWN = 48, 84, 26, 42
_BELOW = _TOP + 6 * _DOWN
_LEAST_WIDTH = 900
_LEGEND_STEP = 124

_TOKENS = {
    "toll": ("To", "#f3d9a4"),
    "troll": ("Tr", "#bfe0b0"),
    "senior": ("Se", "#dccbee"),
    "ducks": ("Du", "#fbd0d9"),
    "ice": ("Ic", "#b9e3f7"),
    "roadkill": ("RK", "#cdbba7"),
    **{name: (f"F{finger.lane}", "#ffffff") for name, finger in FINGERS.items()},
}
_HOUSE_COLOUR = "#c8f0e6"
_MARKED = "#0b5cad"
_PAINT = {Team.RED: ("#b3261e", "#ffffff"), Team.YELLOW: ("#ffd633", INK)}
_HALF_HEIGHT = {"small": 7, "medium": 9, "large": 11}


def render_svg(state: State, view: Team, id_prefix: str, captions: bool) -> str:
    width = max(_LEAST_WIDTH, _LEFT + (state.rules.track_length + 2) * _ACROSS + 20)
    looks = _TOKENS | _house_looks(state)
    parts = [*_road(state, view, looks, id_prefix, captions)]
    for at, team in enumerate(TEAMS):
        parts += _panel(state, team, 20 + 440 * at, captions)
    if not captions:
        return picture(width, _TOP - 24, _BELOW + 100, "", *parts)
    legend = [
        (token.replace(" 1", " 1-6"), looks[token])
        for token in looks
        if token not in FINGERS or FINGERS[token].lane == 1
    ]
    per_row = (width - 40) // _LEGEND_STEP
    return picture(
        width,
        0,
        _BELOW + 130 + 24 * ((len(legend) - 1) // per_row),
        f"{title(state, view)}. {status(state)}",
        label(title(state, view), 20, 28, 17, font_weight="bold"),
        label(clip(status(state), 110), 20, 52, 14),
        *parts,
        *(
            _at(
                20 + at % per_row * _LEGEND_STEP,
                _BELOW + 100 + at // per_row * 24,
                _token(look),
                label(clip(name, 11), 30, 15, 12),
            )
            for at, (name, look) in enumerate(legend)
        ),
    )


def _road(state: State, view: Team, looks: _Looks, id_prefix: str, captions: bool) -> Iterator[str]:
    lanes = lanes_seen(state, view)
    corners = {
        block: (_LEFT + column * _ACROSS, _TOP + row * _DOWN)
        for row, lane in enumerate(lanes)
        for column, block in enumerate(lane)
    }
    for block in lanes[0]:
        yield label(block.row, corners[block][0] + 13, _TOP - 6, 10, text_anchor="middle")
    for at, lane in enumerate(lanes):
        yield label(f"{at + 1} {lane[0].lane}", 18, _TOP + at * _DOWN + 26)
    for block, corner in corners.items():
        drawn = _block(state, block, looks, captions)
        yield _at(*corner, *drawn, id=prefixed(id_prefix, block), data_block=block)
    yield element(
        "path",
        d=f"M{_LEFT} {_TOP + 3 * _DOWN}h{len(lanes[0]) * _ACROSS}",
        stroke=INK,
        stroke_width=2,
        stroke_dasharray="13",
        pointer_events="none",
    )
    yield from (_racer(state, view, p, corners[p.block]) for p in state.pieces.values() if p.block)


def _house_looks(state: State) -> _Looks:
    """Numbered, since names can share their first letters."""
    return {token: (f"H{at}", _HOUSE_COLOUR) for at, token in enumerate(house_tokens(state), 1)}


def _at(x: float, y: float, *children: str, **attributes: object) -> str:
    return element("g", *children, transform=f"translate({x} {y})", **attributes)


def _token(look: tuple[str, str]) -> str:
    letters, colour = look
    plate = element("rect", x=2, y=2, width=22, height=16, rx=4, fill=colour, stroke="#555555")
    return plate + label(letters, 13, 14, 11, text_anchor="middle")


def _block(state: State, block: Block, looks: _Looks, captions: bool) -> Iterator[str]:
    token, piece = state.token_at(block), state.piece_at(block)
    fill = "#ecebe6" if 0 < block.row <= state.rules.track_length else "#b8b6ae"
    yield tooltip(", ".join(filter(None, (block, token, piece))) if captions else block)
    yield element("rect", width=_ACROSS, height=_DOWN, fill=fill, stroke="#ffffff")
    if token:
        yield _token(looks[token])


def _car(piece: Piece, *, right: bool) -> str:
    """Pointed at the front, sized like its piece, and lettered with its team and size."""
    (fill, ink), half, nose = _PAINT[piece.team], _HALF_HEIGHT[piece.size], 1 if right else -1
    outline = [(-12, -half), (4, -half), (13, 0), (4, half), (-12, half)]
    points = " ".join(f"{x * nose},{y}" for x, y in outline)
    letters = (piece.team[0] + piece.size[0]).upper()
    return element("polygon", points=points, fill=fill, stroke=INK) + label(
        letters, -2 * nose, 4, 10, fill=ink, font_weight="bold", text_anchor="middle"
    )


def _racer(state: State, view: Team, piece: PieceState, corner: tuple[int, int]) -> str:
    """Clicks go through a piece to its block."""
    car = _car(piece.piece, right=drives_right(state, view, piece))
    if piece.marks:
        car += element(
            "rect",
            x=-14,
            y=-12,
            width=28,
            height=24,
            rx=8,
            fill="none",
            stroke=_MARKED,
            stroke_width=2,
        )
    x, y = corner
    return _at(x + 13, y + 30, car, data_piece=piece.piece, pointer_events="none")


def _panel(state: State, team: Team, x: int, captions: bool) -> Iterator[str]:
    own = [piece for piece in state.pieces.values() if piece.piece.team is team]
    left = sum(state.stock_left(team).values())
    heading = team_name(state, team, 24) + (f": {left} to place" if left else "")
    if captions:
        yield label(heading, x, _BELOW + 22, 14, font_weight="bold")
    for at, piece in enumerate(own):
        cross = element("path", d="M-13 -11L13 11M-13 11L13 -11", stroke=INK, stroke_width=2)
        caption = label(clip(f"{piece.piece.size} {whereabouts(piece)}", 54), 22, 4, 12)
        yield _at(
            x + 13,
            _BELOW + 38 + 22 * at,
            _car(piece.piece, right=True),
            "" if piece.block else cross,
            caption if captions else "",
        )
    no_wreck = all(piece.block for piece in state.pieces.values())
    if no_wreck and all(piece.condition == HOME for piece in own):
        yield _tree(team, 1 + sum(piece.stacked for piece in own), x + 250, captions)


def _tree(team: Team, height: int, x: int, captions: bool) -> str:
    """From the large piece up, with dashes for what is not on yet."""
    tiers = []
    for tier, half in enumerate((24, 18, 12)):
        base, on = -15 * tier, tier < height
        tiers.append(
            element(
                "polygon",
                points=f"{-half},{base} {half},{base} 0,{base - half - 8}",
                fill=_PAINT[team][0] if on else "none",
                stroke=INK,
                stroke_dasharray="none" if on else "3",
            )
        )
    caption = label(f"tree: {height} of 3", 32, -16, 12) if captions else ""
    return _at(x, _BELOW + 88, *tiers, caption, data_tree=team)
