"""Public values as JSON-ready data. The shipped schemas pin the result."""

from collections.abc import Mapping
from typing import Any

import attrs

from ._errors import Refusal, wrong_type
from ._game import Outcome

_KINDS: dict[type, str] = {Outcome: "outcome", Refusal: "refusal"}
_RENAMED = {"from_block": "from", "to_block": "to"}  # Python reserves `from`.


def described(value: Any, known: tuple[type, ...]) -> dict[str, Any]:
    """An event, effect, prompt, outcome or refusal: its `kind`, its fields and its `text`."""
    if not isinstance(value, (*known, *_KINDS)):
        raise wrong_type("this game's state, event, effect, prompt, outcome or refusal", value)
    return {"kind": _KINDS.get(type(value)), **plain(value), "text": str(value)}


def plain(value: Any) -> Any:
    """An attrs class gives its `kind`, its `rule`, its fields, and what its `_also_data` names."""
    if isinstance(value, str):
        return str(value)  # An enum or a block becomes the bare string.
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if attrs.has(type(value)):
        names = [name for name in ("kind", "rule") if hasattr(value, name)]
        names += [field.name for field in attrs.fields(type(value)) if _is_public(field)]
        names += getattr(value, "_also_data", ())
        return {_RENAMED.get(name, name): plain(getattr(value, name)) for name in names}
    return value


def _is_public(field: "attrs.Attribute[Any]") -> bool:
    return field.init and not field.name.startswith("_")
