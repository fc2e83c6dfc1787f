"""A state as text and as SVG. The engine knows no positions, so the coins stand in a row."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable

from ..core._drawing import COLUMNS, INK, clip, element, label, picture, prefixed, tooltip
from ._events import coin_name
from ._options import NICKEL, Coin, Side
from ._state import State, checked, flickable, outcome, prompt


def _coins(state: State) -> tuple[Coin, ...]:
    return (NICKEL, *state.pennies)


def _number(coin: Coin) -> str:
    return "" if coin == NICKEL else str(coin)


def _title(state: State) -> str:
    game = "Freeze Tag with Limited Borders" if state.rules.limited_borders else "Freeze Tag"
    limit = state.rules.turn_limit
    return clip(f"{game}, nickel turns: {state.nickel_turns} of {limit}") if limit else game


def _players(state: State) -> list[str]:
    return [f"{side.capitalize()}: {clip(state.players[side][0], 24)}" for side in Side]


def _status(state: State) -> str:
    return clip(str(prompt(state) or outcome(state)))


def _look(state: State, coin: Coin) -> tuple[str, str, str]:
    """The mark on a coin, what it means, and its colour."""
    if coin == NICKEL:
        return "N", "it", "#cfd3d6"
    if coin in state.frozen:
        return "T", "tails, frozen", "#cfe8f7"
    return "H", "heads, free", "#e3a06d"


def render_text(state: State, *, captions: bool = True) -> str:
    """The coins and whose turn it is, as lines of text. Without `captions`, only the coins."""
    looks = [_look(state, coin) for coin in _coins(checked(state))]
    width = min(16, COLUMNS // len(looks))

    def row(cells: Iterable[str]) -> str:
        return "".join(cell.center(width) for cell in cells).rstrip()

    coins = row(f"( {mark} )" for mark, _, _ in looks)
    if not captions:
        return f"{coins}\n{row(map(_number, _coins(state)))}"
    names = row(map(coin_name, _coins(state)))
    meanings = row(meaning if width == 16 else meaning.split()[-1] for _, meaning, _ in looks)
    heading = [_title(state), "    ".join(_players(state))]
    return "\n".join([*heading, "", coins, names, meanings, "", _status(state)])


def render_svg(state: State, *, id_prefix: str = "", captions: bool = True) -> str:
    """The coins and whose turn it is, as SVG. Each coin is a group with its name as `data-coin`.

    Every `id` starts with the `id_prefix`. Without `captions`, the picture has no words.
    """
    width = max(620, 170 + 150 * checked(state).rules.pennies)
    coins = (
        _coin(state, coin, 85 + 150 * at, id_prefix, captions)
        for at, coin in enumerate(_coins(state))
    )
    if not captions:
        return picture(width, 60, 185, "", *coins)
    return picture(
        width,
        0,
        250,
        f"{_title(state)}. {_status(state)}",
        label(_title(state), 20, 30, 17, font_weight="bold"),
        *(label(player, 20 + 300 * at, 54) for at, player in enumerate(_players(state))),
        *coins,
        label(_status(state), 20, 230),
    )


def _coin(state: State, coin: Coin, x: int, id_prefix: str, captions: bool) -> str:
    name, (mark, meaning, colour) = coin_name(coin), _look(state, coin)
    rim = {"stroke_dasharray": "5 4"} if coin in state.frozen else {}
    radius = 40 if coin == NICKEL else 34
    parts = [
        element("circle", cy=112, r=radius, fill=colour, stroke=INK, stroke_width=2, **rim),
        label(mark, 0, 122, 28, font_weight="bold"),
        label(name if captions else _number(coin), 0, 172, font_weight="bold"),
    ]
    if captions:
        hint = "may be flicked" if coin in flickable(state) else ""
        below = label(meaning, 0, 188, 12), label(hint, 0, 204, 11, font_style="italic")
        parts = [tooltip(f"{name}: {meaning}"), *parts, *below]
    return element(
        "g",
        *parts,
        id=prefixed(id_prefix, name),
        data_coin=name,
        transform=f"translate({x} 0)",
        text_anchor="middle",
    )
