"""What the command line needs to know of a game, beyond its `Game`."""

from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from random import Random
from typing import Any

from ..core import SetupError
from ..core._game import Game
from .play import any_event

POLICY = "policy"  # Any other setting of a player is a skill, such as `hit`.


class Specifics:
    """These answers suit any game. Each built-in game has a subclass, in its `_specifics.py`."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def view(self, typed: str | None, computer: Collection[str] = ()) -> str | None:
        """The side to see the board from, given ``--view`` and the sides that the computer plays."""
        if typed:
            raise SetupError("Only Black Ice can be seen from either side.")
        return None

    def text(self, state: Any, view: str | None, lines: int | None = None) -> str:
        """The picture as text. A tall one keeps only the captions that fit in `lines`."""
        game = self.game
        if game.render_text:
            return game.render_text(state)
        if game.status:
            return f"{state!r}\n{game.status(state)}"
        status = game.outcome(state) or (game.prompt and game.prompt(state))
        return f"{state!r}\n{status}" if status else repr(state)

    def svg(self, state: Any, view: str | None) -> str:
        if not self.game.render_svg:
            raise SetupError(f"The game {self.game.name} has no render_svg.")
        return self.game.render_svg(state)

    def sample_events(self, state: Any) -> str:
        events = islice(self.game.legal_events(state), 8)
        return ", ".join(map(str, events)) or "(the game is over)"

    def is_placing(self, state: Any) -> bool:
        return False

    def is_choice(self, state: Any, line: str) -> bool:
        """Whether the line answers a choice. An option comes before a command of its name."""
        return False

    def computers_event(self, state: Any, rng: Random) -> object:
        return any_event(self.game, state, rng)

    def option_name(self, typed: str) -> str:
        """The standard spelling of an option: ``senior_gap`` for ``Senior Gap``."""
        return typed

    def warnings(self, start: Any, first: Any) -> Iterable[str]:
        """What would mislead in a simulation from `start`, compared with one from `first`."""
        return ()

    def read_setting(self, name: str, text: str) -> object:
        """The value of a flag that says who plays, such as ``--hit 0.5``."""
        if name == POLICY:
            raise SetupError("Only Black Ice has a policy to choose.")
        raise SetupError("Only Freeze Tag has a skill model.")

    def policy(self, settings: Mapping[str, Any]) -> object:
        """The player for one side's settings, or ``None`` for the game's own random play."""
        raise NotImplementedError  # Only a game that reads settings is asked.

    def setting_of(self, policy: Any, name: str) -> str:
        """The reverse of `policy`: one setting, as its flag takes it."""
        raise NotImplementedError
