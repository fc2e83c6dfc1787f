"""The errors, and the refusal that an illegal event carries."""

from collections.abc import Iterable
from itertools import chain, islice
from traceback import walk_tb

import attrs

from ._sentences import quote, shorten, visible

MAX_FAULTS = 20
_PUBLIC = "tabletop_rules"  # So that a traceback names an error as a host would import it.


@attrs.frozen
class Refusal:
    """Why an event cannot happen: a stable `code`, the `rule` number, and advice for a player."""

    code: str
    rule: str
    message: str

    def __str__(self) -> str:
        return f"{self.message} [{self.code}, {self.rule}]"


class TabletopError(ValueError):
    """The base of every error that bad input causes."""

    __module__ = _PUBLIC


class NotationError(TabletopError):
    """Text that cannot be read as an event or a fact."""

    __module__ = _PUBLIC


class FormatError(TabletopError):
    """Saved data that cannot be loaded."""

    __module__ = _PUBLIC


class IllegalEventError(TabletopError):
    """An event that the rules refuse. `refusal` says why, and the old state is still usable."""

    __module__ = _PUBLIC

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class SetupError(TabletopError):
    """Bad rules, players or givens. `faults` has a sentence for each; the search stops at 20."""

    __module__ = _PUBLIC

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        unshown = len(self.faults) - MAX_FAULTS
        more = f"And {unshown} more." if unshown else "There may be more."
        return " ".join(self.faults if unshown < 0 else [*self.faults[:MAX_FAULTS], more])


def raise_faults(*sources: Iterable[str]) -> None:
    """Raise a `SetupError` if there are faults, and look for no more of them than it shows."""
    if faults := tuple(islice(chain(*sources), MAX_FAULTS)):
        raise SetupError(*faults)


class WrongTypeError(TabletopError, TypeError):
    """An argument of the wrong Python type. Hosts catch it as either of its bases."""

    __module__ = _PUBLIC


def wrong_type(wanted: str, value: object) -> WrongTypeError:
    kind = type(value)
    package = kind.__module__.partition("._")[0]
    name = kind.__name__ if package == "builtins" else f"{package}.{kind.__name__}"
    return WrongTypeError(f"Expected {wanted}, but got {name}: {quote(value)}.")


def what_was_raised(error: BaseException) -> str:
    """An error in a user's own code, with the first line of that code that it passed through."""
    places = (
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(f"{_PUBLIC}.")
    )
    what = f"{type(error).__name__}: {error}".removesuffix(": ").removesuffix(".")
    return visible(shorten(what, 2000) + next(places, ""))
