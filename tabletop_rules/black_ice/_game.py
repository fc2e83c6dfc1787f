"""The standard game, or a variant, as one value: for the tools, and for hosts of several games.

A state carries its house rules, so most functions serve every variant as they are. The few that
must know the game are here. They make options or a state, or refuse another game's state.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeAlias, get_args

import attrs

from ..core import HostGame, Option, Outcome, RuleText, SetupError, Step
from ..core._game import Narrator
from ..core._options import option_names, public_options, read_options, write_options
from ..core._text import MAX_NUMBER
from ..core._values import FrozenMap, fields_of
from . import _api, _save
from ._dialogue import read_answer, status, tell
from ._formats.facts import explain_fact, holds
from ._formats.givens import DEFAULT_RULES, amend, facts, new_game
from ._model.board import BLOCKS, FACES, PIECES, TEAMS, Team
from ._model.effects import CHIP, DIE, END_BLOCK, REASONS, Effect, StandardEffect
from ._model.events import EVENT_KINDS, Event
from ._model.hooks import NAME, RULEBOOK, STANDARD, House, Rule, Under
from ._model.options import MOST_PLAYERS, USUAL_STOCK, Rules, catchers, rules_under, usual_stock
from ._model.prompts import Prompt, StandardPrompt
from ._model.state import State, checked
from ._model.tokens import BUILT_IN, ROADKILL
from ._model.vocabulary import TABLED
from ._pictures.svg import render_svg
from ._pictures.text import render_text
from ._rules import choices, legality
from ._rules.machine import outcome


def _own(house: House, state: State) -> State:
    """A game plays and judges only its own states. The tools check a start by its `outcome`."""
    its = checked(state).rules._house
    if its is not house and its != house:
        raise _of_another_game("This is a state", its, house)
    return state


def _of_another_game(what: str, its: House, wanted: House) -> SetupError:
    other = "another variant of that name" if its.name == wanted.name else wanted.name
    return SetupError(
        f"{what} of {its.name}, not of {other}. Each game makes its own, from its options."
    )


def _read_options(house: House, options: Mapping[str, str]) -> Rules:
    return read_options(Rules, options, partial(rules_under, house))


def _new_game(
    house: House,
    rules: Rules = DEFAULT_RULES,
    *,
    players: Mapping[str, str | Sequence[str]] | None = None,
    given: str | Iterable[str] = (),
) -> State:
    """Accept the standard game's `Rules` too. A default stock then becomes the variant's stock."""
    if isinstance(rules, Rules) and rules._house != house:
        if rules._house != STANDARD:
            raise _of_another_game("These are rules", rules._house, house)
        options = {name: getattr(rules, name) for name in option_names(Rules)}
        if rules.stock == USUAL_STOCK:
            del options["stock"]
        rules = rules_under(house, **options)
    return new_game(rules, players=players, given=given)


def _step(house: House, state: State, event: Event | str) -> Step[State, Event, Effect]:
    return _api.step(_own(house, state), event)


def _outcome(house: House, state: State) -> Outcome[Team] | None:
    return outcome(_own(house, state))


def effect_fields(state: State, kind: str) -> dict[str, Collection[object]]:
    """Each field of this kind of effect, with the values that it can have in this game."""
    rules = state.rules
    house_rules = sorted(rules._house.names)
    tokens = tuple(dict.fromkeys([*rules.tokens, *house_rules]))
    tokens_by_kind: dict[str, Collection[object]] = {
        **dict.fromkeys(("caught", "released"), catchers(rules)),
        "held": (*catchers(rules), *(rule.name for rule in rules._house.hooks.distance)),
        "stopped": (ROADKILL.name,),
    }
    values: dict[str, Collection[object]] = {
        "rule": (*RULEBOOK, *house_rules),
        **dict.fromkeys(("team", "winner"), TEAMS),
        **dict.fromkeys(("piece", "into"), PIECES),
        **dict.fromkeys(("block", "from", "to"), BLOCKS[: rules._track.size]),
        **dict.fromkeys(("spent", "locked"), (True, False)),
        **dict.fromkeys(("turn", "race"), range(1, MAX_NUMBER + 1)),
        "face": FACES,
        "count": range(MAX_NUMBER + 1),
        "token": tokens_by_kind.get(kind, tokens),
        "cause": (CHIP, DIE) if kind == "stack-failed" else (DIE, END_BLOCK, *tokens),
        "distances": (None, *map(list, rules.distances.values())),
        "gap": (None, rules.senior_gap),
        "stops_on": (None, ROADKILL.name),
        "tree": ("allowed", "medium", "complete"),
        "player": [name for names in state.players.values() for name in names],
        "reason": tuple(REASONS),
    }
    return fields_of(kind, get_args(Effect), values)


BlackIce: TypeAlias = HostGame[Rules, State, Event, Effect, Prompt, Team]

GAME: BlackIce = HostGame(
    name=NAME,
    read_options=Under(_read_options, STANDARD),
    write_options=write_options,
    new_game=Under(_new_game, STANDARD),
    step=Under(_step, STANDARD),
    standard_step=Under(_step, STANDARD),
    parse_event=_api.parse_event,
    legal_events=choices.legal_events,
    outcome=Under(_outcome, STANDARD),
    goal=(
        "Be the first team to drive its three pieces home and stack them into a tree; "
        "or, once any piece has crashed, end the race with more pieces left."
    ),
    sides=TEAMS,
    max_players=MOST_PLAYERS,
    options=public_options(Rules),
    rulebook=RULEBOOK,
    tokens=FrozenMap({name: token.rule for name, token in BUILT_IN.items()}),
    prompt_kinds=tuple(prompt.kind for prompt in get_args(StandardPrompt)),
    event_kinds=EVENT_KINDS,
    effect_kinds=tuple(effect.kind for effect in get_args(StandardEffect)),
    refusal_codes=legality.REFUSAL_CODES,
    outcome_reasons=tuple(REASONS),
    random_model="uniform choices, fair dice, and tokens placed at random",
    prompt=_api.prompt,
    chances=choices.chances,
    random_event=_api.random_event,
    holds=holds,
    facts=facts,
    amend=amend,
    explain_fact=explain_fact,
    effect_fields=effect_fields,
    to_json=_save.to_json,
    from_json=Under(_save.load, STANDARD),
    to_dict=_save.to_dict,
    render_text=render_text,
    render_svg=render_svg,
    side_of=_api.side_of,
    is_chance=_api.is_chance,
    event_from_dict=_save.event_from_dict,
    position_key=choices.position_key,
    turns_left=choices.turns_left,
    read_answer=read_answer,
    narrate=Narrator(_api.step, tell),
    status=status,
)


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

    house = checked_house(name, house_rules)
    return attrs.evolve(
        GAME,
        name=house.name,
        read_options=Under(_read_options, house),
        new_game=Under(_new_game, house),
        step=Under(_step, house),
        outcome=Under(_outcome, house),
        from_json=Under(_save.load, house),
        prompt_kinds=tuple(prompt.kind for prompt in get_args(Prompt)),
        effect_kinds=tuple(effect.kind for effect in get_args(Effect)),
        options=_with_defaults(house, GAME.options),
        rulebook=FrozenMap({**GAME.rulebook, **{r.name: _text_of(r) for r in house.rules}}),
        tokens=FrozenMap({**GAME.tokens, **{name: name for name in house.tokens}}),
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
