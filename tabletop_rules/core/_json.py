"""Reading files and untrusted JSON. An error names the place in the document that is wrong."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from ._messages import (
    FormatError,
    SetupError,
    listed,
    quote,
    shorten,
    suggestion,
    visible,
    wrong_type,
)
from ._options import build_rules, option_names
from ._text import MAX_DIGITS, MAX_NUMBER
from ._values import Names, is_whole, read_players

MAX_INPUT = 64_000_000


def decode(data: str | bytes) -> str:
    """The text of a script or a save, without any byte-order or end-of-file mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise wrong_type("a file's text or bytes", data)
    if len(data) > MAX_INPUT:
        raise FormatError(f"The input is over the limit of {MAX_INPUT // 1_000_000} MB.")
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(
            f"Line {line}: This is not UTF-8 or UTF-16 text. Save the file as UTF-8."
        ) from None
    return text.lstrip("\ufeff").removesuffix("\x1a")


T = TypeVar("T")
TextT = TypeVar("TextT", bound=str)

FORMAT = 1
HEADER = ("format", "game")
# Play can take a count past the most that can be given, so a save has room for more.
MAX_COUNT = 2 * MAX_NUMBER
TOO_DEEP = "The JSON is nested too deeply to be a save."


class _HugeNumber:
    def __repr__(self) -> str:
        return f"a number of over {MAX_DIGITS} digits"


class Node:
    """A value in a document. Below the top, it is at a `key`, or an index, of its `parent`."""

    __slots__ = ("key", "parent", "value")

    def __init__(self, value: Any, parent: "Node | None" = None, key: str | int = "") -> None:
        self.value, self.parent, self.key = value, parent, key

    @property
    def path(self) -> str:
        """Such as ``$.players.red[0]``. Only an error needs it, so only an error pays for it."""
        if self.parent is None:
            return "$"
        is_word = isinstance(self.key, str) and self.key.isidentifier()
        step = f".{visible(shorten(str(self.key), 40))}" if is_word else f"[{quote(self.key)}]"
        return shorten(self.parent.path + step, 200)

    def error(self, message: str) -> FormatError:
        return FormatError(f"{self.path}: {message}")

    def check(self, sound: object, message: str) -> None:
        if not sound:
            raise self.error(message)

    def _is_not(self, wanted: str) -> FormatError:
        return self.error(f"Expected {wanted}, but found {quote(self.value)}.")

    def not_among(self, choices: Sequence[str]) -> FormatError:
        return self._is_not(visible(shorten(listed(choices), 200)))

    def _expect(self, sound: bool, wanted: str) -> Any:
        if not sound:
            raise self._is_not(wanted)
        return self.value

    def keys(self) -> Collection[str]:
        if type(self.value) is dict or isinstance(self.value, Mapping):  # The first is quicker.
            return self.value.keys()
        raise self._is_not("an object")

    def items(self) -> Iterator[tuple[str, "Node"]]:
        return ((key, self[key]) for key in self.keys())

    def __getitem__(self, key: str) -> "Node":
        if key not in self.keys():
            raise self.error(f"The key {quote(key)} is missing.")
        return Node(self.value[key], self, key)

    def get(self, key: str) -> "Node | None":
        """The value of a key that can be left out, or be null."""
        return self[key] if key in self.keys() and self.value[key] is not None else None

    def only(self, *known: str, advice: str = "") -> "Node":
        """Refuse any key not in `known`, and return self. A missing key fails only on look-up."""
        for key in self.keys():
            if key not in known:
                raise self.error(
                    f"The key {quote(key)} is unknown.{suggestion(key, known)}{advice}"
                )
        return self

    def entries(self) -> Sequence[object]:
        entries: Sequence[object] = self._expect(isinstance(self.value, list | tuple), "a list")
        return entries

    def __iter__(self) -> Iterator["Node"]:
        return (Node(item, self, at) for at, item in enumerate(self.entries()))

    def text(self) -> str:
        return str(self._expect(isinstance(self.value, str), "text"))

    def flag(self) -> bool:
        return bool(self._expect(type(self.value) is bool, "true or false"))

    def number(self, wanted: str) -> int:
        """Any whole number of up to `MAX_DIGITS` digits. The rules judge whether it is legal."""
        return int(self._expect(is_whole(_as_whole(self.value), -MAX_NUMBER, MAX_NUMBER), wanted))

    def whole(self, least: int, most: int = MAX_NUMBER) -> int:
        sound = is_whole(_as_whole(self.value), least, most)
        return int(self._expect(sound, f"a whole number from {least} to {most}"))

    def index(self, choices: Sequence[str]) -> int:
        """Which of the choices this is."""
        if not isinstance(self.value, str) or self.value not in choices:
            raise self.not_among(choices)
        return choices.index(self.value)

    def choice(self, choices: Sequence[TextT]) -> TextT:
        return choices[self.index(choices)]


def parse(data: str | bytes, parse_float: Callable[[str], object] = float) -> Node:
    text = decode(data)
    try:
        return Node(
            json.loads(text, parse_int=_integer, parse_float=parse_float, object_pairs_hook=_object)
        )
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise FormatError(f"{place}: This is not JSON ({cause}).") from None
    except RecursionError:
        raise FormatError(f"$: {TOO_DEEP}") from None


def _integer(digits: str) -> object:
    fits = len(digits) <= MAX_DIGITS + 1 and int(digits) <= MAX_COUNT
    return int(digits) if fits else _HugeNumber()


def _as_whole(value: object) -> object:
    """JSON does not tell ``3.0`` from ``3``, and some languages write only the first."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_COUNT:
        return int(value)
    return value


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise FormatError(f"The key {quote(key)} stands twice in one object.")
    return entries


def header(game: str) -> dict[str, Any]:
    return {"format": FORMAT, "game": game}


def as_save(document: Node) -> Node:
    """Refuse other JSON as the wrong file, which is more use than naming a key that it lacks."""
    is_save = set(HEADER) & set(document.keys())
    document.check(is_save, "This is not a save. A save names its 'format' and its 'game'.")
    return document


def check_header(save: Node, game: str) -> None:
    version, saved = as_save(save)["format"].whole(1), save["game"].text()
    save["format"].check(
        version <= FORMAT,
        f"Format {version} is newer than this library's {FORMAT}: upgrade tabletop-rules.",
    )
    if saved != game:
        raise save["game"].error(f"This is a save of {quote(saved)}, not of {game}.")


def open_state(data: str | bytes, game: str, *keys: str) -> Node:
    save = parse(data, lambda digits: _as_whole(float(digits)))  # In the options too.
    check_header(save, game)
    save.check("events" not in save.value, "This is a record: load it with Record.from_json.")
    return save.only(*HEADER, "rules", "players", *keys)


def load_rules(node: Node, rules_type: type[T], make: Callable[..., T] | None = None) -> T:
    """A missing option takes its default, which is how games played before the option existed."""
    upgrade = " If a later version wrote this save, upgrade tabletop-rules."
    try:
        values = node.only(*option_names(rules_type), advice=upgrade).value
        return build_rules(rules_type, values, make)
    except SetupError as error:
        raise node.error(str(error)) from None


def load_players(node: Node, defaults: Mapping[str, str], most: int) -> tuple[Names, ...]:
    faults: list[str] = []
    named = {side: [name.text() for name in node.only(*defaults)[side]] for side in defaults}
    players = read_players(named, defaults, most, faults)
    if faults:
        raise node.error(str(SetupError(*faults)))
    return players
