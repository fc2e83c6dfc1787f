"""The errors, and the refusal that an illegal event carries."""

import attrs

from ._sentences import quote

_FAULTS_SHOWN = 20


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


class NotationError(TabletopError):
    """Text that cannot be read as an event or a fact."""


class FormatError(TabletopError):
    """Saved data that cannot be loaded."""


class IllegalEventError(TabletopError):
    """An event that the rules refuse. The state it was offered to is as usable as before."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class SetupError(TabletopError):
    """Bad rules, players or givens. `faults` holds one sentence for each."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        unshown = len(self.faults) - _FAULTS_SHOWN
        more = [f"And {unshown} more."] if unshown > 0 else []
        return " ".join([*self.faults[:_FAULTS_SHOWN], *more])


class WrongTypeError(TabletopError, TypeError):
    """An argument of the wrong Python type. Hosts catch it as either of its bases."""


def wrong_type(wanted: str, value: object) -> WrongTypeError:
    kind = type(value)
    package = kind.__module__.partition("._")[0]
    name = kind.__name__ if package == "builtins" else f"{package}.{kind.__name__}"
    return WrongTypeError(f"Expected {wanted}, but got {name}: {quote(value)}.")
