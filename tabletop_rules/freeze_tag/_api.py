"""Playing a game. Each function checks its arguments, reads any text, and calls the rules."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import get_args

from ..core import HostGame, IllegalEventError, NotationError, Refusal, SetupError, Step
from ..core._game import Narrator
from ..core._messages import add_examples, addressed, quote, wrong_type
from ..core._options import public_options, read_options, write_options
from ..core._values import check_rng, fields_of, read_players
from . import _rules, _state, _text
from ._choices import EveryFlick, Skill, legal_events
from ._events import EVENT_KINDS, Effect, Event, Flick, Pass, TurnStarted
from ._options import DEFAULT_PLAYERS, NAME, NICKEL, RULEBOOK, SIDES, Rules, Side, coins_of
from ._pictures import render_svg, render_text
from ._rules import WINS, Draft, play, resolve
from ._save import event_from_dict, from_json, to_dict, to_json
from ._state import Prompt, PromptKind, State, checked, outcome, position_key, prompt, turns_left
from ._text import amend, facts

_DEFAULT_RULES = Rules()
DEFAULT_SKILL = Skill()


def new_game(
    rules: Rules = _DEFAULT_RULES,
    *,
    players: Mapping[Side, str | Sequence[str]] | Mapping[str, str | Sequence[str]] | None = None,
    given: str | Iterable[str] = (),
) -> State:
    """The first state: the opening, or the position that the `given` facts describe.

    `players` maps a side to its player's name. Raises a `SetupError` that lists the faults.

    >>> from tabletop_rules import freeze_tag
    >>> freeze_tag.new_game(players={"pennies": "Ann", "nickel": "Bo"})
    <Freeze Tag, opening: all free>
    >>> freeze_tag.new_game(given=["turn nickel", "penny 2 frozen"])
    <Freeze Tag, nickel to flick: penny 2 frozen>
    """
    if not isinstance(rules, Rules):
        raise SetupError(f"rules must be freeze_tag.Rules, not {quote(rules)}.")
    faults: list[str] = []
    return _text.new_game(rules, read_players(players, DEFAULT_PLAYERS, 1, faults), given, faults)


def rematch(state: State) -> State:
    """The next game, with the roles switched (FT8). Refused as ``not-over`` before the end."""
    if not outcome(state):
        raise IllegalEventError(_rules.not_over(state))
    return _text.new_game(state.rules, state._players[::-1], (), [])


def step(state: State, event: Event | str) -> Step[State, Event, Effect]:
    """Play one event, typed or as text. Raises `IllegalEventError` if the rules refuse it.

    >>> from tabletop_rules import freeze_tag
    >>> state, event, effects = freeze_tag.step(freeze_tag.new_game(), "penny hit nickel")
    >>> print(event, *effects, sep="\\n")
    penny 1 hit nickel
    Penny 1 collides with the nickel and is frozen.
    """
    event = _typed(state, event)
    if refusal := _rules.why_not(state, event):
        raise IllegalEventError(refusal)
    return play(state, event)


def apply(state: State, *events: Event | str) -> State:
    """The state after these events.

    >>> from tabletop_rules import freeze_tag
    >>> freeze_tag.apply(freeze_tag.new_game(), "penny missed", "penny missed", "penny hit nickel")
    <Freeze Tag, nickel to flick: penny 3 frozen>
    """
    checked(state)
    for event in events:
        state = step(state, event).state
    return state


def why_not(state: State, event: Event | str) -> Refusal | None:
    """The refusal that `step` would raise, if any. Unreadable text still raises.

    >>> from tabletop_rules import freeze_tag
    >>> refusal = freeze_tag.why_not(freeze_tag.new_game(), "passed")
    >>> refusal.code, refusal.rule
    ('cannot-pass', 'FT2')
    """
    return _rules.why_not(state, _typed(state, event))


def side_of(state: State, event: Event | str) -> Side | None:
    """The side that would be acting, legally or not: the one whose coin is flicked, or that passes.

    It is ``None`` only for a pass that names no side, once the game is over.

    >>> from tabletop_rules import freeze_tag
    >>> print(freeze_tag.side_of(freeze_tag.new_game(), "nickel hit penny 1"))
    nickel
    """
    event = _typed(state, event)
    if isinstance(event, Flick):
        return Side.NICKEL if event.coin == NICKEL else Side.PENNIES
    return _state.side_to_move(state) if event.side is None else event.side


def is_chance(state: State, event: Event | str) -> bool:
    """Always false: skill decides a flick, not dice."""
    _typed(state, event)
    return False


def _typed(state: State, event: Event | str) -> Event:
    checked(state)
    if isinstance(event, str):
        return _text.parse_event(event, state)
    if not isinstance(event, Flick | Pass):
        raise wrong_type("a Freeze Tag event or its text", event)
    return event


def preview(state: State, flick: Flick | str) -> tuple[Effect, ...]:
    """The effects of a flick still under way. As the flick grows, they only grow."""
    event = step(state, flick).event
    if not isinstance(event, Flick):
        raise wrong_type("a flick", event)
    table = Draft(state)
    resolve(table, event)
    return tuple(table.effects)


def chances(state: State) -> Sequence[tuple[Event, Fraction]]:
    """Always empty: skill decides a flick, not dice."""
    checked(state)
    return ()


def random_event(state: State, rng: Random) -> Event:
    """A plausible flick, as the default `Skill` would make it."""
    return DEFAULT_SKILL(state, rng)


# Hosts can pass this function as a policy, and exact odds ask a policy for its `chances`.
random_event.chances = DEFAULT_SKILL.chances  # type: ignore[attr-defined]


def parse_event(text: str, state: State) -> Event:
    """The typed event for this text. The state decides which penny a bare ``penny`` is.

    If no penny fits there is no such event, so this raises the refusal that `step` would.

    >>> from tabletop_rules import freeze_tag
    >>> freeze_tag.parse_event("The penny tagged the nickel.", freeze_tag.new_game())
    Flick(coin=1, happenings=(Hit(a=1, b='nickel'),))
    """
    event = _text.parse_event(text, checked(state))
    if _rules.is_unmatched(event) and (refusal := _rules.why_not(state, event)):
        raise IllegalEventError(refusal)
    return event


def holds(state: State, fact: str) -> bool:
    """Whether a fact is true.

    >>> from tabletop_rules import freeze_tag
    >>> freeze_tag.holds(freeze_tag.new_game(), "penny 2 frozen")
    False
    """
    return _text.language(checked(state).rules).holds(state, fact)


# Talking with a player


def read_answer(state: State, text: str, rng: Random) -> Event:
    """The event that a player means by a line: any that `parse_event` reads, or a short answer.

    That is a flick without its coin, unless it matters which penny that was. No answer is left to
    chance, so the `rng` is not used: it is there so that one host can serve both games.

    >>> from random import Random
    >>> from tabletop_rules import freeze_tag
    >>> state = freeze_tag.new_game(given="turn nickel")
    >>> print(freeze_tag.read_answer(state, "Hit penny 2!", Random()))
    nickel hit penny 2
    """
    check_rng(rng)
    try:
        flicks = _text.parse_deed(text, checked(state))
        if not flicks:
            return parse_event(text, state)
    except NotationError as error:
        add_examples(error, legal_events(state)[:1])
        raise
    legal = [flick for flick in flicks if not why_not(state, flick)]
    if len({apply(state, flick) for flick in legal}) > 1:
        raise NotationError(f"Which penny? Say, for example, '{legal[0]}'.")
    return (legal or flicks)[0]


def status(state: State) -> str:
    """What is awaited or, at the end, who won and why, with the players' names.

    >>> from tabletop_rules import freeze_tag
    >>> freeze_tag.status(freeze_tag.new_game(players={"nickel": "Bo"}, given="all pennies frozen"))
    'Winner: nickel (Bo), by freezing every penny.'
    """
    if result := outcome(state):
        winner = _named(state, result.winner)
        return f"Winner: {winner[0].lower()}{winner[1:]}, {result._wording}."
    return str(prompt(state))


def narrate(state: State, event: Event | str, *, cite: bool = False) -> str:
    """A line for a log: who did what in this state, and what came of it. It raises as `step` does.

    With `cite`, each effect is followed by its rule's number.

    >>> from tabletop_rules import freeze_tag
    >>> state = freeze_tag.new_game(players={"pennies": "Ann"})
    >>> freeze_tag.narrate(state, "penny hit nickel", cite=True)
    'Pennies (Ann): penny 1 hit nickel. Penny 1 collides with the nickel and is frozen. [FT5]'
    """
    return tell(state, step(state, event), cite)


def tell(state: State, step: Step[State, Event, Effect], cite: bool) -> str:
    _, event, effects = step
    news = (effect for effect in effects if not isinstance(effect, TurnStarted))
    sentences = (f"{effect} [{effect.rule}]" if cite else str(effect) for effect in news)
    return " ".join([f"{_named(state, side_of(state, event))}: {event}.", *sentences])


def _named(state: State, side: Side | None) -> str:
    assert side is not None  # A legal event has a side, and there are no draws.
    return addressed(side, state.players[side][0], DEFAULT_PLAYERS.values())


# The game as one value, for the tools and for hosts of several games


def effect_fields(state: State, kind: str) -> dict[str, Collection[object]]:
    """Each field of this kind of effect, with the values that it can have in this game."""
    values: dict[str, Collection[object]] = {
        "rule": tuple(RULEBOOK),
        "penny": state.pennies,
        "coin": coins_of(state.rules),
        "to_centre": (True, False),
        "side": SIDES,
        "winner": SIDES,
        "reason": tuple(WINS),
    }
    return fields_of(kind, get_args(Effect), values)


def _read_options(options: Mapping[str, str]) -> Rules:
    return read_options(Rules, options)  # With a `partial`, a copy of GAME would not equal GAME.


GAME: HostGame[Rules, State, Event, Effect, Prompt, Side] = HostGame(
    name=NAME,
    read_options=_read_options,
    write_options=write_options,
    new_game=new_game,
    step=step,
    standard_step=step,
    every_flick=EveryFlick,
    parse_event=parse_event,
    legal_events=legal_events,
    outcome=outcome,
    goal=(
        "The nickel wins by freezing every penny with hits; the pennies can win only if an option is "
        "set, by knocking it off (limited_borders) or by outlasting it (turn_limit)."
    ),
    sides=SIDES,
    options=public_options(Rules),
    rulebook=RULEBOOK,
    prompt_kinds=get_args(PromptKind),
    event_kinds=EVENT_KINDS,
    effect_kinds=tuple(effect.kind for effect in get_args(Effect)),
    refusal_codes=_rules.REFUSAL_CODES,
    outcome_reasons=tuple(WINS),
    random_model=str(DEFAULT_SKILL),
    prompt=prompt,
    chances=chances,
    random_event=random_event,
    holds=holds,
    facts=facts,
    amend=amend,
    explain_fact=_text.explain_fact,
    effect_fields=effect_fields,
    to_json=to_json,
    from_json=from_json,
    to_dict=to_dict,
    render_text=render_text,
    render_svg=render_svg,
    side_of=side_of,
    is_chance=is_chance,
    event_from_dict=event_from_dict,
    rematch=rematch,
    position_key=position_key,
    turns_left=turns_left,
    read_answer=read_answer,
    narrate=Narrator(step, tell),
    status=status,
)
