"""A variant as a whole `Game`.

A state carries its house rules, so a variant reuses most of the standard game's functions. It
replaces only the functions that make options or a state, or must refuse another game's state.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import get_args

import attrs

from ..core import Option, Outcome, RuleText, SetupError, Step
from ..core._frozen_map import FrozenMap
from ..core._options.declaring import option_names
from ..core._options.text import read_options
from . import _api
from ._game import GAME, BlackIce
from ._model.board import Team
from ._model.effects import Effect
from ._model.events import Event
from ._model.hooks import Rule
from ._model.house_rules import STANDARD, House, Under
from ._model.options import Rules, rules_under
from ._model.prompts import Prompt
from ._model.state import State
from ._model.token_options import USUAL_STOCK, usual_stock
from ._model.vocabulary import TABLED


def variant(name: str, *house_rules: Rule) -> BlackIce:
    """Black Ice with these rules from `black_ice.house` added, as a game of its own.

    Where several rules have the same hook, they are called in the order given here. Each joins
    the `rulebook` under its name, with its docstring as its text. Raises a `SetupError` that lists
    the faults.

    >>> from tabletop_rules import black_ice
    >>> class Oil(black_ice.house.Catcher):
    ...     name, count, table = "oil", 3, (0, 0, 1, 1, 2, 2)
    >>> game = black_ice.variant("oily", Oil())
    >>> print(game.prompt(game.new_game()))
    Red: place a token (40 left).
    """
    from ._rules.vetting import checked_house  # Only variants pay for the import.

    house, standard = checked_house(name, house_rules), GAME
    return attrs.evolve(
        standard,
        name=house.name,
        read_options=Under(house, _read_options),
        new_game=Under(house, _new_game),
        step=Under(house, _step),
        outcome=Under(house, _outcome),
        from_json=Under(house, _from_json),
        prompt_kinds=tuple(prompt.kind for prompt in get_args(Prompt)),
        effect_kinds=tuple(effect.kind for effect in get_args(Effect)),
        options=_with_defaults(house, standard.options),
        rulebook=FrozenMap({**standard.rulebook, **{r.name: _text_of(r) for r in house.rules}}),
        tokens=FrozenMap({**standard.tokens, **{name: name for name in house.tokens}}),
    )


def _with_defaults(house: House, options: Iterable[Option]) -> tuple[Option, ...]:
    """A variant's own tokens are in its usual stock, and their tables among its distances."""
    own = {
        "stock": FrozenMap(usual_stock(house)),
        "distances": FrozenMap({**TABLED, **house.tables}),
    }
    return tuple(attrs.evolve(o, default=own[o.name]) if o.name in own else o for o in options)


def _text_of(rule: Rule) -> RuleText:
    """The rule's docstring as rulebook text, less any examples, which players have no use for."""
    text = (rule.__doc__ or "").partition(">>>")[0].strip()
    return RuleText(rule.name.capitalize(), text or "A house rule, with no description.")


def _read_options(house: House, options: Mapping[str, str]) -> Rules:
    return read_options(Rules, options, partial(rules_under, house))


def _new_game(
    house: House,
    rules: Rules = _api.DEFAULT_RULES,
    *,
    players: Mapping[str, str | Sequence[str]] | None = None,
    given: str | Iterable[str] = (),
) -> State:
    """Accept the standard game's `Rules` too. A default stock then becomes the variant's stock."""
    if isinstance(rules, Rules) and rules._house != house:
        if rules._house != STANDARD:
            raise SetupError(_api.of_another_game("These are rules", rules._house, house))
        options = {name: getattr(rules, name) for name in option_names(Rules)}
        if rules.stock == USUAL_STOCK:
            del options["stock"]
        rules = rules_under(house, **options)
    return _api.new_game(rules, players=players, given=given)


def _step(house: House, state: State, event: Event | str) -> Step[State, Event, Effect]:
    return _api.step(_api.checked_under(house, state), event)


def _outcome(house: House, state: State) -> Outcome[Team] | None:
    return _api.outcome(_api.checked_under(house, state))


def _from_json(house: House, text: str | bytes) -> State:
    from ._formats import save

    return save.from_json(text, house, _api.apply)
