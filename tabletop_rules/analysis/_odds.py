"""The two questions: how will it end, and will this come true?"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial, reduce
from math import inf
from operator import add
from typing import Any

import attrs

from .._tools import UNFINISHED, Policy, ShownAsText, describe_models, holds, models_of
from ..core._game import EventT, Game, Outcome, StateT
from ..core._messages import wrong_type
from ._chain import MAX_STATES, Chain, Number, Question, Search, TooManyStatesError
from ._solving import flow, flow_within, is_closed, loops

LEFT_OUT = "The turn limit is left out: it is too far off to change any figure by 1e-9."
# Text and data omit an exact fraction whose numerator or denominator reaches their limit.
_MAX_SHOWN, _MAX_DATA = 10**20, 10**1000


class LimitLeftOut:
    """A number from `chance` is also one of these if it leaves a far turn limit out."""


class _Fraction(LimitLeftOut, Fraction):
    def __repr__(self) -> str:
        return f"<{self}, with the turn limit left out>"


class _Float(LimitLeftOut, float):
    __str__ = float.__repr__
    __repr__ = _Fraction.__repr__


@attrs.frozen(kw_only=True)
class Odds(ShownAsText):
    """The chances of `wins` by side and of `endings` by reason. `str()` lays them out.

    `events` is the mean length, which is infinite if play might never end. `positions` counts those
    that were solved, and `models` says what stood in for each side's player. With `limit_left_out`,
    the figures are those of a game with no turn limit, and within 1e-9 of the true ones.
    """

    wins: Mapping[str, Fraction | float]
    endings: Mapping[str, Fraction | float]
    events: Fraction | float
    positions: int
    limit_left_out: bool
    models: Mapping[str, str]

    @property
    def unfinished(self) -> Fraction | float:
        """The chance of play that can never end. It is among the `endings` unless it is 0."""
        return self.endings.get(UNFINISHED, 0 * sum(self.endings.values()))

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data. A figure is its `value`, and its `exact` text if it has one."""
        return attrs.asdict(self) | {
            "wins": {side: as_data(chance) for side, chance in self.wins.items()},
            "endings": {ending: as_data(chance) for ending, chance in self.endings.items()},
            "unfinished": as_data(self.unfinished),
            "events": as_data(self.events),
        }

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        count = f"{self.positions:,} position{'s' * (self.positions > 1)}"
        yield f"{count}. {describe_models(self.models)}"
        for title, chances in (("Wins", self.wins), ("Endings", self.endings)):
            yield f"\n{title}"
            yield from [f"  {name:<12} {as_text(c)}" for name, c in chances.items()] or ["  none"]
        if self.events == inf:
            yield "\nUnfinished play can never end, so there is no mean length."
        else:
            yield f"\nEvents: mean {_value(self.events):.6g}{_beside(self.events)}"
        if self.limit_left_out:
            yield LEFT_OUT


def as_text(chance: Fraction | float) -> str:
    """The chance as a percentage. Only exactly 0 or 1 is shown as 0% or 100%."""
    percent = f"{float(chance):.4%}"
    if 0 < chance < 1 and percent in ("0.0000%", "100.0000%"):
        percent = "<0.0001%" if chance < 0.5 else ">99.9999%"
    return f"{percent:>9}{_beside(chance)}"


def _beside(number: Fraction | float) -> str:
    exact = _exact(number, _MAX_SHOWN)
    return f"  {exact}" if exact and "/" in exact else ""


def as_data(number: Fraction | float) -> dict[str, object]:
    value = _value(number)
    return {"value": None if value == inf else value, "exact": _exact(number, _MAX_DATA)}


def _value(number: Fraction | float) -> float:
    return float(number) if number < 1e308 else inf


def _exact(number: Fraction | float, most: int) -> str | None:
    fits = isinstance(number, Fraction) and max(number.as_integer_ratio()) < most
    return str(number) if fits else None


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

    They are `Fraction`s, or with ``exact=False`` floats, which are quicker. Those are good to 1e-9,
    or a long mean length to twelve digits. Past `max_states` positions, this raises
    `TooManyStatesError`. `progress` is often given a few words on how far the work has got.

    >>> from tabletop_rules import analysis, black_ice
    >>> duel = black_ice.new_game(given=[f"{piece} home" for piece in black_ice.Piece])
    >>> analysis.odds(black_ice.GAME, duel).wins["red"]
    Fraction(184, 343)
    """

    def ending(state: StateT, stopped: bool) -> Outcome[str] | None:
        return game.outcome(state) or (Outcome(None, str(until)) if stopped else None)

    policies = {} if policies is None else policies
    question = Question(game, state, ending, until, policies, exact, max_states, None, progress)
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

    policies = {} if policies is None else policies
    question = Question(game, state, ending, until, policies, exact, max_states, within, progress)
    chain, limit_left_out = explore(question)
    if question.within is None:
        stopped, _ = flow(chain, question)
    else:
        stopped = flow_within(chain, question, question.within)
    true = _total(share for position, share in stopped.items() if chain.endings.get(position))
    answer: Fraction | float = (Fraction(true) if exact else true) / _total(stopped.values())
    marked = _Fraction if isinstance(answer, Fraction) else _Float
    return marked(answer) if limit_left_out else answer


def _total(shares: Iterable[Number]) -> Number:
    """Add the shares one by one, so that in floats a subtotal never exceeds the whole total."""
    return reduce(add, shares, 0)


# What counts as one position, and whether a turn limit is far enough to leave out

# A turn limit is left out if the chance of reaching it is below this. Even if the game then went on
# for a million events, no figure would change by 1e-9.
_FAR = 1e-15
_SPECK = 1e-24  # A chance too small to be worth following.
# Play is followed toward the limit for _TURNS turns, and then while it has taken fewer steps than
# _STEPS times `max_states`, which is a few seconds' worth.
_TURNS, _STEPS = 1000, 100
_TOO_LONG = (
    "Play from here can last so long that the turn limit may matter, and the limit is too high to "
    "play out. Try it with no turn limit. Simulate instead, or raise max_states."
)


def explore(question: Question) -> tuple[Chain, bool]:
    """The smallest chain that gives the right answer, and whether it leaves a turn limit out."""
    key, turns_left = question.game.position_key, question.game.turns_left
    left = turns_left(question.start) if key and turns_left else None
    if key and turns_left and left is not None:
        search = Search(question, key, turns_left)
        if chain := search.run():
            # A predicate that looks ahead meets the limit sooner than play does.
            left -= search.watch.turns_ahead
            if question.within is not None and question.within <= left:
                return chain, False
            if (reached := _chance_of_lasting(chain, left, question)) < _FAR:
                return chain, reached > 0
            if left > question.max_states:
                raise TooManyStatesError(_TOO_LONG)
        chain = Search(question, lambda state: (key(state), turns_left(state))).run()
    else:
        chain = Search(question, key).run()
    chain = chain or Search(question, None).run()
    assert chain
    return chain, False


def _chance_of_lasting(chain: Chain, turns: int, question: Question) -> float:
    """An upper bound on the chance that play is still going once `turns` more turns have begun."""
    if any(is_closed(loop, chain.targets) for loop in loops(chain.targets)):
        return 1  # However rarely play enters a closed loop, only the turn limit can end it there.
    floats = {each: tuple(map(float, each)) for each in {*chain.chances}}
    chances = [floats[each] for each in chain.chances]
    now, specks, steps = {0: 1.0}, 0.0, 0
    for turn in range(turns):
        if turn > _TURNS and steps > _STEPS * question.max_states:
            break
        later = defaultdict[int, float](float)
        while now:
            position, share = now.popitem()
            if share < _SPECK:
                specks += share
                continue
            steps += len(chances[position])
            events = chain.targets[position], chances[position], chain.new_turns[position]
            for target, chance, new_turn in zip(*events, strict=True):
                if chain.targets[target]:
                    into = later if new_turn else now
                    into[target] = into.get(target, 0) + share * chance
        if not (now := later):
            break
    return specks + sum(now.values())
