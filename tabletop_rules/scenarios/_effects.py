"""Checks of the last event's effects: ``effect crashed with piece=red large``."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from ..core import NotationError
from ..core._sentences import listed, quote
from ..core._text.scanner import MAX_DIGITS, check_text
from ..core._text.typed import normalise, normalise_phrase
from ..records import AnyRecord
from ._syntax import squeeze
from ._vocabulary import advice, hyphenated, known_word

_WITH = re.compile(r"\bwith\b", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"(?:[,;]\s*+(?:and\s++)?|\sand\s++)(?=[\w-]++\s*+=)", re.IGNORECASE)
_NO_PART_OF_A_VALUE = re.compile(r"""[\s,_#"'\u2018-\u201e\[\]()]|(?<=\w)-(?=[^\W\d])""")
_WHOLE = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}")


class EffectCheck:
    """Whether the last event had an effect of this kind, with all of these fields.

    `never` means that the script expects no such effect. A misspelt word would then pass, so the
    game must list its effect kinds, and its fields if the check names any.
    """

    def __init__(self, record: AnyRecord, text: str, *, never: bool) -> None:
        game = self._game = record.game
        kind, *fields = _WITH.split(text, maxsplit=1)
        if hyphenated(text) in game.effect_kinds or not (
            game.effect_kinds or "=" in normalise(text)
        ):
            kind, fields = text, []  # A game's own kind can have `with` in it.
        self._kind = known_word(kind, game.effect_kinds, "effect kind")
        if not len(record):
            raise NotationError("There is no event yet to have had an effect.")
        if never and not game.effect_kinds:
            raise NotationError(f"To deny an effect needs {game.name} to list its effect_kinds.")
        self._fields = _read_fields(fields[0]) if fields else {}
        self._only: dict[
            str, str
        ] = {}  # For a field whose text fits several values, the one meant.
        if fields and not game.to_dict:
            raise NotationError(f"'with' needs {game.name} to have to_dict.")
        if fields and game.effect_fields:
            self._check_values(game.effect_fields(record.state, self._kind))
        elif fields and never:
            raise NotationError(f"To deny a field needs {game.name} to have effect_fields.")

    def holds(self, record: AnyRecord) -> bool:
        return any(
            all(self._fits(name, value) for name, value in self._fields_of(effect).items())
            for effect in self._of_the_kind(record)
        )

    def truth(self, record: AnyRecord) -> str:
        if self._fields and (effects := self._of_the_kind(record)):
            found = (self._fields_of(effect).items() for effect in effects)
            fields = (
                ", ".join(f"{name}={_shown(name, value)}" for name, value in each) for each in found
            )
            return f"effect {self._kind} with {'; and with '.join(fields)}"
        kinds = [effect.kind for effect in record.effects]
        return f"the last event's effects were {listed(kinds, 'and') or 'none'}"

    def _of_the_kind(self, record: AnyRecord) -> list[object]:
        return [effect for effect in record.effects if effect.kind == self._kind]

    def _fits(self, name: str, value: object) -> bool:
        """Whether the text typed for this field stands for this value."""
        if name in self._only:
            return str(value) == self._only[name]
        typed, shown = self._fields[name], _as_name(_shown(name, value))
        # A player's own punctuation must be typed, so `Ann` is not `ann!`.
        whole = shown == _spelled(value) or shown in _as_name(typed)
        return whole and _spelled(value) == _meant(typed)

    def _fields_of(self, effect: object) -> dict[str, object]:
        """The effect's values for the fields that the check names."""
        data = self._game.to_dict(effect) if self._fields and self._game.to_dict else {}
        return {name: self._field(data, name) for name in self._fields}

    def _field(self, fields: Mapping[str, Any], name: str) -> Any:
        for key, value in fields.items():
            if _spelled(key) == _spelled(name):
                return value
        hint = advice(name, fields) if fields else ""
        raise NotationError(f"There is no field {quote(name)} to check in {self._kind}.{hint}")

    def _check_values(self, fields: Mapping[str, Collection[object]]) -> None:
        for name, typed in self._fields.items():
            value, values = _meant(typed), self._field(fields, name)
            if isinstance(values, range):
                if not (_WHOLE.fullmatch(value) and int(value) in values):
                    span = f"from {values.start} to {values.stop - 1:,}"
                    raise NotationError(f"{name} is a number {span}, not {quote(value)}.")
            elif not (fitting := {str(each) for each in values if self._fits(name, each)}):
                known = dict.fromkeys(_shown(name, each) for each in values)
                raise NotationError(f"{name} cannot be {quote(value)}.{advice(value, known)}")
            elif len(fitting) > 1:
                if not (exact := [each for each in fitting if each in typed]):
                    both = listed(map(quote, sorted(fitting)))
                    raise NotationError(f"{name} could be {both}. Spell it exactly.")
                self._only[name] = max(exact, key=len)


def _read_fields(text: str) -> dict[str, str]:
    check_text(text)
    fields: dict[str, str] = {}
    for entry in _NEXT_FIELD.split(normalise(text).strip()):
        typed, _, value = entry.partition("=")
        name = _spelled(typed).replace(" ", "_")
        if not (name and _meant(value)):
            raise NotationError(f"A field is NAME=VALUE, not {quote(entry)}.")
        if name in fields:
            raise NotationError(f"The field {quote(name)} comes twice. Write a line for each.")
        fields[name] = value
    return fields


def _meant(typed: str) -> str:
    return _spelled(normalise_phrase(typed))


def _shown(field: str, value: object) -> str:
    return str(value) if field == "player" else _spelled(value)


def _as_name(text: str) -> str:
    return squeeze(normalise(text).casefold()).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def _spelled(value: object) -> str:
    """A value, typed or from `to_dict`, in the form that is compared: ``true``, ``-1 0 2``."""
    return _plain_words(str(value))


@lru_cache(maxsize=4096)  # Every branch asks about the same few values.
def _plain_words(text: str) -> str:
    words = _NO_PART_OF_A_VALUE.sub(" ", normalise(text).casefold()).split()
    plain = (str(int(word)) if _WHOLE.fullmatch(word) else word for word in words)
    return " ".join(plain).rstrip(".!")
