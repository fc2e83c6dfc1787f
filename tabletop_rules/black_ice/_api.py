"""Playing a race. Each function checks its arguments, reads any text, and calls the rules."""

from __future__ import annotations  # So that help() shows the types by their short names.

from random import Random

from ..core import IllegalEventError, Refusal, Step
from ..core._values import check_rng
from ._formats import notation
from ._model.board import Team
from ._model.effects import Effect
from ._model.events import Event, Flip, NamedRoll, PlayAgain, Roll
from ._model.hooks import Under
from ._model.phases import Placing
from ._model.prompts import Prompt
from ._model.race import Race
from ._model.state import State, checked
from ._rules import asking, choices, legality, machine, turn
from ._rules.draft import Draft


def step(state: State, event: Event | str) -> Step[State, Event, Effect]:
    """Play one event, typed or as text. Raises `IllegalEventError` if the rules refuse it.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game(given="toll at a3")
    >>> state, event, effects = black_ice.step(state, "rolled 3,5,1")
    >>> print(*effects[:2], sep="\\n")
    Red small drives from a0 to a3.
    Red small stops on the toll at a3: it sits out its next turn.
    """
    race = Draft(checked(state))
    if isinstance(event, str):
        event = parse_event(event, state)
    if refusal := legality.why_not(race, state._phase, event):
        raise _refused(state, refusal)
    phase = asking.play(race, state, event)  # Any event may stop to ask a question.
    return Step(race.freeze(phase), event, tuple(race.effects))


def plain_event(state: State, event: Event) -> Event:
    """Named dice as a plain roll. Dice that the rules refuse have no order, so they raise."""
    if type(event) is not NamedRoll:
        return event
    if refusal := why_not(state, event):
        raise _refused(state, refusal)
    return turn.in_dice_order(Race(state), state._phase, event)


def _refused(state: State, refusal: Refusal) -> IllegalEventError:
    """The message is for the player. A note is for the programmer, who sees it in a traceback."""
    error = IllegalEventError(refusal)
    if refusal.code == "not-awaited" and isinstance(state._phase, Placing):
        error.add_note(
            "To skip the placing, play random_placements(state, rng), or start from "
            "new_game(given='empty board'), which a script writes 'given empty board'."
        )
    return error


def apply(state: State, *events: Event | str) -> State:
    """The state after these events.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game(given="empty board")
    >>> black_ice.apply(state, "rolled 3,5,1", "rolled 2,2,2").piece("yellow small").block
    'f41'
    """
    checked(state)
    for event in events:
        state = step(state, event).state
    return state


def why_not(state: State, event: Event | str) -> Refusal | None:
    """The refusal that `step` would raise, if any. Unreadable text still raises.

    >>> from tabletop_rules import black_ice
    >>> print(black_ice.why_not(black_ice.new_game(), "placed toll at a0"))
    a0 is an end block. Tokens go on rows 1 to 42. [end-block, BI3]
    """
    event = _typed(state, event)
    return legality.why_not(Race(state), state._phase, event)


def side_of(state: State, event: Event | str) -> Team | None:
    """The team that would be acting, legally or not: the one named, or else the one asked.

    It is ``None`` for ``play again``, which anyone may say, and where no team is named or asked.

    >>> from tabletop_rules import black_ice
    >>> print(black_ice.side_of(black_ice.new_game(), "yellow placed toll at a30"))
    yellow
    """
    event = _typed(state, event)
    return None if isinstance(event, PlayAgain) else legality.acting_team(state._phase, event)


def is_chance(state: State, event: Event | str) -> bool:
    """Whether this is a roll or a flip, which a server makes itself and never takes from a client.

    >>> from tabletop_rules import black_ice
    >>> black_ice.is_chance(black_ice.new_game(given="empty board"), "red rolled 6,6,6")
    True
    """
    return isinstance(_typed(state, event), Roll | Flip)


def _typed(state: State, event: Event | str) -> Event:
    """The event as it was said, so any dice still have their names."""
    tokens, options = checked(state).rules.tokens, state._phase.options
    if isinstance(event, str):
        return notation.parse_event(event, tokens, options)
    return legality.checked_event(event)


def prompt(state: State) -> Prompt | None:
    """What is awaited, or ``None`` when the game is over.

    >>> from tabletop_rules import black_ice
    >>> prompt = black_ice.prompt(black_ice.new_game(given=["troll at a3", "red small at a3"]))
    >>> print(prompt.kind, prompt, sep="\\n")
    chip
    Red: flip the chip for red small; yes gets it past the troll.
    """
    return machine.prompt(Race(checked(state)), state._phase)


def random_event(state: State, rng: Random) -> Event:
    """A fair roll or flip; or, drawn uniformly, an option or a block for one of the team's tokens."""
    check_rng(rng)
    return choices.random_event(checked(state), rng)


def _chances_under(its_step: object, state: State) -> choices.Odds:
    """Only our own `step` is known to play some rolls alike. A host's may tell any two apart."""
    return choices.random_odds(state, merge=its_step is step or isinstance(its_step, Under))


# Exact odds ask a game's `random_event` for these, or a policy, which this function can be too.
random_event.chances_under = _chances_under  # type: ignore[attr-defined]


def parse_event(text: str, state: State) -> Event:
    """The typed event for this text. The state says which tokens and options there are.

    It also puts named dice in order. If the rules refuse those, this raises as `step` would.

    >>> from tabletop_rules import black_ice
    >>> black_ice.parse_event("Places black ice on C17.", black_ice.new_game())
    Place(token='ice', block='c17', team=None)
    """
    tokens, options = checked(state).rules.tokens, state._phase.options
    return plain_event(state, notation.parse_event(text, tokens, options))
