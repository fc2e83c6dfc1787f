"""What the command line needs to know of Black Ice and its variants."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from .._tools.setup import default_start
from .._tools.specifics import POLICY, Specifics
from ..core import NotationError, SetupError
from ..core._options.text import as_name
from ..core._sentences import listed, quote
from ..core._text.typed import normalise
from . import _api
from ._advice import Planner
from ._dialogue import read_answer
from ._model.board import TEAMS, Team
from ._model.phases import Placing
from ._model.state import State, one_of
from ._model.token_options import USUAL_STOCK
from ._model.vocabulary import token_name

POLICIES = {"planner": Planner(), "random": None}


class BlackIceSpecifics(Specifics):
    def view(self, typed: str | None, computer: Collection[str] = ()) -> str | None:
        if typed:
            return one_of(TEAMS, typed)
        return Team.YELLOW if set(computer) == {Team.RED} else None

    def text(self, state: State, view: str | None, lines: int | None = None) -> str:
        if lines is not None:
            from ._pictures.text import render_text  # Only `play` pays for the import.

            return render_text(state, Team(view or Team.RED), captions=True, height=lines)
        return _api.render_text(state, view) if view else super().text(state, view)

    def svg(self, state: State, view: str | None) -> str:
        return _api.render_svg(state, view) if view else super().svg(state, view)

    def sample_events(self, state: State) -> str:
        usual = "toll at c17; 3 5 1; 4; yes; no; roll; flip; pass; play again"
        return "; ".join(map(str, state._phase.options)) or usual

    def is_placing(self, state: State) -> bool:
        return isinstance(state._phase, Placing)

    def is_choice(self, state: State, line: str) -> bool:
        with suppress(NotationError):
            event = read_answer(state, line, Random(0))
            return event.kind == "choose" and not _api.why_not(state, event)
        return False

    def computers_event(self, state: State, rng: Random) -> object:
        return Planner()(state, rng)

    def option_name(self, typed: str) -> str:
        head, dot, key = normalise(typed).partition(".")
        return as_name(head) + dot + token_name(key)

    def warnings(self, start: State, first: object) -> Iterator[str]:
        first = first if isinstance(first, State) else start
        stock, other = start.rules.stock, first.rules.stock
        own_tokens = default_start(self.game).rules.stock.keys() - USUAL_STOCK.keys()
        for token in sorted(own_tokens - {*stock, *start.tokens.values()}):
            yield f"under these options, {self.game.name} has no {token}."
        changed = sorted(
            token for token in {*stock, *other} if stock.get(token) != other.get(token)
        )
        if changed and not self.is_placing(start) and not self.is_placing(first):
            tokens = listed(changed, "and")
            yield f"the placing is over, so the stock of {tokens} plays no part in this race."

    def read_setting(self, name: str, text: str) -> object:
        if name != POLICY:
            return super().read_setting(name, text)
        if (who := text.strip().casefold()) not in POLICIES:
            raise SetupError(f"--policy takes {listed(POLICIES)}, not {quote(text)}.")
        return who

    def policy(self, settings: Mapping[str, Any]) -> Planner | None:
        return POLICIES[settings[POLICY]]

    def setting_of(self, policy: Planner | None, name: str) -> str:
        return "planner" if policy else "random"
