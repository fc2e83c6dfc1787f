"""What the command line needs to know of Freeze Tag."""

from collections.abc import Mapping
from typing import Any

from .._tools.specifics import POLICY, Specifics
from ..core import SetupError
from ..core._options.text import as_name
from ..core._sentences import quote
from ..core._text.typed import normalise
from ._skill import Skill
from ._state import State


class FreezeTagSpecifics(Specifics):
    def sample_events(self, state: State) -> str:
        return "penny missed; nickel hit penny 2; penny hit nickel and went off; pass"

    def option_name(self, typed: str) -> str:
        return ".".join(map(as_name, normalise(typed).split(".")))

    def read_setting(self, name: str, text: str) -> object:
        if name == POLICY:
            return super().read_setting(name, text)
        above, slash, below = text.partition("/")
        try:
            return float(above) / float(below if slash else 1)
        except (ValueError, ZeroDivisionError):
            raise SetupError(f"--{name} takes a chance, not {quote(text)}.") from None

    def policy(self, settings: Mapping[str, Any]) -> Skill:
        return Skill(**settings)

    def setting_of(self, policy: Skill | None, name: str) -> str:
        return f"{getattr(policy or Skill(), name):g}"
