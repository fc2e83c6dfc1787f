"""Exhaustive search, breadth first, so that the first record found is a shortest."""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import accumulate, product
from math import inf
from typing import Any, TypeAlias

import attrs

from .._tools import COUNTS_MATTER, LEAVE_TIES_OUT, TIED, has_effect, is_variant, play_faults
from ..analysis._watching import Watch, turns_later
from ..core._game import CheckedState, EffectT, EventT, Game, StateT, Step, check_game
from ..core._messages import SetupError, TabletopError, quote, raise_faults
from ..core._values import builtin, is_whole
from ..records import Record

_Claim: TypeAlias = Callable[[Any, Step], object]


class SearchLimitError(TabletopError):
    """There are more states or steps than the cap, so the search has proved nothing."""

    __module__ = "tabletop_rules.testing"


def reachable(
    game: Game[Any, StateT, EventT, EffectT],
    start: StateT,
    *,
    max_states: int = 100_000,
    key: Callable[[StateT], Hashable] | None = None,
    until: str | None = None,
) -> Iterator[Record[StateT, EventT, EffectT]]:
    """A shortest record to each state that `legal_events` can reach, the nearest first.

    States with the same `key` count as one. `game.position_key` leaves the count of turns out, and
    so may miss what only the turn limit brings. Play stops at an effect of the kind `until`.
    """
    listed = set()  # A search that starts again meets the same positions again.
    for record, is_new in _Search(game, start, max_states, key, until).records():
        if is_new and (identity := key(record.state) if key else record.state) not in listed:
            listed.add(identity)
            yield record


def find_violation(
    game: Game[Any, StateT, EventT, EffectT],
    start: StateT,
    invariant: Callable[[StateT], object],
    *,
    max_states: int = 100_000,
    key: Callable[[StateT], Hashable] | None = None,
    until: str | None = None,
) -> Record[StateT, EventT, EffectT] | None:
    """A shortest record that makes `invariant` false, or ``None`` if no reachable state does.

    Raises `SearchLimitError`, and never returns ``None``, if the search could not be finished.
    But with `game.position_key`, a tie at the turn limit may be followed only as far as ``play again``.

    >>> from tabletop_rules import freeze_tag
    >>> from tabletop_rules.testing import find_violation
    >>> find_violation(freeze_tag.GAME, freeze_tag.new_game(), lambda state: 2 in state.free)
    <Record of freeze-tag, 1 events: [...]>
    """
    search = _Search(game, start, max_states, key, until)
    for record, is_new in search.records(lambda _, step: invariant(step.state)):
        if is_new:
            answer = invariant(record.state)  # Later, `None` may be a fair way to say false.
            if not (answer if len(record) else _checked(answer)):
                return record
            search.notice_counts(invariant, record.state)
    return None


def find_step_violation(
    game: Game[Any, StateT, EventT, EffectT],
    start: StateT,
    claim: Callable[[StateT, Step[StateT, EventT, EffectT]], object],
    *,
    happenings: int = 4,
    max_states: int = 100_000,
    max_steps: int = 2_000_000,
    key: Callable[[StateT], Hashable] | None = None,
    until: str | None = None,
) -> Record[StateT, EventT, EffectT] | None:
    """A shortest record whose last step makes `claim(before, step)` false, or ``None``.

    It tries every event of every reachable state: in Freeze Tag, every flick of up to so many
    `happenings`. It raises `SearchLimitError` as soon as it knows that there are too many.

    >>> from tabletop_rules import freeze_tag
    >>> from tabletop_rules.testing import find_step_violation
    >>> def nobody_thaws(before, step):
    ...     return before.frozen <= step.state.frozen
    >>> find_step_violation(freeze_tag.GAME, freeze_tag.new_game(), nobody_thaws)
    <Record of freeze-tag, 2 events: ['penny 1 hit nickel', 'penny 2 hit penny 1']>
    """
    if not is_whole(happenings := builtin(happenings), 0, 10):
        raise SetupError(f"happenings must be from 0 to 10, not {quote(happenings)}.")
    wider = game
    if every_flick := getattr(game, "_every_flick", None):
        wider = attrs.evolve(game, legal_events=partial(every_flick, most=happenings))
        records = reachable(game, start, max_states=max_states, key=key, until=until)
        totals = accumulate(len(wider.legal_events(record.state)) for record in records)
        if any(total > max_steps for total in totals):  # Far quicker than finding out by play.
            advice = "Lower happenings, or raise max_steps."
            raise SearchLimitError(f"There are over {max_steps:,} steps to try. {advice}")

    def is_true(before: StateT, step: Step) -> object:
        if every_flick and len(getattr(step.event, "happenings", ())) > happenings:
            return True  # Such a flick is listed only so that every state is reached.
        return _checked(claim(before, step))

    search = _Search(wider, start, max_states, key, until, max_steps)
    for record, _ in search.records(is_true):
        if record._before and record._last:
            if not is_true(record._before.state, record._last):
                return Record(game, start).append(*record.events)
            search.notice_counts(search.after(record.last_event, is_true), record._before.state)
    return None


def _checked(answer: object) -> object:
    """Refuse the answer of a claim that asserts, or that leaves out ``all`` round a loop."""
    if answer is None or isinstance(answer, Iterator):
        raise SetupError(f"For a search, a claim must return True or False, not {quote(answer)}.")
    return answer


@attrs.define
class _Search:
    """With our `position_key`, states that differ only in *counts*, such as the turn, are one.

    If a count turns out to matter, the search starts again with whole states. It matters if a
    user's code reads it, or if the turn limit could change the answer.
    """

    game: Game = attrs.field(converter=check_game)
    start: object
    max_states: int
    key: Callable[[Any], Hashable] | None
    until: str | None
    max_steps: float = inf
    watch: Watch = attrs.Factory(Watch)

    def records(self, claim: _Claim | None = None) -> Iterator[tuple[Record, bool]]:
        """The start, and then a record for each step, with whether its state is new."""
        raise_faults(play_faults(self.game, {}, self.until))
        if self._is_by_position():
            yield from self._by_position(claim)
            if not self.watch.counts_matter:
                return
            self.key = None
        yield from self._breadth_first(followed={})

    def notice_counts(self, is_true: Callable[[Any], object], state: object) -> None:
        """Find out whether a user's code, which is true of this state, depends on its counts."""
        if self._is_by_position() and not self.watch.answer(is_true, state, bool):
            self.watch.counts_matter = True

    def after(self, event: object, code: _Claim) -> Callable[[Any], object]:
        """A function of a state: it plays the event there, and asks `code` about the step."""
        return lambda state: code(state, self.game.step(state, event))

    def _identity(self, state: object) -> Hashable:
        return self.key(state) if self.key else state

    def _is_by_position(self) -> bool:
        is_ours = isinstance(self.start, CheckedState)  # We cannot watch another game's counts.
        return is_ours and self.key is not None and self.key is self.game.position_key

    def _by_position(self, claim: _Claim | None) -> Iterator[tuple[Record, bool]]:
        game, watch, followed = self.game, self.watch, dict[Hashable, Any]()
        left = game.turns_left(self.start) if game.turns_left else None
        has_own_rules = is_variant(game, self.start)

        def result(_: object, step: Step) -> object:
            return self._identity(step.state), has_effect(step, self.until)

        for record, is_new in self._breadth_first(followed):
            watch.counts_matter |= left is not None and len(record) + watch.turns_ahead > left
            if watch.counts_matter:
                return
            yield record, is_new
            if record._before and has_own_rules:
                watch.answer(self.after(record.last_event, result), record._before.state)
        if claim and left is not None:
            self._try_the_limit(claim, followed.values(), game.turns_left)

    def _try_the_limit(self, claim: _Claim, states: Iterable[Any], turns_left: Any) -> None:
        """Try each position as if it came in the last turn, or as early as the claim looks ahead."""

        def and_after_a_tie(before: object, step: Step) -> object:
            goes_on = has_effect(step, TIED) and not has_effect(step, self.until)
            events = self.game.legal_events(step.state) if goes_on else ()
            return claim(before, step) and all(self.after(e, claim)(step.state) for e in events)

        try:
            for state, early in product(states, range(self.watch.turns_ahead + 1)):
                late = turns_later(state, turns_left(state) - early)
                for event in () if self.watch.counts_matter else self.game.legal_events(late):
                    self.notice_counts(self.after(event, and_after_a_tie), late)
        except Exception:  # Play may never reach such a state, so let whole states decide.
            self.watch.counts_matter = True

    def _breadth_first(self, followed: dict[Hashable, Any]) -> Iterator[tuple[Record, bool]]:
        """`followed` collects the states that play goes on from: all, unless `until` stops it."""
        game, seen, steps, has_tie = self.game, set[Hashable](), 0, False

        def next_records(record: Record) -> Iterator[Record]:
            yield from map(record.append, game.legal_events(record.state))

        queue = deque([iter([Record(game, self.start)])])
        while queue:
            for record in queue.popleft():
                identity, last = self._identity(record.state), record._last
                if is_new := identity not in seen:
                    seen.add(identity)
                if identity not in followed and not (last and has_effect(last, self.until)):
                    followed[identity] = record.state
                    queue.append(next_records(record))
                    steps += len(game.legal_events(record.state)) if self.max_steps < inf else 0
                    has_tie |= last is not None and has_effect(last, TIED)
                if len(seen) > self.max_states or steps > self.max_steps:
                    raise self._refusal(record, len(seen) > self.max_states, has_tie)
                yield record, is_new

    def _refusal(self, record: Record, of_states: bool, has_tie: bool) -> SearchLimitError:
        cap, what = (self.max_states, "states") if of_states else (self.max_steps, "steps")
        proved = max(0, len(record) - 1)
        why = f"There are over {cap:,} {what}, so nothing is proved past a depth of {proved}."
        if self.watch.counts_matter:
            why += COUNTS_MATTER
        elif self.game.position_key and not self.key:
            why += " key=game.position_key leaves the count of turns out."
        advice = f" Raise max_{what}, or search a smaller game."
        return SearchLimitError(why + LEAVE_TIES_OUT * has_tie + advice)
