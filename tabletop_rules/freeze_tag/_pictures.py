"""A state as text and as SVG. The engine knows no positions, so the coins stand in a row."""

from ..core._drawing import COLUMNS, INK, clip, element, label, picture, tooltip
from ._events import coin_name
from ._options import NICKEL, Coin, Side
from ._prompts import flickable, prompt
from ._state import State, outcome


def _coins(state: State) -> tuple[Coin, ...]:
    return (NICKEL, *state.pennies)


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
    return (
        ("T", "tails, frozen", "#cfe8f7")
        if coin in state.frozen
        else ("H", "heads, free", "#e3a06d")
    )


def render_text(state: State) -> str:
    looks = [_look(state, coin) for coin in _coins(state)]
    width = min(16, COLUMNS // len(looks))
    rows = [
        [f"( {mark} )" for mark, _, _ in looks],
        [coin_name(coin) for coin in _coins(state)],
        [meaning if width == 16 else meaning.split()[-1] for _, meaning, _ in looks],
    ]
    coins = ["".join(cell.center(width) for cell in row).rstrip() for row in rows]
    return "\n".join([_title(state), "    ".join(_players(state)), "", *coins, "", _status(state)])


def render_svg(state: State) -> str:
    return picture(
        max(620, 170 + 150 * state.rules.pennies),
        250,
        f"{_title(state)}. {_status(state)}",
        label(_title(state), 20, 30, 17, font_weight="bold"),
        *(label(player, 20 + 300 * at, 54) for at, player in enumerate(_players(state))),
        *(_coin(state, coin, 85 + 150 * at) for at, coin in enumerate(_coins(state))),
        label(_status(state), 20, 230),
    )


def _coin(state: State, coin: Coin, x: int) -> str:
    name, (mark, meaning, colour) = coin_name(coin), _look(state, coin)
    rim = {"stroke_dasharray": "5 4"} if coin in state.frozen else {}
    radius = 40 if coin == NICKEL else 34
    return element(
        "g",
        tooltip(f"{name}: {meaning}"),
        element("circle", cy=112, r=radius, fill=colour, stroke=INK, stroke_width=2, **rim),
        label(mark, 0, 122, 28, font_weight="bold"),
        label(name, 0, 172, font_weight="bold"),
        label(meaning, 0, 188, 12),
        label(
            "may be flicked" if coin in flickable(state) else "", 0, 204, 11, font_style="italic"
        ),
        id=name.replace(" ", "-"),
        data_coin=name,
        transform=f"translate({x} 0)",
        text_anchor="middle",
    )
