"""Small pieces of the sentences that errors, prompts and effects are made of."""

from collections.abc import Iterable

_QUOTED_LENGTH = 40


def quote(value: object) -> str:
    """A short, printable piece of anything that a user handed in."""
    if isinstance(value, str):
        return repr(shorten(str(value), _QUOTED_LENGTH))
    try:
        return shorten(printable(repr(value)[: _QUOTED_LENGTH + 1]), _QUOTED_LENGTH)
    except (ValueError, RecursionError):  # Python will not print huge integers or deep nests.
        return f"<huge {type(value).__name__}>"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def listed(items: Iterable[object], conjunction: str = "or") -> str:
    """``a``, ``a or b``, ``a, b or c``."""
    words = [str(item) for item in items]
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest known word; or nothing."""
    from difflib import get_close_matches  # noqa: PLC0415 (only errors pay for the import)

    if not isinstance(word, str):
        return ""
    nearest = get_close_matches(word[:_QUOTED_LENGTH], sorted(known), n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
