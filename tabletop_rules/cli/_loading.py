"""Getting a game out of a file, whether that is a save or a script."""

import re

from .. import scenarios
from ..core import FormatError, SetupError, TabletopError
from ..core._decoding import decode
from ..core._json import parse
from ..core._sentences import quote, visible
from ..core._setup import AnyGame
from ..records import Record
from ..scenarios._checks import AnyRecord
from ._games import Games
from ._io import read


def _is_save(text: str) -> bool:
    """No line of a script starts with a bracket, so one that does is JSON, if perhaps damaged."""
    return bool(re.search(r"(?m)^[ \t]*+[{\[]", text))


def load(
    games: Games, path: str, game: AnyGame | None = None, name: str | None = None
) -> tuple[AnyRecord, bytes]:
    """The play in a file, and its bytes if it is a saved record. Of several scenarios, the last."""
    data = read(path)
    try:
        text = decode(data)
        if not text.strip():
            raise FormatError("The file is empty.")
        save = parse(text) if _is_save(text) else None
        record = save and Record.from_json(games.find(save["game"].text()), text)
    except TabletopError as error:
        raise FormatError(f"{visible(path)}: {error}") from None
    record = record or _play_script(games, path, text, name)
    if game and record.game is not game:
        raise SetupError(f"{visible(path)} is a game of {record.game.name}, not of {game.name}.")
    return record, data if save and "events" in save.value else b""


def _play_script(games: Games, path: str, text: str, name: str | None) -> AnyRecord:
    found = [each for each in scenarios.parse(text, path) if (name or "") in each.name]
    if not found:
        raise SetupError(f"{visible(path)} has no scenario with {quote(name)} in its name.")
    result = scenarios.run(found[-1], *games.by_name.values())
    if not result or result.record is None:
        raise FormatError(" ".join(f"{path}:{result.line}: {result.message}".split()))
    return result.record
