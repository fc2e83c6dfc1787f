"""Play a short game of each: ``python examples/quickstart.py``."""

from textwrap import fill
from typing import Any

from tabletop_rules import HostGame, black_ice, freeze_tag


def play(game: HostGame, state: Any, *events: str) -> None:
    """Report each event as a person at the table would, and show what the rules made of it."""
    for text in events:
        state, event, effects = game.step(state, text)
        news = " ".join(str(effect) for effect in effects if effect.kind != "turn-started")
        print(f"> {event}")
        if news:
            print(fill(news, 80, initial_indent="    ", subsequent_indent="    "))
    print(game.outcome(state))


def play_freeze_tag() -> None:
    print("TABLETOP FREEZE TAG: a nickel chases three pennies")
    state = freeze_tag.new_game(freeze_tag.Rules(limited_borders=True))
    opening = "penny hit nickel", "penny missed", "penny missed"
    chase = "nickel hit penny", "penny hit penny", "nickel hit penny 1 and penny 3"
    play(freeze_tag.GAME, state, *opening, *chase)


def play_black_ice() -> None:
    print("THE FAST AND FEROCIOUS; OR, BLACK ICE: a race, here on a short road")
    rules = black_ice.Rules(track_length=13)
    state = black_ice.new_game(rules, given="toll at a3, ice at b5, finger 4 at e10")
    print(black_ice.render_text(state))
    rolls = "3,5,4", "5,4,6", "6,3,6", "6,6,6", "2", "3,2,4"
    play(black_ice.GAME, state, *(f"rolled {dice}" for dice in rolls))


if __name__ == "__main__":
    play_freeze_tag()
    print()
    play_black_ice()
