"""Talking with a player: reading a short answer, and saying who did what and how things stand."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections import Counter
from random import Random
from typing import assert_never

from ..core import NotationError, Step
from ..core._drawing import clip
from ..core._messages import add_examples, addressed, listed
from ..core._values import check_rng
from . import _api
from ._formats import notation
from ._model.board import OPPONENT, Team
from ._model.effects import DIE, REASONS, Effect, Moved, Placed, TurnStarted
from ._model.events import Choose, Event, Flip, Pass, Place, PlayAgain, Roll
from ._model.options import DEFAULT_PLAYERS
from ._model.race import Race
from ._model.state import State, checked
from ._rules.choices import chances
from ._rules.machine import awaited, outcome, player_asked


def read_answer(state: State, text: str, rng: Random) -> Event:
    """The event that a player means by a line: any that `parse_event` reads, or a short answer.

    Those are dice, named or not, ``yes`` or ``no``, a token with its block, and one of a choice's
    options. For a bare ``roll`` or ``flip``, the `rng` decides.

    >>> from random import Random
    >>> from tabletop_rules import black_ice
    >>> for text in "3 5 1", "Yes!", "toll at a3":
    ...     print(black_ice.read_answer(black_ice.new_game(), text, Random()))
    rolled 3,5,1
    flipped yes
    placed toll at a3
    """
    check_rng(rng)
    tokens, phase = checked(state).rules.tokens, state._phase
    try:
        if phase.options:
            return _api.plain_event(state, notation.parse_choice(text, tokens, phase.options))
        answer = notation.parse_answer(text, tokens)
    except NotationError as error:
        add_examples(error, awaited(phase).examples)
        raise
    if not isinstance(answer, type):
        return _api.plain_event(state, answer)
    if (odds := chances(state)) and isinstance(odds[0][0], answer):
        return _api.random_event(state, rng)
    raise NotationError(f"There is nothing to {answer.kind} now. {status(state)}")


def status(state: State) -> str:
    """What is awaited or, at the end, who won and why, with the players' names.

    >>> from tabletop_rules import black_ice
    >>> wrecks = ["red small wrecked", "red medium wrecked", "red large wrecked"]
    >>> black_ice.status(black_ice.new_game(players={"yellow": ["Bo", "Cy"]}, given=wrecks))
    'Winner: yellow (Bo and Cy), with more pieces left, 3 to 0.'
    """
    if not (result := outcome(state)):
        return str(_api.prompt(state))
    team = Team(str(result.winner))  # There are no draws.
    names = listed((clip(name, 24) for name in state.players[team]), "and")
    winner = team if names == DEFAULT_PLAYERS[team] else f"{team} ({names})"
    left = Counter(piece.piece.team for piece in state.pieces.values() if piece.block)
    score = "" if result.reason == "tree" else f", {left[team]} to {left[OPPONENT[team]]}"
    return f"Winner: {winner}, {REASONS[result.reason].wording}{score}."


def narrate(state: State, event: Event | str, *, cite: bool = False) -> str:
    """A line for a log: who did what in this state, and what came of it. It raises as `step` does.

    With `cite`, anything but a plain drive is followed by its rule's number.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game(players={"red": "Ann"}, given=["troll at a3", "red small at a3"])
    >>> black_ice.narrate(state, "flipped yes", cite=True)
    'Red (Ann) flips yes. The troll lets red small go. [BI8]'
    """
    return tell(state, _api.step(state, event), cite)


def tell(state: State, step: Step[State, Event, Effect], cite: bool) -> str:
    _, event, effects = step
    news = (effect for effect in effects if not isinstance(effect, Placed | TurnStarted))
    return " ".join([_deed(state, event), *map(_cited if cite else str, news)])


def _deed(state: State, event: Event) -> str:
    if isinstance(event, PlayAgain):
        return "The teams play again."
    team, race = _api.side_of(state, event), Race(state)
    assert team is not None
    # BI1: a team's first player places, even when it is the other team that is asked.
    player = race.names(team)[0] if isinstance(event, Place) else player_asked(race, state._phase)
    doer = addressed(team, player, [DEFAULT_PLAYERS[team]])
    match event:
        case Place(token, block):
            return f"{doer} places {token} at {block}."
        case Roll(dice):
            return f"{doer} rolls {', '.join(map(str, dice))}."
        case Flip(yes):
            return f"{doer} flips {'yes' if yes else 'no'}."
        case Choose(option):
            return f"{doer} chooses {option}."
        case Pass():
            return f"{doer} passes."
        case _:
            assert_never(event)


def _cited(effect: Effect) -> str:
    plain = isinstance(effect, Moved) and effect.cause == DIE
    return str(effect) if plain else f"{effect} [{effect.rule}]"
