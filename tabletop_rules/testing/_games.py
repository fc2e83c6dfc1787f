"""Playing a game from a tape, and making a record, a state or a step of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import islice, pairwise
from random import Random
from typing import Any, Generic

import attrs

from ..core import Game, SetupError, Step, TabletopError
from ..core._game import EffectT, EventT, StateT
from ..records import Record
from ..scenarios._write import story
from ._tape import Tape, drawn, hypothesis, mapped, st

Restart = Callable[[Any, list[Step]], Any]
"""Given a state in mid-game and the steps after it, returns a start to replay those steps from."""
_LONGEST = 1000  # The most events in a record, however high `max_events` is.
_LONGEST_EXCERPT, _LONGEST_CUT = 6, 200
_HOW_TO_REPLAY = (
    "# To replay this, save it without pytest's prefix E: tabletop-rules run --verbose FILE"
)


@attrs.frozen
class Staging(Generic[StateT]):
    """How a game sets positions up.

    `read` makes a start from `size` bytes, and says whether it is *ripe*: close to a rare event.
    """

    size: int
    read: Callable[[st.DrawFn, Tape], tuple[StateT, bool]]
    restart: Restart


@attrs.frozen
class Games(Generic[StateT, EventT, EffectT]):
    """How to read games from tapes, and the three strategies that come of it.

    `play` reads a *play* from `play_size` bytes: one event, or a series such as placing all the
    tokens. `draws` means that `play` draws from a user's strategy instead. Such an event suits only
    the state that it was drawn for, so the record is never cut to an excerpt.
    """

    game: Game[Any, StateT, EventT, EffectT]
    starts: StateT | st.SearchStrategy[StateT] | Staging[StateT]
    max_events: int
    play: Callable[[st.DrawFn, Tape, StateT], Iterable[EventT]]
    play_size: int
    draws: bool = False

    def records(self, printed: bool = True) -> st.SearchStrategy[Record[StateT, EventT, EffectT]]:
        return _records(self, printed)

    def states(self) -> st.SearchStrategy[StateT]:
        return _states(self)

    def steps(self) -> st.SearchStrategy[tuple[StateT, Step[StateT, EventT, EffectT]]]:
        self.check_for_steps()
        return _steps(self)

    def check_for_steps(self) -> None:
        if self.max_events < 1:
            raise SetupError("A step takes an event, so max_events must be at least 1.")
        starts = self.starts
        if not isinstance(starts, st.SearchStrategy | Staging) and self.game.outcome(starts):
            raise SetupError("The game is over at this start, so it has no steps.")


def check_rules(game: Game, rules: object) -> None:
    """Refuse the wrong thing now. After `@every_step` with no brackets, nothing would be drawn."""
    if not isinstance(rules, st.SearchStrategy | None):
        game.new_game(rules)


def given_starts(
    game: Game[Any, StateT, Any, Any], rules: object, given: str | Iterable[str]
) -> StateT | st.SearchStrategy[StateT]:
    """Starts with the `given` facts. `rules` of None means the defaults, not random options.

    Few facts would fit every combination of options.
    """
    facts = tuple(given) if isinstance(given, Iterator) else given
    if isinstance(rules, st.SearchStrategy):
        return mapped(rules, lambda each: game.new_game(each, players=None, given=facts))
    rules = game.read_options({}) if rules is None else rules
    return game.new_game(rules, players=None, given=facts)


@st.composite
def _records(draw: st.DrawFn, games: Games, is_printed: bool) -> Record:
    record = _example(draw, games, lambda record, _: record, few=14)
    if is_printed:
        print_at_a_failure(record)
    _count(record.replay())
    return record


@st.composite
def _states(draw: st.DrawFn, games: Games[StateT, Any, Any]) -> Any:
    def before_or_after_a_step(record: Record, salt: int) -> Record:
        is_before = salt % 3 == 1
        return up_to_a_step(record, salt).undo(int(is_before)) if len(record) else record

    record = _example(draw, games, before_or_after_a_step, few=4)
    print_at_a_failure(record)
    _count([*record.replay()][-1:])
    return record.state


@st.composite
def _steps(draw: st.DrawFn, games: Games[StateT, Any, Any]) -> tuple[StateT, Any]:
    def after_a_step(record: Record, salt: int) -> Record:
        if len(record):
            return up_to_a_step(record, salt)
        hypothesis.assume(games.game.outcome(record.state) is None)
        simplest, *_ = games.play(draw, Tape(b""), record.state)
        return record.append(simplest)

    record = _example(draw, games, after_a_step, few=4)
    *_, step = record.replay()
    print_at_a_failure(record)
    _count([step])
    return record.undo().state, step


def _example(
    draw: st.DrawFn, games: Games, end: Callable[[Record, int], Record], few: int
) -> Record:
    """Play a game of at most `few` plays, or a long game. `end` cuts it off, by a random salt."""
    starts, longest = games.starts, max(0, min(games.max_events, _LONGEST))
    start_size = starts.size if isinstance(starts, Staging) else 0
    # Each byte takes time to shrink, so only the first plays have their own bytes on the tape.
    spelt_out = max(6, (110 - start_size) // (1 + games.play_size))
    size = 13 + start_size + spelt_out * (1 + games.play_size)
    tape = Tape(draw(st.binary(min_size=size, max_size=size)))

    percent, many = tape.pick(range(100)), round(longest * (tape.byte() / 255) ** 2)
    count = tape.pick(range(1, few + 1))
    salt = max(0, tape.byte() - 48)  # One time in five it is 0, for the last step.
    rng = tape.random()
    # `kept` is the length of an excerpt. Three random bytes almost never sum to less than
    # `_LONGEST_EXCERPT`, so in practice only a failure that Hypothesis shrinks is excerpted.
    kept = 1 + tape.byte() + tape.byte() + tape.byte()
    # In the same way, shrinking can cut off whatever follows a failure, even in mid-play.
    if (cut := sum(tape.byte() for _ in range(4))) < _LONGEST_CUT:
        longest = min(longest, cut)

    if isinstance(starts, Staging):
        start, is_ripe = starts.read(draw, tape.take(start_size))
    else:
        start, is_ripe = drawn(draw, starts), False
    is_long = percent >= (90 if is_ripe else 35)
    record = Record(games.game, start)
    plays = _plays(tape, games.play_size, spelt_out, rng)
    for is_left_out, play in islice(plays, count + many * is_long):
        if len(record) >= longest or games.game.outcome(record.state) is not None:
            break
        events = games.play(draw, play, record.state)
        if not is_left_out:
            record = record.append(*islice(events, longest - len(record)))
    record = end(record, salt)
    if kept > _LONGEST_EXCERPT or games.draws:
        return record
    restart = starts.restart if isinstance(starts, Staging) else lambda *_: start
    return excerpt(record, kept, restart)


def _plays(tape: Tape, size: int, spelt_out: int, rng: Random) -> Iterator[tuple[bool, Tape]]:
    """Yield whether to leave each play out, and the play's bytes.

    The first `spelt_out` plays come from the tape, where a zero byte before a play leaves it out.
    The rest come from `rng`.
    """
    for _ in range(spelt_out):
        yield not tape.byte(), tape.take(size)
    while True:
        yield False, Tape(rng.randbytes(size))


def _count(met: Iterable[Step]) -> None:
    """Add to Hypothesis's statistics."""
    for kind, rule in {(effect.kind, effect.rule) for step in met for effect in step.effects}:
        hypothesis.event(f"effect: {kind}")
        hypothesis.event(f"rule: {rule}")


def print_at_a_failure(record: Record) -> None:
    hypothesis.note(_HOW_TO_REPLAY)
    hypothesis.note(_Story(record))


class _Story:
    """A record's scenario, which is written only if Hypothesis prints it."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def __repr__(self) -> str:
        return story(self._record)


# Cutting a record down: to end at a step that is worth a look, or to begin near its end


def up_to_a_step(record: Record, salt: int) -> Record:
    """Cut the record off after a step that `salt` chooses. A salt of 0 keeps the whole record.

    A *sight* is something that a step shows, such as a crash. The salt ranks the game's sights by
    a hash, and the cut comes after the last step that shows the top sight. So a rare sight is
    chosen as often as a common one. And unlike a step's index, a sight's hash stays the same while
    Hypothesis shrinks the rest of the game.
    """
    if not salt:
        return record
    latest: dict[object, Record] = {}
    moments = [(moment, _awaited(moment)) for moment in record._backward()]
    for (moment, after), (_, before) in pairwise(moments):
        # The sights: the change of prompt, the count of each effect, and each two effects in a row.
        effects = [(before, effect.kind, effect.rule) for effect in moment.effects]
        for sight in [(before, after), *Counter(effects).items(), *pairwise(effects)]:
            latest.setdefault(sight, moment)
    return latest[min(latest, key=lambda sight: sha256(f"{salt} {sight}".encode()).digest())]


def _awaited(record: Record) -> object:
    prompt = record.game.prompt
    return getattr(prompt and prompt(record.state), "kind", None)


def excerpt(record: Record, count: int, restart: Restart) -> Record:
    """The last `count` events, played from a new start: a long game's failure in a few lines.

    The excerpt begins earlier if it must: the new start may refuse an event, and facts cannot
    describe a position in the middle of a turn.
    """
    steps = [*record.replay()]
    for earlier in islice(record._backward(), min(count, len(record)), None):
        kept = steps[len(earlier) :]
        with suppress(TabletopError):
            return Record(record.game, restart(earlier.state, kept)).append(
                *(s.event for s in kept)
            )
    return record
