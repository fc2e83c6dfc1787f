"""Exporting a record as a script."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from .._tools import changed_options, default_start, holds, setup_of
from ..core import HostGame, SetupError, TabletopError
from ..core._messages import listed, wrong_type
from ..records import Record
from ._run import run
from ._script import FORMAT, parse, write_name


def write(record: Record) -> str:
    """A script that replays this record, and expects its winner if it has one.

    Raises `SetupError`, with the reason, if no script can, as when givens cannot describe the start.

    >>> from tabletop_rules import Record, freeze_tag, scenarios
    >>> record = Record(freeze_tag.GAME, freeze_tag.new_game()).append("penny hit nickel")
    >>> print(scenarios.write(record), end="")
    format: 1
    game: freeze-tag
    penny 1 hit nickel
    """
    if not isinstance(record, Record):
        raise wrong_type("a Record", record)
    script = "".join(f"{line}\n" for line in _lines(record))
    replayed = run(parse(script)[0], record.game)
    again = replayed.record
    if replayed and again and _course(again) == _course(record):
        return script
    if again and again.start != record.start and replayed.status != "error":
        why = (
            "Givens cannot describe this start: the play depends on bookkeeping that they drop, "
            "such as the turn number."
        )
    elif replayed:
        why = "A script would read the text of these events as something else, such as a comment."
    else:
        cause = " ".join(replayed.message.split())
        why = f"The script would not read back, at its line {replayed.line}: {cause}"
    raise SetupError(f"{why} Save the record as JSON.")


def _lines(record: Record) -> Iterator[str]:
    game = record.game
    setup = setup_of(game, record.start)
    default = setup_of(game, default_start(game))
    yield f"format: {FORMAT}"
    yield f"game: {game.name}"
    for entries in changed_options(game, record.start.rules):
        yield "rules: " + ", ".join(f"{name}={value}" for name, value in entries.items())
    for side, names in setup.players.items():
        if names != default.players.get(side):
            yield f"players: {side} = {', '.join(map(write_name, names))}"
    given = _joined(setup.given) if isinstance(game, HostGame) else setup.given
    yield from (f"given {fact}" for fact in given)
    yield from map(str, record.events)
    outcome = game.outcome(record.state)
    with suppress(TabletopError):  # A host's own game may have sides that a fact cannot name.
        if outcome and outcome.winner and holds(game, record.state, f"winner {outcome.winner}"):
            yield f"expect winner {outcome.winner}"


def _joined(facts: Sequence[str]) -> Sequence[str]:
    """One fact for each token, as in ``toll at a3, a4 and b7``. Only our games read such lists."""
    places: dict[str, list[str]] = {}
    for fact in facts:
        what, _, place = fact.partition(" at ")
        places.setdefault(what, []).append(place)
    return [f"{what} at {listed(at, 'and')}" if any(at) else what for what, at in places.items()]


def _course(record: Record) -> list[object]:
    """A game's effect kinds, outcome and last facts, since a user's own facts may omit the rest."""
    course: list[object] = [[effect.kind for effect in step.effects] for step in record.replay()]
    course.append(record.game.outcome(record.state))
    if record.game.facts:
        with suppress(SetupError):
            course.append(record.game.facts(record.state))
    return course


def story(record: Record) -> str:
    """The record as a scenario, or else as a list of events.

    This must not raise, because it is called to report that a game has failed.
    """
    try:
        return write(record)
    except Exception as error:
        why = error if isinstance(error, TabletopError) else repr(error)
        lines = [f"# No scenario could be written: {why}", f"# From {record.start!r}"]
        return "".join(f"{line}\n" for line in (*lines, *record.events))
