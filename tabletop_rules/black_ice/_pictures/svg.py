"""A state as SVG: the heading, the road, a panel for each team, and the legend."""

from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from ...core._drawing import INK, clip, element, label, picture, prefixed, tooltip
from .._model.board import TEAMS, Block, Team
from .._model.race import Race
from .._model.state import State
from .._model.tokens import FINGERS
from .._model.vocabulary import HOME
from . import shapes
from .captions import drives_onward, lanes_seen, status, team_name, title, whereabouts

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
    state: State, view: Team, id_prefix: str, *, captions: bool, heading: bool, upright: bool
) -> str:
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
        for token, look in shapes.looks_in(state).items()
        if token not in FINGERS or FINGERS[token].lane == 1
    ]
    per_row = (layout.width - 40) // _LEGEND_STEP
    for at, (name, look) in enumerate(legend):
        x, y = 20 + at % per_row * _LEGEND_STEP, bottom + at // per_row * 24
        parts.append(_at(x, y, shapes.plate(look), label(clip(name, 11), 30, 15, 12)))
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
    race, lanes, looks = Race(state), lanes_seen(state, view), shapes.looks_in(state)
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
            car = shapes.car(piece.piece, onward=onward, upright=layout.upright)
            car += shapes.RING if piece.marks else ""
            # Clicks go through a piece to its block.
            yield _at(x + right, y + below, car, data_piece=piece.piece, pointer_events="none")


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
    race: Race, block: Block, layout: _Layout, looks: shapes.Looks, captions: bool
) -> Iterator[str]:
    token, pieces = race.token_at(block), race.pieces_at(block)
    yield tooltip(", ".join(filter(None, (block, token, *pieces))) if captions else block)
    yield shapes.ground(*layout.block, racing=block in race.track.stops)
    if token:
        plate = shapes.plate(looks[token])
        yield _at(0, 7, plate) if layout.upright else plate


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
            shapes.car(piece.piece),
            "" if piece.block else shapes.CROSS,
            label(words, 22, 4, 12) if captions else "",
        )
    no_wreck = all(piece.block for piece in state.pieces.values())
    if no_wreck and all(piece.condition == HOME for piece in own):
        height = 1 + sum(piece.stacked for piece in own)
        caption = label(f"tree: {height} of 3", 32, -16, 12) if captions else ""
        x += 220 if narrow else 250
        yield _at(x, y + 88, shapes.tree(team, height), caption, data_tree=team)


def _at(x: float, y: float, *children: str, **attributes: object) -> str:
    return element("g", *children, transform=f"translate({x} {y})", **attributes)
