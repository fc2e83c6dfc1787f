"""Converting a value to the types that JSON has."""

from collections.abc import Mapping
from typing import Any

import attrs

_RENAMED = {"from_block": "from", "to_block": "to"}  # Python reserves `from`.


def plain(value: Any) -> Any:
    if isinstance(value, str):
        return str(value)  # An enum or a block becomes the bare string.
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if attrs.has(type(value)):
        return {key: plain(getattr(value, name)) for key, name in keys_of(type(value)).items()}
    return value


def keys_of(cls: type[Any]) -> dict[str, str]:
    """Map each JSON key to its attribute: `kind`, `rule`, the public fields, then `_also_data`."""
    names = [name for name in ("kind", "rule") if hasattr(cls, name)]
    names += [field.name for field in attrs.fields(cls) if _is_public(field)]
    names += getattr(cls, "_also_data", ())
    return {_RENAMED.get(name, name): name for name in names}


def _is_public(field: "attrs.Attribute[Any]") -> bool:
    return field.init and not field.name.startswith("_")
