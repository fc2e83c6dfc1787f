"""The two questions: how will it end, and will this come true?"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial, reduce
from operator import add
from typing import Any

from .._tools.holds import holds
from .._tools.play import UNFINISHED, Policy, play_faults
from .._tools.reports import models_of
from ..core import Game, Outcome
from ..core._checks import builtin, is_whole
from ..core._errors import raise_faults, wrong_type
from ..core._game import EventT, StateT, check_game
from ..core._sentences import quote
from ..core._text.scanner import MAX_NUMBER
from ._chain import MAX_STATES, Number, Question
from ._exploring import explore
from ._results import Odds, marked
from ._solving import flow, flow_within

MAX_WITHIN = 10_000


def odds(
    game: Game[Any, StateT, EventT, Any],
    state: StateT,
    *,
    until: str | None = None,
    policies: Mapping[Any, Policy[StateT, EventT]] | None = None,
    exact: bool = True,
    max_states: int = MAX_STATES,
    progress: Callable[[str], object] | None = None,
) -> Odds:
    """The figures that an endless `Simulation` with this `until` and these `policies` would give.

    They are `Fraction`s, or with ``exact=False`` floats, which are quicker and good to 1e-9. Past
    `max_states` positions, this raises `TooManyStatesError`. `progress` is often given a few words
    on how far the work has got.

    >>> from tabletop_rules import analysis, black_ice
    >>> duel = black_ice.new_game(given=[f"{piece} home" for piece in black_ice.Piece])
    >>> analysis.odds(black_ice.GAME, duel).wins["red"]
    Fraction(184, 343)
    """

    def ending(state: StateT, stopped: bool) -> Outcome[str] | None:
        return game.outcome(state) or (Outcome(None, str(until)) if stopped else None)

    question = _question(game, state, ending, until, policies, exact, max_states, None, progress)
    chain, limit_left_out = explore(question)
    stopped, events = flow(chain, question)
    wins: dict[str, Number] = dict.fromkeys(map(str, game.sides), 0)
    endings: dict[str, Number] = {}
    for position, share in stopped.items():
        outcome: Any = chain.endings.get(position, Outcome(None, UNFINISHED))
        endings[outcome.reason] = endings.get(outcome.reason, 0) + share
        if outcome.winner:
            wins[str(outcome.winner)] = wins.get(str(outcome.winner), 0) + share
    whole = _total(stopped.values())
    return Odds(
        wins={side: wins[side] / whole for side in (wins if game.sides else sorted(wins))},
        endings={name: share / whole for name, share in Counter(endings).most_common()},
        events=events,
        positions=len(chain.targets),
        limit_left_out=limit_left_out,
        models=models_of(game, question.policies),
    )


def chance(
    game: Game[Any, StateT, EventT, Any],
    state: StateT,
    fact: str | Callable[[StateT], object],
    *,
    within: int | None = None,
    until: str | None = None,
    policies: Mapping[Any, Policy[StateT, EventT]] | None = None,
    exact: bool = True,
    max_states: int = MAX_STATES,
    progress: Callable[[str], object] | None = None,
) -> Fraction | float:
    """The chance that a fact, or a function of the state, is true now or comes true later.

    `within` allows only so many events. The other arguments are those of `odds`. An answer that
    leaves a far turn limit out is also a `LimitLeftOut`.

    >>> from tabletop_rules import analysis, black_ice
    >>> race = black_ice.new_game(given="toll at a3")
    >>> analysis.chance(black_ice.GAME, race, "red small on toll", within=1)
    Fraction(1, 6)
    """
    if not isinstance(fact, str) and not callable(fact):
        raise wrong_type("a fact, or a function of the state", fact)
    is_true = partial(holds, game, text=fact) if isinstance(fact, str) else fact

    def ending(state: StateT, stopped: bool) -> bool | None:
        return True if is_true(state) else False if stopped or game.outcome(state) else None

    question = _question(game, state, ending, until, policies, exact, max_states, within, progress)
    chain, limit_left_out = explore(question)
    if question.within is None:
        stopped, _ = flow(chain, question)
    else:
        stopped = flow_within(chain, question, question.within)
    true = _total(share for position, share in stopped.items() if chain.endings.get(position))
    answer: Fraction | float = (Fraction(true) if exact else true) / _total(stopped.values())
    return marked(answer) if limit_left_out else answer


def _total(shares: Iterable[Number]) -> Number:
    """Add the shares one by one, so that in floats a subtotal never exceeds the whole total."""
    return reduce(add, shares, 0)


def _question(
    game: Any,
    state: object,
    ending: Callable[[Any, bool], Any],
    until: str | None,
    policies: Any,
    exact: bool,
    max_states: int,
    within: int | None,
    progress: Callable[[str], object] | None,
) -> Question:
    check_game(game).outcome(state)
    question = Question(
        game,
        state,
        ending,
        until=builtin(until),
        policies={} if policies is None else policies,
        exact=builtin(exact),
        max_states=builtin(max_states),
        within=builtin(within),
        tell=(lambda words: None) if progress is None else progress,
    )
    raise_faults(play_faults(game, question.policies, question.until), _faults(question))
    return question


def _faults(question: Question) -> Iterator[str]:
    if type(question.exact) is not bool:
        yield f"exact must be True or False, not {quote(question.exact)}."
    if not is_whole(question.max_states, 1, MAX_NUMBER):
        yield f"max_states must be a whole number from 1, not {quote(question.max_states)}."
    if question.within is not None and not is_whole(question.within, 0, MAX_WITHIN):
        yield f"within must be a whole number of events from 0 to {MAX_WITHIN:,}, not {quote(question.within)}."
    if not callable(question.tell):
        yield f"progress must be a function, not {quote(question.tell)}."
