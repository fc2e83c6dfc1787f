"""The play of a scenario: one record or, after an ``any``, one for each way that chance can go."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, combinations, islice
from typing import NamedTuple, TypeAlias

from ..core import Game, TabletopError
from ..core._messages import quote, shorten, visible, wrong_type
from ..core._text import check_text
from ..records import Record

MAX_BRANCHES = 100_000
MAX_FORKS = 1_000  # A fork is a line with `any`. Each fork makes the odds a longer fraction.
CERTAIN = Fraction(1)
_PATHS_NAMED = 6

Path: TypeAlias = "tuple[Path, object] | None"
"""What chance gave at each ``any``: the earlier path, and the latest event."""


class Branch(NamedTuple):
    """Equal branches, merged. `ways` counts them, and `record` is the first branch's."""

    record: Record
    chance: Fraction = CERTAIN
    ways: int = 1
    paths: tuple[Path, ...] = (None,)  # Only the first few.

    def fork(self, event: object, chance: Fraction) -> "Branch":
        """The part of this branch in which chance is about to give that event."""
        paths = tuple((path, event) for path in self.paths)
        return Branch(self.record, self.chance * chance, self.ways, paths)

    def merge(self, other: "Branch") -> "Branch":
        paths = (*self.paths, *other.paths)[:_PATHS_NAMED]
        return Branch(self.record, self.chance + other.chance, self.ways + other.ways, paths)


class Moment(NamedTuple):
    """The branches after some line. Moments are linked, for ``undo``."""

    branches: Sequence[Branch]
    before: "Moment | None" = None
    forks: int = 0  # The number of lines with `any` so far.
    kept: int = 0  # The total of branches in all the moments since the first `any`.

    @property
    def record(self) -> Record:
        """The first branch's record."""
        return self.branches[0].record

    def then(self, branches: Sequence[Branch], *, fork: bool) -> "Moment":
        forks = self.forks + fork
        if forks > MAX_FORKS:
            raise TabletopError(f"A scenario can have at most {MAX_FORKS:,} 'any' lines in force.")
        return Moment(branches, self, forks, self.kept + len(branches) if forks else 0)

    def check_room(self, more: int) -> None:
        if self.kept + more > MAX_BRANCHES:
            raise TabletopError(
                f"This line would take the scenario past {MAX_BRANCHES:,} branches, counting "
                "those of every event since the first 'any'. Branch on fewer dice, or simulate."
            )

    def undo(self, count: int) -> "Moment":
        if earlier := next(islice(self._backward(), count, None), None):
            return earlier
        played = sum(1 for _ in self._backward()) - 1
        raise TabletopError(f"Cannot undo {count} of {played} events.")

    def trunk(self) -> Record:
        """The play that all the branches share."""
        return next(moment.record for moment in self._backward() if not moment.forks)

    def _backward(self) -> Iterator["Moment"]:
        moment: Moment | None = self
        while moment:
            yield moment
            moment = moment.before


def merged(branches: Sequence[Branch], detail: Callable[[Record], object]) -> Sequence[Branch]:
    """Merge branches that have the same state and `detail`. A detail need not be hashable."""
    if len(branches) == 1:
        return branches
    by_state: dict[object, list[Branch]] = {}
    for branch in branches:
        alike = by_state.setdefault(branch.record.state, [])
        for at, other in enumerate(alike):
            if detail(other.record) == detail(branch.record):
                alike[at] = other.merge(branch)
                break
        else:
            alike.append(branch)
    return [branch for alike in by_state.values() for branch in alike]


def ways(branches: Iterable[Branch]) -> int:
    return sum(branch.ways for branch in branches)


def counted(number: int) -> str:
    return f"{number:,}" if number < 10**15 else f"{Decimal(number):.2e}"


def path_text(path: Path) -> str:
    events = []
    while path:
        path, event = path
        events.append(str(event))
    return visible(shorten(", then ".join(reversed(events)), 400))


class UnmetError(Exception):
    """A line that failed. The message lists `some` branches, and counts them out of `among`."""

    def __init__(
        self,
        expected: str,
        instead: str,
        some: Sequence[Branch],
        among: Sequence[Branch],
        verb: str = "fails",
    ) -> None:
        lines = [f"expected: {shorten(expected, 400)}", f"instead:  {shorten(instead, 400)}"]
        if some[0].paths[0]:
            share = f"{counted(ways(some))} of {counted(ways(among))}"
            lines.append(f"It {verb} in {share} branches. The position is that of the first:")
            named = [*islice((path for branch in some for path in branch.paths), _PATHS_NAMED)]
            lines += [f"  {path_text(path)}" for path in named]
            if unnamed := ways(some) - len(named):
                lines.append(f"  and {counted(unnamed)} more")
        super().__init__("\n".join(map(visible, lines)))
        self.record = some[0].record


# Which of chance's events a line with `any` stands for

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
