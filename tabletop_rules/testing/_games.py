"""Playing a game from a tape, and making a record, a state or a step of it."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from itertools import islice, pairwise
from math import ceil
from typing import Any, Generic

import attrs

from ..core import Game, SetupError, Step
from ..core._game import EffectT, EventT, StateT
from ..records import Record
from ._hypothesis import assume, drawn, event, note, st
from ._story import story
from ._tape import Tape, draw_tape

_AnyRecord = Record[Any, Any, Any]
_LONGEST = 1000  # A record's events, however high `max_events` is.


@attrs.frozen
class Staging(Generic[StateT]):
    """Reads a first state from `size` bytes, and says if it is *ripe*: near to something rare."""

    size: int
    read: Callable[[st.DrawFn, Tape], tuple[StateT, bool]]


@attrs.frozen
class Games(Generic[StateT, EventT, EffectT]):
    """How to read games from tapes, and the three strategies that come of it.

    `play` reads a *play* from `play_size` bytes: one event, or a run such as a whole placing.
    """

    game: Game[Any, StateT, EventT, EffectT]
    starts: StateT | st.SearchStrategy[StateT] | Staging[StateT]
    max_events: int
    play: Callable[[st.DrawFn, Tape, StateT], Iterable[EventT]]
    play_size: int

    def records(self) -> st.SearchStrategy[Record[StateT, EventT, EffectT]]:
        return _records(self)

    def states(self) -> st.SearchStrategy[StateT]:
        return _states(self)

    def steps(self) -> st.SearchStrategy[tuple[StateT, Step[StateT, EventT, EffectT]]]:
        if self.max_events < 1:
            raise SetupError("A step takes an event, so max_events must be at least 1.")
        starts = self.starts
        if not isinstance(starts, st.SearchStrategy | Staging) and self.game.outcome(starts):
            raise SetupError("The game is over at this start, so it has no steps.")
        return _steps(self)


def given_starts(
    game: Game[Any, StateT, Any, Any], rules: object, given: str | Iterable[str]
) -> StateT | st.SearchStrategy[StateT]:
    """The facts under these rules, or the default ones, since few facts fit every option."""
    facts = tuple(given) if isinstance(given, Iterator) else given
    if isinstance(rules, st.SearchStrategy):
        return rules.map(lambda each: game.new_game(each, players=None, given=facts))
    rules = game.read_options({}) if rules is None else rules
    return game.new_game(rules, players=None, given=facts)


@st.composite
def _records(draw: st.DrawFn, games: Games[Any, Any, Any]) -> _AnyRecord:
    record, _ = _read(draw, games, few=7)
    _report(record, met=record.replay())
    return record


@st.composite
def _states(draw: st.DrawFn, games: Games[StateT, Any, Any]) -> StateT:
    record, salt = _read(draw, games, few=4)
    if len(record) and salt:
        record = _up_to_a_step(record, salt).undo(salt % 2)  # Just after that step, or just before.
    _report(record, met=[record._last] if record._last else [])
    state: StateT = record.state
    return state


@st.composite
def _steps(draw: st.DrawFn, games: Games[StateT, Any, Any]) -> tuple[StateT, Any]:
    record, salt = _read(draw, games, few=4)
    if not len(record):  # Play the simplest event.
        assume(games.game.outcome(record.state) is None)
        record = record.append(*islice(games.play(draw, Tape(b""), record.state), 1))
    record = _up_to_a_step(record, salt)
    *_, step = record.replay()
    _report(record, met=[step])
    return record.undo().state, step


def _read(draw: st.DrawFn, games: Games[Any, Any, Any], few: int) -> tuple[_AnyRecord, int]:
    """A game, and a *salt* for choosing one of its steps. A salt of 0 means the last."""
    starts, longest = games.starts, min(games.max_events, _LONGEST)
    start_size = starts.size if isinstance(starts, Staging) else 0
    play_size = 1 + games.play_size  # A zero in front leaves a play out.
    # Each byte costs time to shrink, so only the first plays have their own. A seed gives the rest.
    spelt_out = max(6, (110 - start_size) // play_size)
    tape = draw_tape(draw, 4 + start_size + spelt_out * play_size)
    share, salt, rng = tape.byte() / 255, max(0, tape.byte() - 48), tape.random()
    if isinstance(starts, Staging):
        start, is_ripe = starts.read(draw, tape.take(start_size))
    else:
        start, is_ripe = drawn(draw, starts), False
    # From a ripe start, nine games in ten have only a few plays. From any other, one in five does.
    plays = ceil(few * share + longest * share ** (32 if is_ripe else 3))
    record = Record(games.game, start)
    for number in range(plays):
        if len(record) >= longest or games.game.outcome(record.state) is not None:
            break
        own = tape.take(play_size) if number < spelt_out else Tape(rng.randbytes(play_size))
        is_kept, events = own.byte(), games.play(draw, own, record.state)
        if is_kept:
            record = record.append(*islice(events, longest - len(record)))
    return record, salt


def _up_to_a_step(record: _AnyRecord, salt: int) -> _AnyRecord:
    """The record as far as one of its steps. A rare sight is as likely to choose it as a common one.

    The salt ranks the sights, and the last step with the best one is chosen. Unlike a place in a
    list, a rank stays the same while the rest of the game shrinks.
    """
    if not salt:
        return record
    latest: dict[object, _AnyRecord] = {}
    for earlier in islice(record._backward(), len(record)):
        for sight in _sights(earlier):
            latest.setdefault(sight, earlier)
    return latest[min(latest, key=lambda sight: sha256(f"{salt} {sight}".encode()).digest())]


def _sights(record: _AnyRecord) -> list[object]:
    """What the last step shows: the kind of prompt that follows, each effect, and two in a row."""
    prompt = record.game.prompt
    effects = [(effect.kind, effect.rule) for effect in record.effects]
    return [getattr(prompt and prompt(record.state), "kind", None), *effects, *pairwise(effects)]


def _report(record: _AnyRecord, met: Iterable[Step[Any, Any, Any]]) -> None:
    """Tell Hypothesis what to print at a failure, and what to count in its statistics."""
    note(_Story(record))
    for kind, rule in {(effect.kind, effect.rule) for step in met for effect in step.effects}:
        event(f"effect: {kind}")
        event(f"rule: {rule}")


class _Story:
    """Written only if Hypothesis comes to print it."""

    def __init__(self, record: _AnyRecord) -> None:
        self._record = record

    def __repr__(self) -> str:
        return story(self._record)
