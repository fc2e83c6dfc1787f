"""Small pieces of the sentences that errors, prompts and effects are made of."""

import re
from collections.abc import Collection, Iterable
from unicodedata import category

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
