"""Asking a fact of any game."""

import re
from contextlib import suppress

from ..core._errors import SetupError
from ..core._game import Game, HostGame
from ..core._text.facts import DeniedListError, read_reason
from ..core._text.scanner import Words

ABOUT_WINNER = re.compile(r"(?:no\s++)?winner\b", re.IGNORECASE)
UNKNOWN_FACT = ValueError, LookupError  # What a host's game may raise for an unknown fact.
_DENIALS = re.compile(r"\A(?:not\s++)++", re.IGNORECASE)


def holds(game: Game, state: object, text: str) -> bool:
    """Ask the game's own `holds`. If it cannot read ``not`` or a ``winner`` fact, supply those."""
    if isinstance(game, HostGame):  # Its own grammar has all of this, and more.
        return game.holds(state, text)
    denials, fact = split_denials(text)
    if game.holds:
        if is_own_fact(game, state, "gibberish"):  # A misspelt fact would just be false.
            raise SetupError(f"{game.name}'s holds must raise NotationError at an unknown fact.")
        try:
            return bool(game.holds(state, text))
        except UNKNOWN_FACT as error:
            if isinstance(error, DeniedListError) or not (denials or ABOUT_WINNER.match(fact)):
                raise
    if denials:
        return holds(game, state, fact) == (denials % 2 == 0)
    return _winner_holds(game, state, fact)


def is_own_fact(game: Game, state: object, text: str) -> bool:
    """Whether the game's own `holds` reads the text, as true or as false."""
    with suppress(*UNKNOWN_FACT):
        if game.holds:
            game.holds(state, text)
            return True
    return False


def split_denials(text: str) -> tuple[int, str]:
    fact = _DENIALS.sub("", text)
    return len(text.split()) - len(fact.split()), fact


def _winner_holds(game: Game, state: object, text: str) -> bool:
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
