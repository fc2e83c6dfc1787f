"""Any value in the types that JSON has."""

from collections.abc import Mapping
from typing import Any

import attrs

_RENAMED = {"from_block": "from", "to_block": "to"}  # Python reserves `from`.


def plain(value: Any) -> Any:
    """An attrs class gives its `kind`, its `rule`, its fields, and what its `_also_data` names."""
    if isinstance(value, str):
        return str(value)  # An enum or a block becomes the bare string.
    if isinstance(value, tuple | list):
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
