"""Splitting a script into scenarios. No game is needed yet, so events and facts stay text."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

import attrs

from ..core import NotationError
from ..core._decoding import decode
from ..core._sentences import printable, quote, shorten, suggestion
from ._syntax import read_options, read_players, squeeze, strip_comment

FORMAT = 1
KEYWORDS = ("given", "expect", "refuse")
_MAX_SETTINGS = 250  # More than any game has options or sides.
_HEADINGS = ("format", "game", "scenario", "rules", "players")
_HEADING = re.compile(r"([^\W\d_][\w-]*+)\s*+:(.*)", re.DOTALL)
_SCENARIO = re.compile(r"scenario\s*+:", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str
    keyword: str = ""  # ``given``, ``expect`` or ``refuse``; nothing for an event.


@attrs.frozen(kw_only=True)
class Scenario:
    """One scenario: its `name`, and the `source` and `line` where it starts."""

    name: str
    source: str
    line: int
    _game: Line | None = None
    _options: tuple[tuple[str, Line], ...] = ()
    _players: tuple[tuple[str, int, tuple[str, ...]], ...] = ()
    _lines: tuple[Line, ...] = ()
    _fault: Line | None = None  # The first line that could not be read, and why.


class _Builder:
    """A scenario as its lines come in."""

    def __init__(self, name: str, line: int, preamble: "_Builder | None" = None) -> None:
        self.name, self.line = name, line
        self.game: Line | None = preamble.game if preamble else None
        self.fault: Line | None = preamble.fault if preamble else None
        self.options: dict[str, Line] = dict(preamble.options) if preamble else {}
        self.players: dict[str, tuple[int, tuple[str, ...]]] = (
            dict(preamble.players) if preamble else {}
        )
        self.lines: list[Line] = []

    def add(self, number: int, text: str) -> None:
        try:
            if not self.fault and (code := strip_comment(text)):
                self._add(number, code)
        except NotationError as error:
            self.fault = Line(number, str(error))

    def _add(self, number: int, code: str) -> None:
        heading = _HEADING.fullmatch(code)
        keyword, *rest = code.split(maxsplit=1)
        keyword = keyword.casefold()
        if (heading or keyword == "given") and self.lines and self.lines[-1].keyword != "given":
            raise NotationError("Set-up comes before the first event or check.")
        if heading:
            self._add_heading(number, heading[1].casefold(), heading[2].strip())
        elif keyword in KEYWORDS:
            self.lines.append(Line(number, "".join(rest), keyword))
        else:
            self.lines.append(Line(number, code))

    def _add_heading(self, number: int, word: str, text: str) -> None:
        if word == "game":
            self.game = Line(number, text)
        elif word == "rules":
            for name, value in read_options(text):
                self.options.pop(name, None)  # The last to be set also comes last.
                self.options[name] = Line(number, value)
        elif word == "players":
            self.players |= {side: (number, tuple(names)) for side, names in read_players(text)}
        elif word != "format":
            raise NotationError(f"There is no heading {quote(word)}.{suggestion(word, _HEADINGS)}")
        elif text != str(FORMAT):
            raise NotationError(f"This library reads format {FORMAT}, not {quote(text)}.")
        if len(self.options) + len(self.players) > _MAX_SETTINGS:
            self.options, self.players = {}, {}
            raise NotationError(f"A scenario sets at most {_MAX_SETTINGS} options and sides.")

    def build(self, source: str) -> Scenario:
        return Scenario(
            name=shorten(printable(self.name), 200),
            source=source,
            line=self.line,
            game=self.game,
            options=tuple(self.options.items()),
            players=tuple((side, *entry) for side, entry in self.players.items()),
            lines=tuple(self.lines),
            fault=self.fault,
        )


def parse(script: str | bytes, source: str = "<script>") -> tuple[Scenario, ...]:
    """The scenarios in a script's text or bytes. `source` names the file in reports.

    A bad line spoils only its own scenario, and `run` reports it. Only input that is not text, or
    is too large, raises `FormatError`.
    """
    return tuple(builder.build(source) for builder in _builders(decode(script)))


def _builders(script: str) -> Iterator[_Builder]:
    current = preamble = _Builder("script", 1)
    for number, raw in enumerate(StringIO(script, newline=None), start=1):
        text = raw.strip().lstrip("\ufeff\u200b")
        opening = _SCENARIO.match(text)
        if opening is None:
            current.add(number, text)
            continue
        if current is not preamble:
            yield current
        elif preamble.lines:
            stray = _Builder("lines above the first scenario", preamble.lines[0].number)
            stray.fault = Line(stray.line, "Only 'word:' lines go above the first scenario.")
            yield stray
        name = squeeze(strip_comment(text[opening.end() :], guard=False))
        current = _Builder(name or f"line {number}", number, preamble)
    yield current
