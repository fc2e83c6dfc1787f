"""Playing the games."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from os import urandom
from random import Random
from typing import Any, Generic

import attrs

from .. import _tools
from ..core._game import EffectT, EventT, Game, StateT, Step, check_game
from ..core._messages import SetupError, quote, raise_faults, wrong_type
from ..core._text import MAX_NUMBER
from ..core._values import builtin, is_whole
from ..records import Record
from ._report import Report, Result

BATCH = 50
_Batch = tuple[Report, list[Result]]


class _Luck(dict[object, Random]):
    """One game's generators: one for each side, and one for the `DICE`.

    So whatever a policy does with its own, it cannot change the dice or the other side's draws.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def __missing__(self, side: object) -> Random:
        rng = self[side] = Random(self._seed if side is _tools.DICE else f"{self._seed}/{side}")
        return rng


@attrs.frozen
class Simulation(Generic[StateT, EventT, EffectT]):
    """An endless, numbered series of games from `start`. Each depends only on `seed` and its number.

    `policies` maps a side to a function of the state and a `Random`, which gives that side's event
    wherever dice do not decide. A game stops early at an effect of the kind `until`, and counts as
    unfinished after `max_events`.

    >>> from tabletop_rules import freeze_tag
    >>> from tabletop_rules.simulation import Simulation
    >>> report = Simulation(freeze_tag.GAME, freeze_tag.new_game()).run(20)
    >>> dict(report.wins)  # Without borders, only the nickel can win.
    {'pennies': 0, 'nickel': 20}
    """

    game: Game[Any, StateT, EventT, EffectT]
    start: StateT
    seed: int = attrs.field(default=0, kw_only=True, converter=builtin)
    policies: Mapping[Any, Callable[[StateT, Random], EventT | str]] = attrs.field(
        factory=dict, kw_only=True
    )
    max_events: int = attrs.field(default=10_000, kw_only=True, converter=builtin)
    until: str | None = attrs.field(default=None, kw_only=True, converter=builtin)

    def __attrs_post_init__(self) -> None:
        check_game(self.game).outcome(self.start)
        raise_faults(self._faults())

    def _faults(self) -> Iterator[str]:
        if not is_whole(self.max_events, 1, MAX_NUMBER):
            yield f"max_events must be a whole number from 1, not {quote(self.max_events)}."
        if type(self.seed) is not int:
            yield f"seed must be a whole number, not {quote(self.seed)}."
        yield from _tools.play_faults(self.game, self.policies, self.until)

    def run(self, games: int, executor: Executor | None = None, *, window: int = 128) -> Report:
        """The report on games 0 to `games` - 1. It is the same on any executor, or none.

        At most `window` batches of 50 games are handed out at a time, which keeps memory flat.
        """
        return deque(self.progress(games, executor, window=window), maxlen=1)[0]

    def progress(
        self, games: int, executor: Executor | None = None, *, window: int = 128
    ) -> Generator[Report, None, None]:
        """As `run`, but gives the report so far after each batch. Closing it cancels the rest."""
        games, window = checked_run(games, executor, window)
        with closing(self._progress(games, executor, window, BATCH)) as batches:
            yield from (report for report, _ in batches)

    def _progress(
        self, games: int, executor: Executor | None, window: int, batch: int
    ) -> Generator[_Batch, None, None]:
        """After each batch, yield the report so far and the results of that batch's games."""
        batches = (range(at, min(at + batch, games)) for at in range(0, games, batch))
        total = None
        with closing(_in_order(self._play_batch, batches, executor, window)) as played:
            for report, results in played:
                total = report if total is None else total._plus(report)
                yield total, results

    def record(self, number: int) -> Record[StateT, EventT, EffectT]:
        """One game of the series, played again."""
        number = builtin(number)
        if not is_whole(number, 0, MAX_NUMBER):
            raise SetupError(f"Games are numbered from 0, so there is no {quote(number)}.")
        return Record(self.game, self.start).append(*(step.event for step in self._steps(number)))

    def _steps(self, number: int) -> Iterator[Step[StateT, EventT, EffectT]]:
        game, state, luck = self.game, self.start, _Luck(f"{self.seed}/{number}")
        for _ in range(self.max_events):
            if game.outcome(state) is not None:
                return
            step = self._step(state, luck)
            yield step
            if _tools.has_effect(step, self.until):
                return
            state = step.state

    def _step(self, state: StateT, luck: _Luck) -> Step[StateT, EventT, EffectT]:
        game, side = self.game, _tools.choosing_side(self.game, state)
        if (policy := self.policies.get(side)) is None:
            return game.step(state, _tools.any_event(game, state, luck[side]))
        step = game.step(state, policy(state, luck[side]))
        _tools.check_sides(game, self.policies, side, state, [step.event])
        return step

    def _play_batch(self, numbers: range) -> _Batch:
        effects, rules = Counter[str](), Counter[str]()
        begun = int(_is_in_a_turn(self.game, self.start))
        results = [self._play(number, begun, effects, rules) for number in numbers]
        wins = Counter(dict.fromkeys(map(str, self.game.sides), 0))
        wins.update(result.winner for result in results if result.winner)
        examples: dict[str, int] = {}
        for number, result in zip(numbers, results, strict=True):
            examples.setdefault(result.ending, number)
        report = Report(
            games=len(results),
            wins=wins,
            endings=Counter(result.ending for result in results),
            events=Counter(result.events for result in results),
            turns=Counter(result.turns for result in results),
            effects=effects,
            rules=rules,
            examples=examples,
            models=_tools.models_of(self.game, self.policies),
            rematches=sum(result.rematched for result in results),
        )
        return report, results

    def _play(self, number: int, begun: int, effects: Counter[str], rules: Counter[str]) -> Result:
        """One game, which starts with `begun` turns. Its effects are added to these counts."""
        events, step, before, races = 0, None, effects[_tools.NEW_TURN], effects[_tools.NEXT_RACE]
        for events, step in enumerate(self._steps(number), start=1):  # noqa: B007
            effect: Any
            for effect in step.effects:
                effects[effect.kind] += 1
                rules[effect.rule] += 1
        outcome = self.game.outcome(step.state if step else self.start)
        cut_short = self.until if step and _tools.has_effect(step, self.until) else None
        ending = outcome.reason if outcome else str(cut_short or _tools.UNFINISHED)
        winner = str(outcome.winner) if outcome and outcome.winner else None
        turns = begun + effects[_tools.NEW_TURN] - before
        return Result(winner, ending, events, turns, effects[_tools.NEXT_RACE] > races)


def _is_in_a_turn(game: Game, state: object) -> bool:
    """Whether a turn is under way. If so, its effect came before this state, or never."""
    if _tools.NEW_TURN not in game.effect_kinds or game.outcome(state):
        return False
    return not game.prompt or getattr(game.prompt(state), "kind", None) not in _tools.OUTSIDE_TURNS


def checked_run(games: int, executor: Executor | None, window: int) -> tuple[int, int]:
    games, window = builtin(games), builtin(window)
    if not is_whole(games, 1, MAX_NUMBER) or not is_whole(window, 1, MAX_NUMBER):
        raise SetupError("games and window must be whole numbers from 1.")
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("an Executor, such as ProcessPoolExecutor(2)", executor)
    return games, window


def _in_order(
    work: Callable[[range], _Batch],
    batches: Iterator[range],
    executor: Executor | None,
    window: int,
) -> Generator[_Batch, None, None]:
    """`Executor.map`, but without submitting everything at once."""
    if executor is None:
        yield from map(work, batches)
        return
    pending: deque[Future[_Batch]] = deque()
    work = partial(_for_run, urandom(16), work)
    try:
        for batch in batches:
            pending.append(executor.submit(work, batch))
            if len(pending) >= window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _for_run(run: bytes, work: Callable[[range], _Batch], batch: range) -> _Batch:
    """Dask makes one task of calls that have equal arguments. `run` keeps two runs' calls apart."""
    return work(batch)
