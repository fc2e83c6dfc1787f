"""What follows ``with`` in the check of an effect: ``piece=red large, block=c2``."""

import re
from collections.abc import Collection
from functools import lru_cache

from ..core import NotationError
from ..core._options.text import SWITCHED
from ..core._sentences import listed, quote
from ..core._text.scanner import MAX_DIGITS, check_text
from ..core._text.typed import normalise, normalise_phrase
from ._syntax import squeeze
from ._vocabulary import advice

_NEXT_FIELD = re.compile(r"(?:[,;]\s*+(?:and\s++)?|\sand\s++)(?=[\w-]++\s*+=)", re.IGNORECASE)
_NO_PART_OF_A_VALUE = re.compile(r"""[\s,_#"'\u2018-\u201e\[\]()]|(?<=\w)-(?=[^\W\d])""")
_WHOLE = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}")


class Field:
    """One ``NAME=VALUE``. Letter case, quotes and most punctuation in the value do not count."""

    def __init__(self, name: str, typed: str) -> None:
        self.name, self._typed = name, typed
        self.words = spelled(normalise_phrase(typed))
        self._only: str | None = None  # If the words fit several values, the one that was meant.

    def fits(self, value: object) -> bool:
        if self._only is not None:
            return str(value) == self._only
        if isinstance(value, bool) and self.words in SWITCHED:  # As an option takes ``yes``.
            return value is SWITCHED[self.words]
        if spelled(value) != self.words:
            return False
        # The punctuation in a player's name does count, so `Ann` is not `ann!`.
        name = _as_name(self.shown(value))
        return name == self.words or name in _as_name(self._typed)

    def shown(self, value: object) -> str:
        return str(value) if self.name == "player" else spelled(value)

    def pick_from(self, values: Collection[object]) -> None:
        """Raise unless this stands for one, and only one, of the field's possible values."""
        name, words = self.name, self.words
        if isinstance(values, range):
            if not (_WHOLE.fullmatch(words) and int(words) in values):
                span = f"from {values.start} to {values.stop - 1:,}"
                raise NotationError(f"{name} is a number {span}, not {quote(words)}.")
            return
        fitting = sorted({str(value) for value in values if self.fits(value)})
        if not fitting:
            hint = advice(words, dict.fromkeys(map(self.shown, values)))
            raise NotationError(f"{name} cannot be {quote(words)}.{hint}")
        if len(fitting) > 1:
            exact = [value for value in fitting if value in self._typed]
            if not exact:
                raise NotationError(
                    f"{name} could be {listed(map(quote, fitting))}. Spell it exactly."
                )
            self._only = max(exact, key=len)


def read_fields(text: str) -> list[Field]:
    check_text(text)
    fields: dict[str, Field] = {}
    for entry in _NEXT_FIELD.split(normalise(text).strip()):
        name, _, value = entry.partition("=")
        field = Field(spelled(name).replace(" ", "_"), value)
        if not (field.name and field.words):
            raise NotationError(f"A field is NAME=VALUE, not {quote(entry)}.")
        if fields.setdefault(field.name, field) is not field:
            raise NotationError(
                f"The field {quote(field.name)} comes twice. Write a line for each."
            )
    return list(fields.values())


def _as_name(text: str) -> str:
    return squeeze(normalise(text).casefold()).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def spelled(value: object) -> str:
    """A value, typed or from `to_dict`, in the form that is compared: ``true``, ``-1 0 2``."""
    return _plain_words(str(value))


@lru_cache(maxsize=4096)  # Every branch asks about the same few values.
def _plain_words(text: str) -> str:
    words = _NO_PART_OF_A_VALUE.sub(" ", normalise(text).casefold()).split()
    plain = (str(int(word)) if _WHOLE.fullmatch(word) else word for word in words)
    return " ".join(plain).rstrip(".!")
