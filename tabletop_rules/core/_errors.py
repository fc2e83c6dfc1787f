"""The errors, and the refusal that an illegal event carries."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, ClassVar, NamedTuple

import attrs

from ._sentences import listed, quote, shorten, visible, with_forms_once

MAX_FAULTS = 20
_PUBLIC = "tabletop_rules"  # So that a traceback names an error as a host would import it.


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

    __module__ = _PUBLIC


class NotationError(TabletopError):
    """Text that cannot be read as an event or a fact.

    `column` is where the reading stopped, counting the characters of the text as it was given from
    1. `suggestion` is the word that may have been meant there. Either can be ``None``.
    `expected` has the words that would have fitted there, leaving out numbers, blocks and articles.
    """

    __module__ = _PUBLIC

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

    __module__ = _PUBLIC


class IllegalEventError(TabletopError):
    """An event that the rules refuse. `refusal` says why, and the old state is still usable."""

    __module__ = _PUBLIC

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class SetupError(TabletopError):
    """Bad rules, players or givens. `faults` has a sentence for each; the search stops at 20.

    `options` has, for each fault, the name of the option that it is about, or ``None``.
    """

    __module__ = _PUBLIC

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

    __module__ = _PUBLIC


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
