"""Asking a fact of any game."""

import re

from ..core._errors import TabletopError
from ..core._game import AnyGame
from ..core._host_game import HostGame
from ..core._text.facts import DeniedListError, read_reason
from ..core._text.scanner import Words
from ..core._text.typed import normalise_line

ABOUT_WINNER = re.compile(r"(?:no\s++)?winner\b", re.IGNORECASE)
UNKNOWN_FACT = ValueError, LookupError  # What a host's game may raise for an unknown fact.
_DENIALS = re.compile(r"\A(?:not\s++)++", re.IGNORECASE)


def holds(game: AnyGame, state: object, text: str) -> bool:
    """Ask the game's own `holds` first. Supply ``not`` and the ``winner`` facts for every game."""
    denials, fact = split_denials(text)
    about_winner = ABOUT_WINNER.match(fact)
    if game.holds and not denials and not about_winner:
        return bool(game.holds(state, text))
    if own := own_reading(game, state, text):
        return True
    try:
        if not denials:
            return _winner_holds(game, state, fact)
        # Some games answer False to any text that they do not know, even a true fact with a final
        # `!`. So if the game answered False, try the normalised wording too.
        wordings = [fact] if own is None else [fact, normalise_line(fact)]
        return any(holds(game, state, each) for each in wordings) == (denials % 2 == 0)
    except TabletopError:
        if isinstance(game, HostGame):  # Its own grammar has all of this, and more.
            return game.holds(state, text)
        if own is None or game.sides:
            raise
        return False  # The game lists no sides to check the fact against, so its answer stands.


def own_reading(game: AnyGame, state: object, text: str) -> bool | None:
    try:
        return game.holds(state, text) if game.holds else None
    except DeniedListError:
        raise
    except UNKNOWN_FACT:
        return None


def split_denials(text: str) -> tuple[int, str]:
    fact = _DENIALS.sub("", text)
    return len(text.split()) - len(fact.split()), fact


def _winner_holds(game: AnyGame, state: object, text: str) -> bool:
    """Judge a ``winner`` fact. If the game lists no sides or reasons, use its outcome's."""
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
    words.end()
    return named == winner and because in (None, reason)
