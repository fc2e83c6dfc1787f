"""What the library says: its errors and refusals, and small pieces of sentences."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, ClassVar, NamedTuple
from unicodedata import category

import attrs

MAX_FAULTS = 20
_PUBLIC = "tabletop_rules"


def _copied(details: Mapping[str, Any]) -> dict[str, Any]:
    return dict(details)


@attrs.frozen
class Refusal:
    """Why an event cannot happen: a stable `code`, the `rule` number, and advice for a player.

    A game of your own can give it `details` too, by keyword.
    """

    _also_data: ClassVar = ("details",)
    code: str
    rule: str
    message: str
    _details: dict[str, Any] = attrs.field(
        factory=dict, converter=_copied, kw_only=True, hash=False, repr=False
    )

    @property
    def details(self) -> dict[str, Any]:
        """Every value that the message quotes, and a `reason`, in a dict that is the caller's own.

        The reason tells apart the mistakes that share a code. If none was given, it is the code.

        >>> from tabletop_rules import black_ice
        >>> black_ice.why_not(black_ice.new_game(), "placed toll at a0").details
        {'reason': 'end-block', 'block': 'a0', 'first_row': 1, 'last_row': 42}
        """
        return {"reason": self.code} | self._details

    def __str__(self) -> str:
        return f"{self.message} [{self.code}, {self.rule}]"


def refuse(code: str, rule: str, message: str, **details: object) -> Refusal:
    return Refusal(code, rule, message, details=details)


class TabletopError(ValueError):
    """The base of every error that bad input causes."""


class NotationError(TabletopError):
    """Text that cannot be read as an event or a fact.

    `column` is where the reading stopped, counting from 1 in the line as the message quotes it.
    `suggestion` is the word that may have been meant there. Either can be ``None``.
    `expected` has the words that would have fitted there, leaving out numbers, blocks and articles.
    """

    def __init__(
        self,
        *args: object,
        column: int | None = None,
        suggestion: str | None = None,
        expected: Iterable[str] = (),
    ) -> None:
        super().__init__(*args)
        self.column, self.suggestion, self.expected = column, suggestion, tuple(expected)


def add_examples(error: NotationError, examples: Sequence[object]) -> None:
    """End the message with what a player could say now, unless it has a better guess already."""
    if examples and error.column and not error.suggestion:
        error.args = (f"{error} Say, for example, {listed(repr(str(e)) for e in examples)}.",)


class FormatError(TabletopError):
    """Saved data that cannot be loaded."""


class IllegalEventError(TabletopError):
    """An event that the rules refuse. `refusal` says why, and the old state is still usable."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class SetupError(TabletopError):
    """Bad rules, players or givens. `faults` has a sentence for each; the search stops at 20.

    `options` has, for each fault, the name of the option that it is about, or ``None``.
    """

    def __init__(self, *faults: str, options: Sequence[str | None] = ()) -> None:
        super().__init__(*faults)
        self.faults = faults
        self.options = tuple(options) or (None,) * len(faults)

    def __str__(self) -> str:
        unshown = len(self.faults) - MAX_FAULTS
        more = f"And {unshown} more." if unshown else "There may be more."
        shown = with_forms_once(self.faults[:MAX_FAULTS])
        return " ".join(shown if unshown < 0 else [*shown, more])


class Fault(NamedTuple):
    """What is wrong with a set-up, and the option that it is about, if any."""

    option: str | None
    sentence: str


def raise_faults(*sources: Iterable[Fault | str]) -> None:
    """Raise a `SetupError` if there are faults. Stop looking once `MAX_FAULTS` are found."""
    found = islice(chain(*sources), MAX_FAULTS)
    if faults := [each if isinstance(each, Fault) else Fault(None, each) for each in found]:
        options, sentences = zip(*faults, strict=True)
        raise SetupError(*sentences, options=options)


class WrongTypeError(TabletopError, TypeError):
    """An argument of the wrong Python type. Hosts catch it as either of its bases."""


for _error in TabletopError, *TabletopError.__subclasses__():
    _error.__module__ = _PUBLIC  # So that a traceback names it as a host would import it.


def wrong_type(wanted: str, value: object) -> WrongTypeError:
    kind = type(value)
    package = kind.__module__.partition("._")[0]
    name = kind.__name__ if package == "builtins" else f"{package}.{kind.__name__}"
    return WrongTypeError(f"Expected {wanted}, but got {name}: {quote(value)}.")


def what_was_raised(error: BaseException) -> str:
    """Describe an error from a user's code, citing the first traceback line outside the library."""
    from traceback import walk_tb  # Only errors pay for the import.

    places = (
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(f"{_PUBLIC}.")
    )
    what = f"{type(error).__name__}: {error}".removesuffix(": ").removesuffix(".")
    return visible(shorten(what, 2000) + next(places, ""))


# The pieces that sentences are made of

FORMS = "Facts in this game look like this: "
_QUOTED_LENGTH = 40
# Control characters, line and direction marks, and characters that XML or UTF-8 cannot hold.
_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
# Variation selectors, fillers and the braille blank are invisible, but outside Unicode's class Cf.
_UNDRAWN = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164"
    r"\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def quote(value: object) -> str:
    """A user's value as a short `repr` for a message, with invisible characters spelled out."""
    if isinstance(value, str):
        return visible(repr(shorten(str(value), _QUOTED_LENGTH)))
    if isinstance(value, list | tuple) and len(value) > _QUOTED_LENGTH:
        value = value[:_QUOTED_LENGTH]
    try:
        return shorten(visible(repr(value)[: _QUOTED_LENGTH + 1]), _QUOTED_LENGTH)
    except (ValueError, RecursionError):  # Python will not print huge integers or deep nests.
        return f"<huge {type(value).__name__}>"


def quoted_value(value: object) -> str | int | None:
    """The value that `quote` shows, as JSON data that every language can read exactly."""
    if isinstance(value, str):
        return shorten(str(value), _QUOTED_LENGTH)
    if value is None or (isinstance(value, int) and abs(value) < 2**53):
        return value
    return quote(value)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot drive a terminal."""
    return re.sub(_CONTROL, lambda match: repr(match[0])[1:-1], text)


def is_invisible(char: str) -> bool:
    return category(char) == "Cf" or bool(_UNDRAWN.match(char))


def visible(text: str) -> str:
    """Like `printable`, but spell out invisible characters too.

    This is for messages. A player's name may need its invisible characters to look right.
    """
    return re.sub(
        r"[^ -~]", lambda c: ascii(c[0])[1:-1] if is_invisible(c[0]) else c[0], printable(text)
    )


def addressed(side: str, player: str, usual: Collection[str]) -> str:
    """Whom a prompt is for, such as ``Red (Ann)``. The default names, in `usual`, are left out."""
    named = "" if player in usual else f" ({shorten(printable(player), _QUOTED_LENGTH)})"
    return side.capitalize() + named


def listed(items: Iterable[object], conjunction: str = "or") -> str:
    """``a``, ``a or b``, ``a, b or c``."""
    words = [str(item) for item in items]
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def with_forms_once(messages: Iterable[str]) -> list[str]:
    """The message for an unreadable fact ends with a long list of forms. Give that once, last."""
    parts = [message.partition(f" {FORMS}") for message in messages]
    lists = [FORMS + forms for _, found, forms in parts if found]
    return [*(message for message, _, _ in parts), *lists[:1]]


def no_such_side(side: object, sides: Iterable[str]) -> str:
    return f"There is no side {quote(side)}: use {listed(sides)}."


def suggestion(word: object, known: Iterable[str]) -> str:
    """A space and ``Did you mean ...?`` with the nearest known word, or "" if no word is near."""
    meant = nearest(word, known)
    return f" Did you mean {quote(meant)}?" if meant else ""


def nearest(word: object, known: Iterable[str]) -> str | None:
    """The known word for which `word` may be a typo."""
    if not isinstance(word, str):
        return None
    from difflib import get_close_matches  # Only errors pay for the import.

    # Typos seldom change the first letter. Without this filter, `missed` would suggest `passed`.
    alike = [each for each in known if each[:1] == word[:1].casefold()]
    return next(iter(get_close_matches(word[:_QUOTED_LENGTH], alike, n=1)), None)
