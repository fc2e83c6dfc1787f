"""A game's history: a start state and the events since."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any, Generic

from ._tools import Setup, is_variant, setup_of
from .core._game import EffectT, EventT, Game, StateT, Step, check_game
from .core._json import HEADER, MAX_INPUT, TOO_DEEP, Node, check_header, header, parse
from .core._messages import FormatError, SetupError, TabletopError, quote, wrong_type
from .core._values import builtin, is_whole

__all__ = ["Record"]

_EVENTS_SHOWN = 8
_ENDS_ELSEWHERE = (
    "The events no longer lead to the position that was saved, so the rules or the events have "
    "changed. Load this with the rules that it was played by, or delete 'end' to replay it by these."
)


class Record(Generic[StateT, EventT, EffectT]):
    """An immutable history. Records share their past, so appending and undoing copy nothing.

    >>> from tabletop_rules import Record, freeze_tag
    >>> record = Record(freeze_tag.GAME, freeze_tag.new_game()).append("penny hit nickel")
    >>> record.state
    <Freeze Tag, opening: penny 1 frozen>
    >>> record.undo().state
    <Freeze Tag, opening: all free>
    """

    # A linked list. Nothing here recurses along it, so it can be as long as memory allows.
    __slots__ = ("_before", "_game", "_last", "_length", "_start")

    def __init__(self, game: Game[Any, StateT, EventT, EffectT], start: StateT) -> None:
        check_game(game).outcome(start)  # Where a game checks its states, this raises.
        self._game = game
        self._start = start
        self._length = 0
        self._before: Record[StateT, EventT, EffectT] | None = None
        self._last: Step[StateT, EventT, EffectT] | None = None

    @property
    def game(self) -> Game[Any, StateT, EventT, EffectT]:
        """The game that is being played."""
        return self._game

    @property
    def start(self) -> StateT:
        """The state before the first event."""
        return self._start

    @property
    def state(self) -> StateT:
        """The state now."""
        return self._last.state if self._last else self._start

    @property
    def last_event(self) -> EventT | None:
        """The latest event, or ``None`` at the start."""
        return self._last.event if self._last else None

    @property
    def effects(self) -> tuple[EffectT, ...]:
        """The effects of the last event."""
        return self._last.effects if self._last else ()

    @property
    def events(self) -> tuple[EventT, ...]:
        """Every event, from the first."""
        return tuple(step.event for step in self.replay())

    def append(self, *events: EventT | str) -> Record[StateT, EventT, EffectT]:
        """This record with more events, each checked by the game's `step`."""
        record = self
        for event in events:
            longer: Record[StateT, EventT, EffectT] = object.__new__(Record)
            longer._game, longer._start, longer._length = self._game, self._start, len(record) + 1
            longer._before, longer._last = record, self._game.step(record.state, event)
            record = longer
        return record

    def undo(self, count: int = 1) -> Record[StateT, EventT, EffectT]:
        """This record without its last `count` events."""
        count = builtin(count)
        if not is_whole(count, 0, len(self)):
            raise TabletopError(f"Cannot undo {quote(count)} of {len(self)} events.")
        return next(islice(self._backward(), count, None))

    def at(self, length: int) -> Record[StateT, EventT, EffectT]:
        """This record as it was after `length` events, with that moment's state and effects."""
        length = builtin(length)
        if not is_whole(length, 0, len(self)):
            raise TabletopError(f"There is no point {quote(length)} in {len(self)} events.")
        return self.undo(len(self) - length)

    def replay(self) -> Iterator[Step[StateT, EventT, EffectT]]:
        """Every step, from the first."""
        steps = [record._last for record in self._backward() if record._last]
        return iter(steps[::-1])

    def _backward(self) -> Iterator[Record[StateT, EventT, EffectT]]:
        record: Record[StateT, EventT, EffectT] | None = self
        while record is not None:
            yield record
            record = record._before

    def __len__(self) -> int:
        return self._length

    def __bool__(self) -> bool:
        return True  # So that `if counterexample:` does not overlook a record with no events.

    def _identity(self) -> tuple[object, ...]:
        return self._game.name, self._start, self.events

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return len(self) == len(other) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[object, ...]:
        return (self.at(0).append, self.events) if len(self) else (Record, (self.game, self.start))

    def __repr__(self) -> str:
        latest = [str(r._last.event) for r in islice(self._backward(), _EVENTS_SHOWN) if r._last]
        events = ["...", *latest[::-1]] if len(self) > len(latest) else latest[::-1]
        return f"<Record of {self._game.name}, {len(self)} events: {events}>"

    def _repr_svg_(self) -> str | None:
        """A notebook shows the latest state's picture, if the game draws one."""
        return self._game.render_svg(self.state) if self._game.render_svg else None

    def to_json(self) -> str:
        """The save: the start, and each event as its canonical text.

        A variant's save also has the state at its `end`, which shows if the rules have changed.
        """
        game = self._game
        if game.to_json and game.from_json:
            start = json.loads(game.to_json(self._start))
        else:
            start = setup_of(game, self._start)._asdict()
            if Setup(**start).state(game) != self._start:
                raise SetupError(f"Saving this start needs {game.name} to have its own to_json.")
        data = {**header(game.name), "start": start, "events": [*map(str, self.events)]}
        if game.to_json and game.from_json and is_variant(game, self._start):
            data["end"] = json.loads(game.to_json(self.state))
        save = json.dumps(data)
        if len(save) >= MAX_INPUT:
            raise FormatError("This record is too long to save: it could not be loaded again.")
        return save

    @staticmethod
    def from_json(
        game: Game[Any, StateT, EventT, EffectT],
        text: str | bytes,
        *,
        max_events: int | None = None,
    ) -> Record[StateT, EventT, EffectT]:
        """Load a record, checking every event. A state's save loads as a record of no events.

        A record of more than `max_events` is refused before any is played. Servers should set it.
        """
        most = sys.maxsize if max_events is None else builtin(max_events)
        if not is_whole(most, 0, sys.maxsize):
            raise wrong_type("max_events as a whole number from 0", max_events)
        save = parse(text)
        check_header(save, check_game(game).name)
        if game.from_json and not {"start", "events"} & set(save.keys()):
            return Record(game, game.from_json(text))
        events = save.only(*HEADER, "start", "events", "end")["events"]
        count = len(events.entries())
        events.check(count <= most, f"There are {count:,} events, and the limit is {most:,}.")
        record = Record(game, _load_state(game, save["start"]))
        for node in events:
            event = node.text()
            try:
                record = record.append(event)
            except TabletopError as error:
                raise node.error(str(error)) from None
        if (end := save.get("end")) and _load_state(game, end) != record.state:
            raise end.error(_ENDS_ELSEWHERE)
        return record


def _load_state(game: Game[Any, StateT, Any, Any], node: Node) -> StateT:
    if game.to_json and game.from_json:
        try:
            return game.from_json(json.dumps(node.value, default=repr))
        except FormatError as error:
            raise FormatError(str(error).replace("$", node.path, 1)) from None
        except RecursionError:
            raise node.error(TOO_DEEP) from None
    node.only(*Setup._fields)
    setup = Setup(
        {name: value.text() for name, value in node["options"].items()},
        {side: [name.text() for name in names] for side, names in node["players"].items()},
        [fact.text() for fact in node["given"]],
    )
    try:
        return setup.state(game)
    except TabletopError as error:
        raise node.error(str(error)) from None
