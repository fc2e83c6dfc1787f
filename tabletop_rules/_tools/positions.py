"""Any game's positions as text: setting one up from options, players and givens, and asking facts."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..core._facts import DeniedListError, read_reason
from ..core._game import Game, HostGame, StateT, check_game
from ..core._messages import SetupError
from ..core._text import Words


class Setup(NamedTuple):
    options: Mapping[str, str]
    players: Mapping[str, Sequence[str]]
    given: Sequence[str]

    def state(self, game: Game[Any, StateT, Any, Any]) -> StateT:
        rules = game.read_options(self.options)
        return game.new_game(rules, players=self.players or None, given=self.given)


def default_start(game: Game[Any, StateT, Any, Any]) -> StateT:
    """A new game with no options, names or givens."""
    check_game(game)
    return Setup({}, {}, []).state(game)


def setup_of(game: Game, state: Any) -> Setup:
    """A set-up for this position. It may not rebuild `state` exactly: givens omit bookkeeping."""
    players = {str(side): list(names) for side, names in getattr(state, "players", {}).items()}
    setup = Setup(dict(game.write_options(state.rules)), players, [])
    if setup.state(game) == state:
        return setup
    if game.facts is None:
        raise SetupError(f"Only a new game can be written down, as {game.name} has no facts.")
    return setup._replace(given=list(game.facts(state)))


def changed_options(game: Game, rules: object) -> list[dict[str, str]]:
    """A dict for each non-default option. ``stock.toll`` and ``stock.ice`` share one dict."""
    usual = _by_option(game.write_options(game.read_options({})))
    options = _by_option(game.write_options(rules))
    return [entries for option, entries in options.items() if entries != usual.get(option)]


def _by_option(options: Mapping[str, str]) -> dict[str, dict[str, str]]:
    grouped: dict[str, dict[str, str]] = {}
    for name, value in options.items():
        grouped.setdefault(name.partition(".")[0], {})[name] = value
    return grouped


# Asking a fact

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
