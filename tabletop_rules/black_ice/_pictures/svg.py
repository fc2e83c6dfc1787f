"""A state as SVG: the heading, the road, a panel for each team, and the legend."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterator
from functools import cache
from textwrap import wrap
from typing import NamedTuple

from ...core._drawing import INK, clip, element, label, picture, prefixed, tooltip
from .._dialogue import status
from .._model.board import TEAMS, Block, Piece, Team
from .._model.race import Race
from .._model.state import State, checked, one_of
from .._model.tokens import FINGERS
from .._model.vocabulary import HOME
from .text import drives_onward, house_tokens, lanes_seen, team_name, title, whereabouts

_LEFT = 48
_LEGEND_STEP = 124
_PANEL_HEIGHT = 100
_SIDE_BY_SIDE = 20


class _Layout(NamedTuple):
    """Where things go in the picture. `rows` counts the road's rows, with both end rows."""

    upright: bool
    rows: int

    @property
    def top(self) -> int:
        """Where the road starts, below the heading. A narrow heading takes more lines."""
        return 140 if self.upright else 84

    @property
    def block(self) -> tuple[int, int]:
        """A block's width and height. Upright blocks are sized for a fingertip on a phone."""
        return (54, 34) if self.upright else (26, 42)

    @property
    def width(self) -> int:
        return 360 if self.upright else max(900, _LEFT + self.rows * self.block[0] + 20)

    def corner(self, lane: int, row: int) -> tuple[int, int]:
        """A block's top left. Both numbers count from 0 for the team that drives right, or up."""
        across, down = self.block
        if self.upright:
            return 30 + lane * across, self.top + (self.rows - 1 - row) * down
        return _LEFT + row * across, self.top + lane * down

    def panel(self, at: int) -> tuple[int, int]:
        if self.upright:
            return 20, self.top + self.rows * self.block[1] + 20 + _PANEL_HEIGHT * at
        return 20 + 440 * at, self.top + 6 * self.block[1]


def render_svg(
    state: State,
    view: Team | str = Team.RED,
    *,
    id_prefix: str = "",
    captions: bool = True,
    heading: bool = True,
    upright: bool = False,
) -> str:
    """The whole board as SVG. Each block is a group with its name as `data-block`.

    Its `id` is that name after the `id_prefix`. Without `captions`, the picture has no words, and
    without a `heading` it lacks only the title and the status. An `upright` road suits a phone.
    """
    state, view = checked(state), one_of(TEAMS, view)
    layout = _Layout(upright, state.rules.track_length + 2)
    parts = [*_road(state, view, layout, id_prefix, captions)]
    for at, team in enumerate(TEAMS):
        parts += _panel(state, team, *layout.panel(at), captions, narrow=upright)
    top, bottom = layout.top - 24, layout.panel(1)[1] + _PANEL_HEIGHT
    if not captions:
        return picture(layout.width, top, bottom, "", *parts)
    if heading:
        top, parts = 0, [*_heading(state, view, narrow=upright), *parts]
    legend = [
        (token.replace(" 1", " 1-6"), look)
        for token, look in looks_in(state).items()
        if token not in FINGERS or FINGERS[token].lane == 1
    ]
    per_row = (layout.width - 40) // _LEGEND_STEP
    for at, (name, look) in enumerate(legend):
        x, y = 20 + at % per_row * _LEGEND_STEP, bottom + at // per_row * 24
        parts.append(_at(x, y, plate(look), label(clip(name, 11), 30, 15, 12)))
    bottom += 30 + 24 * ((len(legend) - 1) // per_row)
    return picture(layout.width, top, bottom, f"{title(state, view)}. {status(state)}", *parts)


def _heading(state: State, view: Team, *, narrow: bool) -> Iterator[str]:
    if not narrow:
        yield label(title(state, view), 20, 28, 17, font_weight="bold")
        yield label(clip(status(state), 110), 20, 52, 14)
        return
    for at, line in enumerate(wrap(title(state, view), 34, max_lines=2, placeholder="...")):
        yield label(clip(line, 34), 20, 24 + 20 * at, 14, font_weight="bold")
    for at, line in enumerate(wrap(status(state), 44, max_lines=3, placeholder="...")):
        yield label(clip(line, 44), 20, 68 + 18 * at)


def _road(
    state: State, view: Team, layout: _Layout, id_prefix: str, captions: bool
) -> Iterator[str]:
    race, lanes, looks = Race(state), lanes_seen(state, view), looks_in(state)
    corners = {
        block: layout.corner(lane, row)
        for lane, blocks in enumerate(lanes)
        for row, block in enumerate(blocks)
    }
    yield from _rulers(lanes, layout)
    for block, corner in corners.items():
        drawn = _block(race, block, layout, looks, captions)
        yield _at(*corner, *drawn, id=prefixed(id_prefix, block), data_block=block)
    (x, y), (across, down) = layout.corner(3, 0), layout.block
    middle = f"v{-layout.rows * down}" if layout.upright else f"h{layout.rows * across}"
    yield element(
        "path",
        d=f"M{x} {y + down * layout.upright}{middle}",
        stroke=INK,
        stroke_width=2,
        stroke_dasharray="13",
        pointer_events="none",
    )
    right, below = (39, 17) if layout.upright else (13, 30)  # Clear of the block's token.
    for piece in state.pieces.values():
        if piece.block:
            onward, (x, y) = drives_onward(state, view, piece), corners[piece.block]
            # Pieces that share a block, while a crash waits for an answer, stand side by side.
            shift = _SIDE_BY_SIDE * race.pieces_at(piece.block)[::-1].index(piece.piece)
            x, y = (x - shift, y) if layout.upright else (x, y - shift)
            shape = car(piece.piece, onward=onward, upright=layout.upright)
            shape += RING if piece.marks else ""
            # Clicks go through a piece to its block.
            yield _at(x + right, y + below, shape, data_piece=piece.piece, pointer_events="none")


def _rulers(lanes: list[list[Block]], layout: _Layout) -> Iterator[str]:
    """The rows' numbers, and each lane's number and letter (at both ends of an upright lane)."""
    for row, block in enumerate(lanes[0]):
        x, y = layout.corner(0, row)
        x, y = (x - 15, y + 21) if layout.upright else (x + 13, y - 6)
        yield label(block.row, x, y, 10, text_anchor="middle")
    for at, lane in enumerate(lanes):
        name, (x, y) = f"{at + 1} {lane[0].lane}", layout.corner(at, 0)
        if layout.upright:
            yield label(name, x + 16, layout.top - 6) + label(name, x + 16, y + 50)
        else:
            yield label(name, 18, y + 26)


def _block(
    race: Race, block: Block, layout: _Layout, looks: Looks, captions: bool
) -> Iterator[str]:
    token, pieces = race.token_at(block), race.pieces_at(block)
    yield tooltip(", ".join(filter(None, (block, token, *pieces))) if captions else block)
    yield ground(*layout.block, racing=block in race.track.stops)
    if token:
        yield _at(0, 7, plate(looks[token])) if layout.upright else plate(looks[token])


def _panel(
    state: State, team: Team, x: int, y: int, captions: bool, *, narrow: bool
) -> Iterator[str]:
    own = [piece for piece in state.pieces.values() if piece.piece.team is team]
    left = sum(state.stock_left(team).values())
    name = team_name(state, team, 12 if narrow else 24) + (f": {left} to place" if left else "")
    if captions:
        yield label(name, x, y + 22, 14, font_weight="bold")
    for at, piece in enumerate(own):
        words = clip(f"{piece.piece.size} {whereabouts(piece)}", 42 if narrow else 54)
        yield _at(
            x + 13,
            y + 38 + 22 * at,
            car(piece.piece),
            "" if piece.block else CROSS,
            label(words, 22, 4, 12) if captions else "",
        )
    no_wreck = all(piece.block for piece in state.pieces.values())
    if no_wreck and all(piece.condition == HOME for piece in own):
        height = 1 + sum(piece.stacked for piece in own)
        caption = label(f"tree: {height} of 3", 32, -16, 12) if captions else ""
        x += 220 if narrow else 250
        yield _at(x, y + 88, tree(team, height), caption, data_tree=team)


def _at(x: float, y: float, *children: str, **attributes: object) -> str:
    return element("g", *children, transform=f"translate({x} {y})", **attributes)


# The tokens, cars and trees. Every colour is backed by a letter or a shape.

Looks = dict[str, tuple[str, str]]  # By token, its letters and its colour.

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
_PAINT = {Team.RED: ("#b3261e", "#ffffff"), Team.YELLOW: ("#ffd633", INK)}
_HALF_HEIGHT = {"small": 7, "medium": 9, "large": 11}

CROSS = element("path", d="M-13 -11L13 11M-13 11L13 -11", stroke=INK, stroke_width=2)
RING = element(
    "rect", x=-14, y=-12, width=28, height=24, rx=8, fill="none", stroke="#0b5cad", stroke_width=2
)


def looks_in(state: State) -> Looks:
    """House tokens are numbered, since names can share their first letters."""
    house = enumerate(house_tokens(state), 1)
    return _TOKENS | {token: (f"H{at}", _HOUSE_COLOUR) for at, token in house}


@cache
def ground(width: int, height: int, *, racing: bool) -> str:
    """The background of a racing block, or of an end block."""
    fill = "#ecebe6" if racing else "#b8b6ae"
    return element("rect", width=width, height=height, fill=fill, stroke="#ffffff")


@cache
def plate(look: tuple[str, str]) -> str:
    letters, colour = look
    rim = element("rect", x=2, y=2, width=22, height=16, rx=4, fill=colour, stroke="#555555")
    return rim + label(letters, 13, 14, 11, text_anchor="middle")


def car(piece: Piece, *, onward: bool = True, upright: bool = False) -> str:
    """A car is pointed at the front, sized like its piece, and lettered with its team and size.

    Onward is to the right or, in an upright picture, up.
    """
    (fill, ink), half, nose = _PAINT[piece.team], _HALF_HEIGHT[piece.size], 1 if onward else -1
    half += 2 * upright  # An upright car is wider, since its letters run across it.
    outline = [(-12, -half), (4, -half), (13, 0), (4, half), (-12, half)]
    points = " ".join(f"{y},{-x * nose}" if upright else f"{x * nose},{y}" for x, y in outline)
    x, y = (0, 4 + 3 * nose) if upright else (-2 * nose, 4)
    letters = (piece.team[0] + piece.size[0]).upper()
    return element("polygon", points=points, fill=fill, stroke=INK) + label(
        letters, x, y, 10, fill=ink, font_weight="bold", text_anchor="middle"
    )


def tree(team: Team, height: int) -> str:
    """Draw a tree from the large piece up. The pieces that are not yet stacked are dashed."""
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
    return "".join(tiers)
