"""Which of chance's events a line with ``any`` stands for."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations

from ..core import Game, TabletopError
from ..core._errors import wrong_type
from ..core._sentences import quote
from ..core._text.scanner import check_text

Odds = Sequence[tuple[object, Fraction]]

ANY = re.compile(r"\bany\b", re.IGNORECASE)
_WORDS = re.compile(r"\w+"), re.compile(r"[^\s,]+")  # `-1` gives the words `1` and `-1`.


class Pattern:
    """``any`` alone matches every chance event. In ``rolled any,1,1`` it matches any one word."""

    def __init__(self, game: Game, text: str) -> None:
        check_text(text)
        if game.chances is None:
            raise TabletopError(f"'any' needs {game.name} to have chances.")
        self._game, self._chances, self._text = game, game.chances, text
        self._last: tuple[Odds, Odds] = (), ()

    def odds(self, state: object) -> Odds:
        """The events that match, with chances that sum to 1."""
        game, chances = self._game, self._chances(state)
        if not chances:
            instead = game.outcome(state) or (game.prompt(state) if game.prompt else "")
            raise self._no_match(f"chance decides nothing here. {instead}".strip())
        if chances != self._last[0]:  # Most branches await the same dice.
            if not (isinstance(chances, Sequence) and all(map(_is_exact, chances))):
                raise wrong_type(
                    f"{game.name}'s chances as pairs of an event and a Fraction", chances
                )
            whole = ANY.fullmatch(self._text)
            self._last = chances, chances if whole else self._matches(state, chances)
        return self._last[1]

    def _matches(self, state: object, chances: Odds) -> Odds:
        """Fill in each `any` and let the game parse the line, so that loose spellings work too."""
        readings: dict[str, object] = {}
        slips: set[str | None] = set()
        for line in self._filled([str(event) for event, _ in chances]):
            try:
                event = self._game.parse_event(line, state)
            except TabletopError as error:
                slips.add(getattr(error, "suggestion", None))
            else:  # A line can name the side that rolls, though chance's own events do not.
                for side in ("", *self._game.sides):
                    readings[str(event).removeprefix(f"{side} ")] = event
        odds = [(readings[str(e)], chance) for e, chance in chances if str(e) in readings]
        if not odds:
            meant = slips.pop() if len(slips) == 1 and not readings else None
            hint = f" Did you mean {quote(meant)}?" if meant else ""
            example = quote(str(chances[0][0]))
            raise self._no_match(f"chance gives events such as {example} here.{hint}")
        total = sum((chance for _, chance in odds), Fraction())
        return [(event, chance / total) for event, chance in odds]

    def _filled(self, texts: Sequence[str]) -> Iterator[str]:
        """Each way to fill the line's `any` slots with words taken in order from one of `texts`."""
        parts = ANY.split(self._text)
        words = (each.findall(text) for text in texts for each in _WORDS)
        fills = dict.fromkeys(fill for some in words for fill in combinations(some, len(parts) - 1))
        return ("".join(chain(*zip(parts, (*fill, ""), strict=True))) for fill in fills)

    def _no_match(self, why: str) -> TabletopError:
        return TabletopError(f"{quote(self._text)} matches nothing: {why}")


def _is_exact(pair: object) -> bool:
    return isinstance(pair, Sequence) and len(pair) == 2 and isinstance(pair[1], Fraction | int)
