"""``expect`` lines. None may pass by accident, so an unknown word is always an error."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from .._tools import ABOUT_WINNER, UNKNOWN_FACT, holds, is_own_fact, split_denials
from ..core._facts import DeniedListError
from ..core._messages import FORMS, NotationError, TabletopError, listed, quote, suggestion
from ..core._options import SWITCHED
from ..core._text import MAX_DIGITS, check_text, normalise, normalise_phrase
from ..records import Record
from ._branches import CERTAIN, Branch, Moment, UnmetError
from ._script import squeeze

_CHANCE = re.compile(
    r"chance\s++([0-9.]++(?:\s*+(?:/|in)\s*+[0-9]++|\s*+%)?|[¼-¾⅐-⅞])\s++(.*)",
    re.IGNORECASE | re.DOTALL,
)
_ABOUT_CHANCE = re.compile(r"(?:not\s++)*+chance\b", re.IGNORECASE)
_ABOUT_REFUSAL = re.compile(r"\brefus(?:e|ed|es|al)\b", re.IGNORECASE)
_OTHER_ADVICE = re.compile(f" (?:Did you mean|{FORMS})")
_EFFECT = re.compile(r"effect\s++(.*)", re.IGNORECASE | re.DOTALL)
_MAX_DIGITS = 100


def expect(moment: Moment, text: str) -> None:
    """Raise `UnmetError` unless the claim holds in every branch, or with the stated chance."""
    branches, chance = moment.branches, _CHANCE.fullmatch(text)
    if chance and is_own_fact(moment.record.game, moment.record.state, text):
        chance = None  # A game's own reading comes first, as of ``chance 3 left``.
    share, claim = (_read_share(chance[1]), chance[2]) if chance else (CERTAIN, text)
    check, wanted = _read_check(moment.record, claim, share)
    true: list[Branch] = []
    false: list[Branch] = []
    for branch in branches:
        (true if check.holds(branch.record) == wanted else false).append(branch)
    if chance and (actual := sum((b.chance for b in true), Fraction())) != share:
        is_short = actual.denominator < 10**_MAX_DIGITS
        instead = f"chance {actual}" if is_short else f"chance about {float(actual):.6g}"
        if true:
            raise UnmetError(text, instead, true, branches, "holds")
        raise UnmetError(
            text, f"{instead}. In one branch: {check.truth(false[0].record)}", false, branches
        )
    if share == 0 and isinstance(check, _FactCheck):
        _check_list(check.text, branches)
    if false and not chance:
        raise UnmetError(text, check.truth(false[0].record), false, branches)


def _check_list(fact: str, branches: Sequence[Branch]) -> None:
    """Refuse ``chance 0 toll at a3, a4`` if only a3 has a toll: it could mean none, or not all."""
    game, states = branches[0].record.game, [branch.record.state for branch in branches]
    try:
        holds(game, states[0], f"not {fact}")
    except DeniedListError as error:
        if not error.parts:
            raise NotationError(
                "'chance 0' before several facts could mean none of them, or not all. "
                "Give each a line of its own."
            ) from None
        for part in dict.fromkeys(error.parts):
            if any(holds(game, state, part) for state in states):
                raise TabletopError(
                    f"'chance 0' before a list could mean none of those blocks, or not all, and "
                    f"{quote(part)} can be true here. Give each block a line of its own."
                ) from None


def _read_share(text: str) -> Fraction:
    """``1/6``, ``1 in 6``, ``0.25``, ``25%`` or ``¼``."""
    check_text(text)
    plain = re.sub("(?i)in|\N{FRACTION SLASH}", "/", "".join(normalize("NFKC", text).split()))
    with suppress(ValueError, ZeroDivisionError):
        share = Fraction(plain[:-1]) / 100 if plain.endswith("%") else Fraction(plain)
        if share <= 1:
            return share
    raise NotationError(f"A chance is from 0 to 1, such as 1/6, and not {quote(text)}.")


class _FactCheck(NamedTuple):
    text: str

    def holds(self, record: Record) -> bool:
        try:
            return holds(record.game, record.state, self.text)
        except NotationError as error:
            if _ABOUT_CHANCE.match(self.text):
                hint = "Odds read 'chance 1/6 FACT', or 'chance 5/6 not FACT'."
            elif _ABOUT_REFUSAL.search(self.text):
                hint = "To expect a refusal, write 'refuse EVENT', with no 'expect'."
            else:
                raise
            raise NotationError(f"{_OTHER_ADVICE.split(str(error))[0]} {hint}") from None

    def truth(self, record: Record) -> str:
        game, state = record.game, record.state
        _, fact = split_denials(self.text)
        for asked in (self.text, fact):
            with suppress(*UNKNOWN_FACT):
                if game.explain_fact:
                    return game.explain_fact(state, asked)
        return (
            str(game.outcome(state) or "no winner") if ABOUT_WINNER.match(fact) else "the opposite"
        )


def _read_check(
    record: Record, text: str, share: Fraction
) -> tuple[_FactCheck | EffectCheck, bool]:
    """The check, and whether it should hold. A fact keeps its ``not``, for the game to read."""
    denials, rest = split_denials(text)
    if effect := _EFFECT.fullmatch(rest):
        wanted = denials % 2 == 0
        return EffectCheck(record, effect[1], never=share == (0 if wanted else 1)), wanted
    return _FactCheck(text), True


# Checks of the last event's effects: `effect crashed with piece=red large`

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


_MOST_LISTED = 30


def known_word(text: str, known: Collection[str], what: str) -> str:
    """An effect kind or refusal code in the game's spelling. With none `known`, any word passes."""
    word = hyphenated(text)
    if known and word not in known:
        raise NotationError(f"There is no {what} {quote(word)}.{advice(word, known)}")
    return word


def hyphenated(text: str) -> str:
    return "-".join(normalise_phrase(text).casefold().split())


def advice(word: str, known: Collection[str]) -> str:
    """A sentence, with its leading space, on what to write instead."""
    words = list(known)
    choices = listed(words) if len(words) <= _MOST_LISTED else f"one from {words[0]} to {words[-1]}"
    return suggestion(word, known) or f" Use {choices}."
