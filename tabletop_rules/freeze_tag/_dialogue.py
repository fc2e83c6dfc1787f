"""Talking with a player: reading a short answer, and saying who did what and how things stand."""

from __future__ import annotations  # So that help() shows the types by their short names.

from random import Random

from ..core import NotationError, Step
from ..core._checks import check_rng
from ..core._errors import add_examples
from ..core._sentences import addressed
from . import _api, _notation
from ._effects import Effect, TurnStarted
from ._events import Event
from ._options import DEFAULT_PLAYERS, Side
from ._state import State, checked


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
        flicks = _notation.parse_deed(text, checked(state))
        if not flicks:
            return _api.parse_event(text, state)
    except NotationError as error:
        add_examples(error, _api.legal_events(state)[:1])
        raise
    legal = [flick for flick in flicks if not _api.why_not(state, flick)]
    if len({_api.apply(state, flick) for flick in legal}) > 1:
        raise NotationError(f"Which penny? Say, for example, '{legal[0]}'.")
    return (legal or flicks)[0]


def status(state: State) -> str:
    """What is awaited or, at the end, who won and why, with the players' names.

    >>> from tabletop_rules import freeze_tag
    >>> freeze_tag.status(freeze_tag.new_game(players={"nickel": "Bo"}, given="all pennies frozen"))
    'Winner: nickel (Bo), by freezing every penny.'
    """
    if result := _api.outcome(state):
        winner = _named(state, result.winner)
        return f"Winner: {winner[0].lower()}{winner[1:]}, {result._wording}."
    return str(_api.prompt(state))


def narrate(state: State, event: Event | str, *, cite: bool = False) -> str:
    """A line for a log: who did what in this state, and what came of it. It raises as `step` does.

    With `cite`, each effect is followed by its rule's number.

    >>> from tabletop_rules import freeze_tag
    >>> state = freeze_tag.new_game(players={"pennies": "Ann"})
    >>> freeze_tag.narrate(state, "penny hit nickel", cite=True)
    'Pennies (Ann): penny 1 hit nickel. Penny 1 collides with the nickel and is frozen. [FT5]'
    """
    return tell(state, _api.step(state, event), cite)


def tell(state: State, step: Step[State, Event, Effect], cite: bool) -> str:
    _, event, effects = step
    news = (effect for effect in effects if not isinstance(effect, TurnStarted))
    sentences = (f"{effect} [{effect.rule}]" if cite else str(effect) for effect in news)
    return " ".join([f"{_named(state, _api.side_of(state, event))}: {event}.", *sentences])


def _named(state: State, side: Side | None) -> str:
    assert side is not None  # A legal event has a side, and there are no draws.
    return addressed(side, state.players[side][0], DEFAULT_PLAYERS.values())
