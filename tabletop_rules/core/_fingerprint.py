"""Bytes that are the same for a value and for its copy, even if the two are not ``==``."""

from io import BytesIO
from pickle import Pickler
from typing import Any


class _Steady(Pickler):
    """A pickler without what varies between copies: a set's order, and what values share."""

    def persistent_id(self, value: Any) -> object:
        """What to write in place of the value, or ``None`` to write the value itself."""
        if type(value) is set or type(value) is frozenset:
            return sorted(map(fingerprint, value))
        if hasattr(type(value), "tolist"):  # An array, or one of numpy's numbers.
            return [type(value).__name__, value.tolist()]
        return value.encode() if type(value) is str else None


def fingerprint(value: object) -> bytes:
    file = BytesIO()
    _Steady(file, protocol=4).dump(value)
    return file.getvalue()
