"""``expect`` lines. None may pass by accident, so an unknown word is always an error."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from ..core import NotationError, TabletopError
from ..core._facts import DeniedListError, read_reason
from ..core._scanner import Words, check_text
from ..core._sentences import quote
from ..core._setup import AnyGame
from ..core._typed_text import normalise_line
from ._branches import CERTAIN, AnyRecord, Branch, Moment, UnmetError
from ._effects import EffectCheck

_CHANCE = re.compile(
    r"chance\s++([0-9.]++(?:\s*+(?:/|in)\s*+[0-9]++|\s*+%)?|[¼-¾⅐-⅞])\s++(.*)",
    re.IGNORECASE | re.DOTALL,
)
_ABOUT_CHANCE = re.compile(r"(?:not\s++)*+chance\b", re.IGNORECASE)
_EFFECT = re.compile(r"effect\s++(.*)", re.IGNORECASE | re.DOTALL)
_DENIALS = re.compile(r"\A(?:not\s++)++", re.IGNORECASE)
_WINNER = re.compile(r"(?:no\s++)?winner\b", re.IGNORECASE)
_UNKNOWN_FACT = ValueError, LookupError  # What a host's game may raise at a fact that it lacks.
_MAX_DIGITS = 100


def expect(moment: Moment, text: str) -> None:
    """Raises `UnmetError` unless it holds in every branch, or in the share that it names."""
    branches, chance = moment.branches, _CHANCE.fullmatch(text)
    if chance and all(_own_reading(b.record.game, b.record.state, text) for b in branches):
        return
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
    if false and not chance:
        raise UnmetError(text, check.truth(false[0].record), false, branches)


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

    def holds(self, record: AnyRecord) -> bool:
        try:
            return holds(record.game, record.state, self.text)
        except NotationError as error:
            if _ABOUT_CHANCE.match(self.text):
                raise NotationError(
                    f"{error} Odds read 'chance 1/6 FACT', or 'chance 5/6 not FACT'."
                ) from None
            raise

    def truth(self, record: AnyRecord) -> str:
        game, state = record.game, record.state
        _, fact = _split_denials(self.text)
        for asked in (self.text, fact):
            with suppress(*_UNKNOWN_FACT):
                if game.explain_fact:
                    return game.explain_fact(state, asked)
        return str(game.outcome(state) or "no winner") if _WINNER.match(fact) else "the opposite"


def _read_check(
    record: AnyRecord, text: str, share: Fraction
) -> tuple[_FactCheck | EffectCheck, bool]:
    """The check, and the answer that is wanted of it. A fact's `not` is for its game to read."""
    denials, rest = _split_denials(text)
    if effect := _EFFECT.fullmatch(rest):
        wanted = denials % 2 == 0
        return EffectCheck(record, effect[1], never=share == (0 if wanted else 1)), wanted
    return _FactCheck(text), True


def holds(game: AnyGame, state: object, text: str) -> bool:
    """A game's own reading comes first. Every game also gets ``not`` and the facts of a winner."""
    denials, fact = _split_denials(text)
    about_winner = _WINNER.match(fact)
    if game.holds and not denials and not about_winner:
        return bool(game.holds(state, text))
    if own := _own_reading(game, state, text):
        return True
    try:
        if not denials:
            return _winner_holds(game, state, fact)
        # A game that calls the unknown false would call a true fact false for its final `!`.
        wordings = [fact] if own is None else [fact, normalise_line(fact)]
        return any(holds(game, state, each) for each in wordings) == (denials % 2 == 0)
    except TabletopError:
        if own is None or game.sides:
            raise
        return False  # With no list of sides, only the game can tell that it names a real one.


def _own_reading(game: AnyGame, state: object, text: str) -> bool | None:
    try:
        return game.holds(state, text) if game.holds else None
    except DeniedListError:
        raise
    except _UNKNOWN_FACT:
        return None


def _split_denials(text: str) -> tuple[int, str]:
    fact = _DENIALS.sub("", text)
    return len(text.split()) - len(fact.split()), fact


def _winner_holds(game: AnyGame, state: object, text: str) -> bool:
    """Where a game lists no sides or reasons, the only ones known are those of its outcome."""
    outcome = game.outcome(state)
    winner, reason = (outcome.winner, outcome.reason) if outcome else (None, None)
    words = Words(text)
    if words.take("no"):
        words.need("winner")
        words.end()
        return winner is None
    if not words.take("winner"):
        raise words.error(f"'winner SIDE' or 'no winner', as {game.name} has no other facts,")
    words.take("the")
    named = words.need(*game.sides) if game.sides else words.take(*filter(None, [winner]))
    if not named:
        raise words.error(f"{winner or 'a side that has won'}, as {game.name} lists no sides,")
    unlisted = f"{reason or 'the reason for a win'}, as {game.name} lists no outcome_reasons,"
    reasons = [*dict.fromkeys(filter(None, [*game.outcome_reasons, reason]))]
    because = read_reason(words, reasons, "" if game.outcome_reasons else unlisted)
    return named == winner and because in (None, reason)
