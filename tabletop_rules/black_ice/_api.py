"""The functions that hosts call. Each checks its arguments, reads any text, and calls the rules.

Saves and pictures are imported on first use, which keeps importing the game quick.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, get_args

import attrs

from ..core import IllegalEventError, Outcome, Refusal, SetupError, Step
from ..core._game import described
from ..core._messages import quote
from ..core._values import check_rng, read_players
from ._formats import givens, notation
from ._model.board import TEAMS, Piece, Team
from ._model.effects import Effect
from ._model.events import Event, Flip, NamedRoll, PlayAgain, Roll
from ._model.hooks import STANDARD, Under
from ._model.options import DEFAULT_PLAYERS, MOST_PLAYERS, Rules
from ._model.phases import Placing
from ._model.prompts import Prompt
from ._model.race import Race
from ._model.state import State, checked, one_of
from ._rules import asking, choices, legality, machine, placing, turn
from ._rules.draft import Draft

DEFAULT_RULES = Rules()
_DESCRIBED = (*get_args(Event), *get_args(Effect), *get_args(Prompt))


def new_game(
    rules: Rules = DEFAULT_RULES,
    *,
    players: Mapping[Team, str | Sequence[str]] | Mapping[str, str | Sequence[str]] | None = None,
    given: str | Iterable[str] = (),
) -> State:
    """The first state: the placing, or the position that the `given` facts describe.

    `players` maps a team to one to three names. Raises a `SetupError` that lists the faults.

    >>> from tabletop_rules import black_ice
    >>> print(black_ice.prompt(black_ice.new_game(players={"red": ["Ann", "Bo"]})))
    Red (Ann): place a token (37 left).
    >>> print(black_ice.prompt(black_ice.new_game(given=["toll at a3", "turn yellow"])))
    Yellow: roll three dice for small, medium, large.
    """
    if not isinstance(rules, Rules):
        raise SetupError(f"rules must be black_ice.Rules, not {quote(rules)}.")
    faults: list[str] = []
    names = read_players(players, DEFAULT_PLAYERS, MOST_PLAYERS, faults)
    return givens.new_game(rules, names, given, faults)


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


def outcome(state: State) -> Outcome[Team] | None:
    """Who won and why, or ``None`` while the game goes on, as it does after a tie.

    >>> from tabletop_rules import black_ice
    >>> wrecks = ["red small wrecked", "red medium wrecked", "red large wrecked"]
    >>> print(black_ice.outcome(black_ice.new_game(given=wrecks)))
    Winner: yellow, with more pieces left.
    """
    return machine.outcome(checked(state)._phase)


def parse_event(text: str, state: State) -> Event:
    """The typed event for this text. The state says which tokens and options there are.

    It also puts named dice in order. If the rules refuse those, this raises as `step` would.

    >>> from tabletop_rules import black_ice
    >>> black_ice.parse_event("Places black ice on C17.", black_ice.new_game())
    Place(token='ice', block='c17', team=None)
    """
    tokens, options = checked(state).rules.tokens, state._phase.options
    return plain_event(state, notation.parse_event(text, tokens, options))


def to_json(state: State) -> str:
    """The state's save.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game()
    >>> black_ice.from_json(black_ice.to_json(state)) == state
    True
    """
    from ._formats import save

    return save.to_json(checked(state))


def from_json(text: str | bytes) -> State:
    """The state in a save. Raises `FormatError` unless it is one that the rules allow."""
    from ._formats import save

    return save.from_json(text, STANDARD, apply)


def to_dict(
    value: State | Step[State, Event, Effect] | Event | Effect | Prompt | Outcome[Team] | Refusal,
) -> dict[str, Any]:
    """JSON-ready data: a state as its save, and anything else as its `kind` and its fields."""
    from ._formats import save

    if isinstance(value, State):
        return save.to_dict(value)
    return described(value, _DESCRIBED, to_dict)


def event_from_dict(data: object) -> Event:
    """The reverse of `to_dict`. `text` is not read. Raises a `FormatError` that names the place.

    >>> from tabletop_rules import black_ice
    >>> print(black_ice.event_from_dict({"kind": "roll", "dice": [3, 5, 1]}))
    rolled 3,5,1
    """
    from ._formats import save

    return save.event_from_dict(data)


def render_text(state: State, view: Team | str = Team.RED, *, captions: bool = True) -> str:
    """The board from one team's side, within 80 by 24. A long track shows the rows near pieces.

    Without `captions`, it is only the road.
    """
    from ._pictures import text

    return text.render_text(checked(state), one_of(TEAMS, view), captions)


def render_svg(
    state: State,
    view: Team | str = Team.RED,
    *,
    id_prefix: str = "",
    captions: bool = True,
    heading: bool = True,
    upright: bool = False,
) -> str:
    """The whole board as SVG. Each block is a group with its name as `data-block`.

    Its `id` is that name after the `id_prefix`. Without `captions`, the picture has no words, and
    without a `heading` it lacks only the title and the status. An `upright` road suits a phone.
    """
    from ._pictures import svg

    state, view = checked(state), one_of(TEAMS, view)
    return svg.render_svg(
        state, view, id_prefix, captions=captions, heading=heading, upright=upright
    )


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

    def __call__(self, state: State, rng: Random, team: Team | str | None = None) -> Event:
        """An event for the team that is asked, or a placing for a `team` that may place now."""
        from ._planning.planner import plan

        check_rng(rng)
        phase = checked(state)._phase
        if team is not None:
            race, team = Race(state), one_of(TEAMS, team)
            if not placing.can_place(race, team):
                raise ValueError(f"There is nothing for {team} to place now.")
            return plan(race, team, rng)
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
