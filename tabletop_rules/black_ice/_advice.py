"""What a computer can tell of a board: where to place, and who is trapped."""

from random import Random

import attrs

from ..core._checks import check_rng
from ._api import random_event
from ._model.board import Piece
from ._model.events import Event
from ._model.phases import Placing
from ._model.race import Race
from ._model.state import State, checked


@attrs.frozen
class Planner:
    """A computer player. Call it with a state and a `Random`, for a placing by the team asked.

    It weighs every open block by the turns that each team would lose there, and by the risk of a
    crash. Where there is nothing to place, it gives what `random_event` does, at a choice too.

    >>> from random import Random
    >>> from tabletop_rules import black_ice
    >>> event = black_ice.Planner()(black_ice.new_game(), Random())
    >>> print(event.team, event.token, event.block[0] in "def")
    red ducks True
    """

    def __str__(self) -> str:
        return "uniform choices, fair dice, and tokens placed by the planner"

    def __call__(self, state: State, rng: Random) -> Event:
        """An event for the team that is asked."""
        from ._planning.planner import plan

        check_rng(rng)
        phase = checked(state)._phase
        if isinstance(phase, Placing):
            return plan(Race(state), phase.team, rng)
        return random_event(state, rng)


def shut_in(state: State) -> tuple[Piece, ...]:
    """The racing pieces that the tokens now on the board will never let home, whatever the dice.

    It names none where a house rule might free them: that is any but a `Catcher`'s plain hold.

    >>> from tabletop_rules import black_ice
    >>> print(*black_ice.shut_in(black_ice.new_game(given="ducks at b3, b4, b5, b6, b7, b8")))
    red medium
    """
    from ._planning import traps

    return traps.shut_in(checked(state))
