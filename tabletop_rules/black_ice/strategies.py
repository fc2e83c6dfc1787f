"""Hypothesis strategies for Black Ice. They need the ``testing`` extra.

For a variant, pass it as `game`.
"""

from math import ceil
from typing import Any

from ..core import Game
from ..core._errors import wrong_type
from ..core._setup import default_start
from ..records import Record
from ..testing import strategies as generic
from ..testing._hypothesis import option_strategies, or_just, st
from ._api import GAME, why_not
from ._model.board import FACES, OWN_LANES
from ._model.effects import Effect
from ._model.events import Event, Pass, Roll
from ._model.house import House
from ._model.options import Rules, rules_under
from ._model.phases import Rolling
from ._model.state import State
from ._model.token_options import usual_stock
from ._staged_positions import positions

__all__ = ["events", "records", "rules", "states"]

_TABLE = st.tuples(*[st.integers(-3, 8)] * len(FACES))
_OPTIONS = option_strategies(Rules)
_ROLLS = st.builds(Roll, st.tuples(*[st.sampled_from(FACES)] * 3))

_Game = Game[Rules, State, Event, Effect]


def rules(*, game: _Game = GAME, **fixed: Any) -> st.SearchStrategy[Rules]:
    """Any options, except those given here as values or strategies. Stocks are mostly small."""
    return _rules(_house_of(game), {name: or_just(value) for name, value in fixed.items()})


def _house_of(game: _Game) -> House:
    start = default_start(game)
    if not isinstance(start, State):
        raise wrong_type("Black Ice or a variant of it", game)
    return start.rules._house


@st.composite
def _rules(draw: st.DrawFn, house: House, fixed: dict[str, st.SearchStrategy[Any]]) -> Rules:
    tabled = st.sampled_from([name for name in ("oil", "toll", "ice") if name not in house.names])
    free = _OPTIONS | {"distances": st.dictionaries(tabled, _TABLE, max_size=2)}
    options: dict[str, Any] = {name: draw(values) for name, values in (free | fixed).items()}
    if "track_length" not in fixed:
        shortest = ceil(sum(options.get("stock", {}).values()) / len(OWN_LANES))
        options["track_length"] = max(options["track_length"], shortest)
    room, usual = len(OWN_LANES) * options["track_length"], usual_stock(house)
    if "stock" not in options and (room < sum(usual.values()) or draw(st.integers(0, 3))):
        names = st.sampled_from(list({**usual, **options["distances"]}))
        tokens = draw(st.lists(names, max_size=min(room, 6)))
        options["stock"] = {token: tokens.count(token) for token in tokens}
    return rules_under(house, **options)


def events(state: State) -> st.SearchStrategy[Event]:
    """One of the legal events."""
    if not isinstance(state._phase, Rolling):
        return generic.events(GAME, state)
    return _ROLLS if why_not(state, Pass()) else _ROLLS | st.just(Pass())


def records(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    *,
    max_events: int = 200,
    game: _Game = GAME,
) -> st.SearchStrategy[Record[State, Event, Effect]]:
    """Legal play from a new game or a given position. A failure prints it as a scenario."""
    return generic.records(game, _starts(game, rules), max_events=max_events, events=events)


def states(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    *,
    max_events: int = 200,
    game: _Game = GAME,
) -> st.SearchStrategy[State]:
    """States from such records."""
    return generic.states(game, _starts(game, rules), max_events=max_events, events=events)


def _starts(game: _Game, some: Rules | st.SearchStrategy[Rules] | None) -> st.SearchStrategy[State]:
    return _staged(game, rules(game=game) if some is None else or_just(some))


@st.composite
def _staged(draw: st.DrawFn, game: _Game, some: st.SearchStrategy[Rules]) -> State:
    bare = game.new_game(draw(some), given="empty board")
    state = game.new_game(bare.rules, given=draw(positions(bare.rules)))
    return bare if game.outcome(state) else state
