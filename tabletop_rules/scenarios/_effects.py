"""Checks of the last event's effects: ``effect crashed with piece=red large``."""

import re
from collections.abc import Mapping
from typing import Any

from ..core import NotationError, TabletopError
from ..core._sentences import listed, quote
from ..core._text.typed import normalise
from ..records import Record
from ._fields import Field, read_fields, spelled
from ._vocabulary import advice, hyphenated, known_word

_WITH = re.compile(r"\bwith\b", re.IGNORECASE)


class EffectCheck:
    """Whether the last event had an effect of this kind, with all of these fields.

    `never` means that the script expects no such effect. A misspelt word would then pass, so the
    game must list its effect kinds, and its fields if the check names any.
    """

    def __init__(self, record: Record, text: str, *, never: bool) -> None:
        game = self._game = record.game
        kind, *fields = _WITH.split(text, maxsplit=1)
        if hyphenated(text) in game.effect_kinds or not (
            game.effect_kinds or "=" in normalise(text)
        ):
            kind, fields = text, []  # A game's own kind can have `with` in it.
        self._kind = known_word(kind, game.effect_kinds, "effect kind")
        if never and not game.effect_kinds:
            raise NotationError(f"To deny an effect needs {game.name} to list its effect_kinds.")
        self._fields = read_fields(fields[0]) if fields else []
        if fields and not game.to_dict:
            raise NotationError(f"'with' needs {game.name} to have to_dict.")
        if fields and game.effect_fields:
            possible = game.effect_fields(record.state, self._kind)
            for field in self._fields:
                field.pick_from(self._look_up(field, possible))
        elif fields and never:
            raise NotationError(f"To deny a field needs {game.name} to have effect_fields.")

    def holds(self, record: Record) -> bool:
        if not len(record):
            raise TabletopError("There is no event yet to have had an effect.")
        found = map(self._values, self._of_the_kind(record))
        return any(all(field.fits(value) for field, value in each) for each in found)

    def truth(self, record: Record) -> str:
        if self._fields and (effects := self._of_the_kind(record)):
            found = map(self._values, effects)
            fields = (
                ", ".join(f"{f.name}={f.shown(value)}" for f, value in each) for each in found
            )
            return f"effect {self._kind} with {'; and with '.join(fields)}"
        kinds = [effect.kind for effect in record.effects]
        return f"the last event's effects were {listed(kinds, 'and') or 'none'}"

    def _of_the_kind(self, record: Record) -> list[object]:
        return [effect for effect in record.effects if effect.kind == self._kind]

    def _values(self, effect: object) -> list[tuple[Field, object]]:
        """Each field that the check names, with the effect's value for it."""
        data = self._game.to_dict(effect) if self._fields and self._game.to_dict else {}
        return [(field, self._look_up(field, data)) for field in self._fields]

    def _look_up(self, field: Field, data: Mapping[str, Any]) -> Any:
        for key, value in data.items():
            if spelled(key) == spelled(field.name):
                return value
        hint = advice(field.name, data) if data else ""
        raise NotationError(
            f"There is no field {quote(field.name)} to check in {self._kind}.{hint}"
        )
