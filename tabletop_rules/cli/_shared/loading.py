"""Getting a game out of a file, whether that is a save or a script."""

import re
import sys
from collections.abc import Sequence

from ... import scenarios
from ...core import FormatError, Game, SetupError, TabletopError
from ...core._data.reading import as_save, parse
from ...core._sentences import listed, quote, visible
from ...core._text.decoding import decode
from ...records import Record
from ...scenarios import Scenario
from ...scenarios._syntax import squeeze
from .games import Games
from .io import read

_NAMES_LISTED = 10


def _is_save(text: str) -> bool:
    """A script has no line that starts with a bracket, so such text is JSON, perhaps damaged."""
    return bool(re.search(r"(?m)^[ \t]*+[{\[]", text))


def load(
    games: Games, path: str, game: Game | None = None, name: str | None = None
) -> tuple[Record, bytes]:
    """A file's record, and the file's bytes if it is a saved record. `name` picks a scenario."""
    data = read(path)
    try:
        text = decode(data)
        if not text.strip():
            raise FormatError("The file is empty.")
        save = as_save(parse(text)) if _is_save(text) else None
        record = save and Record.from_json(games.find(save["game"].text()), text)
    except TabletopError as error:
        raise FormatError(f"{visible(path)}: {error}") from None
    if record and name is not None:
        _note(f"{path} is a save, so --scenario picks nothing.")
    record = record or _play_script(games, path, text, name)
    if game and record.game is not game:
        raise SetupError(f"{visible(path)} is a game of {record.game.name}, not of {game.name}.")
    return record, data if save and "events" in save.value else b""


def _play_script(games: Games, path: str, text: str, name: str | None) -> Record:
    found = scenarios.parse(text, path)
    matches = found if name is None else _named(found, name)
    if not matches:
        names = [quote(each.name) for each in found[:_NAMES_LISTED]]
        has = listed([*names, "more"] if found[_NAMES_LISTED:] else names, "and")
        raise SetupError(
            f"{visible(path)} has no scenario with {quote(name)} in its name. It has {has}."
        )
    result = scenarios.run(matches[-1], *games.by_name.values())
    if found[1:] or name is not None:
        others = f", the last of {len(matches):,}. --scenario picks another" if matches[1:] else ""
        _note(f"Took the scenario '{matches[-1].name}' (line {matches[-1].line}){others}.")
    if result.record is None or not (result or matches[-1]._is_empty):  # A title is a position.
        summary = " ".join(result.message.splitlines()[:2])
        raise FormatError(squeeze(f"{path}:{result.line}: {summary}"))
    if result._forked:
        _note("The scenario ends in branches, so this is its position before the 'any'.")
    return result.record


def _named(found: Sequence[Scenario], name: str) -> list[Scenario]:
    """Match whole names, then parts of names; then try both again, ignoring case and spacing."""
    loose = squeeze(name).casefold()
    return (
        [each for each in found if name == each.name]
        or [each for each in found if name in each.name]
        or [each for each in found if loose == each.name.casefold()]
        or [each for each in found if loose in each.name.casefold()]
    )


def _note(text: str) -> None:
    """Print to standard error, since standard output may be SVG or JSON."""
    print(visible(text), file=sys.stderr)
