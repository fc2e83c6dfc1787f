"""The tokens, cars and trees of the SVG. Every colour is backed by a letter or a shape."""

from functools import cache

from ...core._drawing import INK, element, label
from .._model.board import Piece, Team
from .._model.state import State
from .._model.tokens import FINGERS
from .captions import house_tokens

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
