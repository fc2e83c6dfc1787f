"""Play a full, narrated game of each: ``python examples/quickstart.py [SEED]``."""

import sys
from collections.abc import Iterable
from random import Random
from typing import Any

from tabletop_rules import Game, black_ice, freeze_tag


def narrate(game: Game[Any, Any, Any, Any], state: Any, events: Iterable[Any]) -> Any:
    for event in events:
        state, played, effects = game.step(state, event)
        print(f"> {played}")
        for effect in effects:
            print(f"    {effect} [{effect.rule}]")
    return state


def play_freeze_tag() -> None:
    """The events are text, as a person at the table would report them."""
    print("TABLETOP FREEZE TAG")
    state = freeze_tag.new_game(freeze_tag.Rules(limited_borders=True))
    opening = ["penny hit nickel", "penny missed", "penny missed"]
    chase = ["nickel hit penny", "penny hit penny", "nickel knocked penny off"]
    end = ["penny hit nickel", "nickel hit penny"]
    state = narrate(freeze_tag.GAME, state, opening + chase + end)
    print(freeze_tag.outcome(state))


def play_black_ice(rng: Random) -> None:
    """The events are typed, and the host brings the dice."""
    print("THE FAST AND FEROCIOUS; OR, BLACK ICE")
    state = black_ice.new_game(players={"red": ["Ann", "Bo"], "yellow": "Cy"})
    while prompt := black_ice.prompt(state):
        if placings := black_ice.random_placements(state, rng):
            state = black_ice.apply(state, *placings)
            print(f"The teams place {len(placings)} tokens.")
        else:
            print(prompt)
            state = narrate(black_ice.GAME, state, [black_ice.random_event(state, rng)])
    print(black_ice.outcome(state))


if __name__ == "__main__":
    play_freeze_tag()
    print()
    play_black_ice(Random(sys.argv[1] if sys.argv[1:] else "quickstart"))
