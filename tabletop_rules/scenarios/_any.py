"""Which of chance's events a line with ``any`` stands for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, combinations

from ..core import TabletopError
from ..core._scanner import check_text
from ..core._sentences import quote
from ..core._setup import AnyGame

Odds = Sequence[tuple[object, Fraction]]

ANY = re.compile(r"\bany\b", re.IGNORECASE)
_WORDS = re.compile(r"\w+"), re.compile(r"[^\s,]+")  # Without their marks, and with them: -1.


class Pattern:
    """``any`` by itself is every event. In a line, it is any one word of an event's text."""

    def __init__(self, game: AnyGame, text: str) -> None:
        check_text(text)
        if game.chances is None:
            raise TabletopError(f"'any' needs {game.name} to have chances.")
        self._game, self._chances, self._text = game, game.chances, text
        self._last: tuple[Odds, Odds] = (), ()

    def odds(self, state: object) -> Odds:
        """The events that match, with chances that sum to 1."""
        chances = self._chances(state)
        if not chances:
            raise self._no_match("chance decides nothing here")
        if ANY.fullmatch(self._text):
            return chances
        if chances != self._last[0]:  # Most branches await the same dice.
            self._last = chances, self._matches(state, chances)
        return self._last[1]

    def _matches(self, state: object, chances: Odds) -> Odds:
        readings = dict(self._readings(state, [str(event) for event, _ in chances]))
        odds = [(readings[str(e)], chance) for e, chance in chances if str(e) in readings]
        if not odds:
            raise self._no_match(f"chance gives events such as {quote(str(chances[0][0]))} here")
        total = sum(chance for _, chance in odds)
        return [(event, chance / total) for event, chance in odds]

    def _readings(self, state: object, texts: Sequence[str]) -> Iterator[tuple[str, object]]:
        """The game reads the line with each `any` filled in, so its loose typing holds here too."""
        game, parts = self._game, ANY.split(self._text)
        words = (each.findall(text) for text in texts for each in _WORDS)
        fills = dict.fromkeys(fill for some in words for fill in combinations(some, len(parts) - 1))
        for fill in fills:
            with suppress(TabletopError):
                line = "".join(chain(*zip(parts, (*fill, ""), strict=True)))
                event = game.parse_event(line, state)
                # A line can name the side that rolls, though chance's own events do not.
                for side in ("", *game.sides):
                    yield str(event).removeprefix(f"{side} "), event

    def _no_match(self, why: str) -> TabletopError:
        return TabletopError(f"{quote(self._text)} matches nothing: {why}.")
