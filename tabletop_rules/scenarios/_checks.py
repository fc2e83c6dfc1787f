"""``expect`` lines. None may pass by accident, so an unknown word is always an error."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from .._tools.holds import ABOUT_WINNER, UNKNOWN_FACT, holds, is_own_fact, split_denials
from ..core import NotationError, TabletopError
from ..core._sentences import FORMS, quote
from ..core._text.facts import DeniedListError
from ..core._text.scanner import check_text
from ..records import Record
from ._branches import CERTAIN, Branch, Moment, UnmetError
from ._effects import EffectCheck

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
        instead = f"chance {_written(actual)}"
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


def _written(chance: Fraction) -> str:
    return str(chance) if chance.denominator < 10**_MAX_DIGITS else f"about {float(chance):.6g}"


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
