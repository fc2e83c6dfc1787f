"""What every game must obey, checked along random play."""

import json
import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from .._tools import any_event, default_start
from ..core import Game, Outcome, SetupError, Step, TabletopError
from ..core._game import CheckedState, StateT
from ..core._values import builtin, is_whole
from ..records import Record
from ..scenarios._write import story

_EVENTS_TRIED = 6


class LawError(AssertionError):
    """A game broke a `law`, in the state that `record` leads to."""

    __module__ = "tabletop_rules.testing"

    def __init__(self, law: str, record: Record) -> None:
        super().__init__(law, record)
        self.law, self.record = law, record

    def __str__(self) -> str:
        cause = f" {self.__cause__}" if isinstance(self.__cause__, TabletopError) else ""
        return f"Broken law: {self.law}.{cause} It is broken after:\n{story(self.record)}"


def check_laws(
    game: Game[Any, StateT, Any, Any],
    start: StateT | None = None,
    *,
    games: int = 10,
    seed: int = 0,
    max_events: int = 300,
) -> None:
    """Play at random from `start`, or a new game, and raise `LawError` if a law is broken.

    Every state on the way is checked, with a sample of its legal events. A law about an optional
    part of `Game` is checked if the game has that part.

    >>> from tabletop_rules import freeze_tag
    >>> from tabletop_rules.testing import check_laws
    >>> check_laws(freeze_tag.GAME, games=2)
    """
    games, seed, max_events = map(builtin, (games, seed, max_events))
    if not is_whole(games, 1, 10**9) or not is_whole(max_events, 0, 10**9):
        raise SetupError("games must be a whole number from 1, and max_events one from 0.")
    first = Record(game, default_start(game) if start is None else start)
    rng = Random(seed)
    for _ in range(games):
        record = first
        _check_state(record, rng)
        while len(record) < max_events and game.outcome(record.state) is None:
            with _law("a random event is legal", record):
                record = record.append(any_event(game, record.state, rng))
            _check_state(record, rng)
        with _law("a record's JSON reads back", record):
            saved = None
            with suppress(SetupError):  # Not every start can be saved without a `to_json`.
                saved = record.to_json()
            _require(saved is None or Record.from_json(game, saved) == record)


@contextmanager
def _law(law: str, record: Record) -> Iterator[None]:
    """Report any exception in the block, from our checks or the game, as a breach of this law."""
    try:
        yield
    except Exception as error:
        raise LawError(law, record) from error


def _require(sound: object) -> None:
    if not sound:  # Not `assert`, which `python -O` would turn into a check that cannot fail.
        raise AssertionError("The check came out false.")


def _check_state(record: Record, rng: Random) -> None:
    game, state = record.game, record.state
    with _law("a state is equal to its copy, and hashes alike", record):
        copy = pickle.loads(pickle.dumps(state))
        _require(copy == state and hash(copy) == hash(state))
    with _law("a state is frozen, and has its rules", record):
        rules = state.rules
        with suppress(AttributeError):
            state.rules = rules
            _require(False)
    with _law("the options read back", record):
        _require(game.read_options(game.write_options(rules)) == rules)
    with _law("the outcome is None or an Outcome", record):
        _require(isinstance(game.outcome(state), Outcome | None))
    with _law("there is a prompt and a legal event until, and only until, the end", record):
        over = game.outcome(state) is not None
        prompted = game.prompt(state) is not None if game.prompt else not over
        _require(prompted == bool(game.legal_events(state)) != over)
    with _law("the odds are of legal events, and sum to 1", record):
        if game.chances and (odds := list(game.chances(state))):  # An event can be listed twice.
            events, chances = zip(*odds, strict=True)
            _require(sum(chances) == 1 and min(chances) > 0)
            _require(set(events) <= set(game.legal_events(state)))
    facts = None
    with _law("a state's facts hold in it", record), suppress(SetupError):
        facts = game.facts and game.facts(state)
        if facts and game.holds:
            _require(all(game.holds(state, fact) for fact in facts))
    with _law("a new game with a state's facts equals it", record):
        if facts is not None and isinstance(record.state, CheckedState):  # Only in our games.
            _require(game.new_game(rules, players=state.players, given=facts) == state)
    with _law("a state's JSON reads back", record):
        if game.to_json and game.from_json:
            _require(game.from_json(game.to_json(state)) == state)
    _check_events(record, copy, rng)


def _check_events(record: Record, copy: object, rng: Random) -> None:
    game, state = record.game, record.state
    legal = game.legal_events(state)
    for index in rng.sample(range(len(legal)), min(len(legal), _EVENTS_TRIED)):
        event = legal[index]
        with _law(f"the listed event '{event}' is accepted", record):
            step = game.step(state, event)
        with _law(f"'{event}' gives a Step", record):
            _require(isinstance(step, Step))
        with _law(f"'{event}' changes no state, and always has the same result", record):
            _require(state == copy and game.step(copy, event) == step)
        with _law(f"the text '{event}' reads back", record):
            _require(game.parse_event(str(event), state) == event)
            _require(game.step(state, str(event)) == step)
        with _law(f"the effects of '{event}' have a listed kind, a rule and a text", record):
            _require(all(_is_effect(game, effect) for effect in step.effects))
        with _law(f"'{event}' and its effects are JSON-ready", record):
            data = [game.to_dict(each) for each in (event, *step.effects) if game.to_dict]
            _require(json.loads(json.dumps(data)) == data)


def _is_effect(game: Game, effect: Any) -> bool:
    listed = not game.effect_kinds or effect.kind in game.effect_kinds
    return bool(effect.kind and listed and effect.rule and str(effect))
