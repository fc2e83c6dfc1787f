"""Values on their way to or from a host: checked, converted, frozen, or made ready for JSON."""

from collections import abc
from enum import StrEnum
from typing import Any, TypeVar

import attrs

from ._messages import MAX_FAULTS, NotationError, no_such_side, quote, wrong_type

ChoiceT = TypeVar("ChoiceT", bound=StrEnum)

_BUILTIN = frozenset((int, str, bool, float))
_TEXT = str, bytes, bytearray, memoryview


def builtin(value: Any) -> Any:
    """Convert a host's number or string, such as numpy's or an enum's, to the built-in type.

    A save then holds the value that comparisons saw. A string that prints as its own value, as a
    `StrEnum` member does, is safe already and keeps its type.
    """
    if type(value) in _BUILTIN:
        return value
    if hasattr(type(value), "tolist") and not isinstance(value, memoryview):
        return value.tolist()  # A number gives a number, and an array a list.
    if isinstance(value, str):
        return value if str(value) == f"{value}" == value else str.__str__(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    return value


def is_whole(value: object, least: int, most: int) -> bool:
    """Whether this is an integer in range. ``True`` and ``3.0`` are not."""
    return type(value) is int and least <= value <= most


def member(choices: type[ChoiceT], value: object) -> ChoiceT:
    """The enum member equal to `value`. Any other value is returned for a later check to report."""
    if type(value) is choices:
        return value
    plain: ChoiceT = builtin(value)
    return next((each for each in choices if isinstance(plain, str) and each == plain), plain)


def check_rng(rng: object) -> None:
    if not hasattr(rng, "randrange"):
        raise wrong_type("a random.Random", rng)


def is_ordered(items: object) -> bool:
    """Whether `items` iterates in an order that the host chose. Text and bytes do not count."""
    if isinstance(items, abc.Set | abc.Mapping) and not isinstance(
        items, abc.KeysView | abc.Sequence
    ):
        return len(items) <= 1
    return hasattr(items, "__iter__") and not isinstance(items, _TEXT)


def as_tuple(items: Any) -> tuple[Any, ...]:
    """Ordered items as a tuple. Any other value becomes ``(value,)`` for a later check to judge."""
    if type(items) not in (tuple, list):
        items = builtin(items)
        if not is_ordered(items):
            return (items,)
    return tuple(items)


MAX_NAME = 200

Names = tuple[str, ...]


def read_players(
    players: object, defaults: abc.Mapping[str, str], most: int, faults: list[str]
) -> tuple[Names, ...]:
    """Each side's names, in the order of `defaults`. Problems are appended to `faults`.

    A side whose names are at fault keeps its default, so that the search for faults can go on.
    """
    named: dict[str, Names] = {side: (name,) for side, name in defaults.items()}
    if isinstance(players, abc.Mapping):
        for side, names in players.items():
            if side in defaults:
                own = (names,) if isinstance(names, str) else builtin(names)
                if found := [*_faults(side, own, most)]:
                    faults += found
                else:
                    named[side] = tuple(map(builtin, own))
            elif len(faults) < MAX_FAULTS:
                faults.append(no_such_side(side, defaults))
    elif players is not None:
        faults.append(f"players must map a side to its names, not be {quote(players)}.")
    return tuple(named.values())


def _faults(side: str, names: object, most: int) -> abc.Iterator[str]:
    if not isinstance(names, abc.Sequence) or not 1 <= len(names) <= most:
        wanted = "one name" if most == 1 else f"a list of 1 to {most} names"
        yield f"The side {side} takes {wanted}, not {quote(names)}."
        return
    for name in names:
        if not _is_name(name):
            wanted = f"text of 1 to {MAX_NAME} characters, not all blank"
            yield f"A name is {wanted}; {side} has {quote(name)}."


def _is_name(name: object) -> bool:
    return (
        isinstance(name, str)
        and len(name) <= MAX_NAME
        and bool(name.strip())
        and not any("\ud800" <= char <= "\udfff" for char in name)  # UTF-8 has no surrogates.
    )


V = TypeVar("V")


class FrozenMap(abc.Mapping[str, V]):
    __slots__ = ("_entries",)

    def __init__(self, entries: abc.Mapping[str, V]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, name: str) -> V:
        return self._entries[name]

    def get(self, key: str, default: Any = None) -> Any:
        return self._entries.get(key, default)  # Avoids the slow KeyError in `Mapping.get`.

    def items(self) -> abc.ItemsView[str, V]:
        return self._entries.items()  # `Mapping.items` would look each key up.

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> abc.Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __reduce__(self) -> tuple[type["FrozenMap[V]"], tuple[dict[str, V]]]:
        return FrozenMap, (self._entries,)

    def __repr__(self) -> str:
        return repr(self._entries)


# Values as JSON-ready data

_RENAMED = {"from_block": "from", "to_block": "to"}  # Python reserves `from`.


def plain(value: Any) -> Any:
    if isinstance(value, str):
        return str(value)  # An enum or a block becomes the bare string.
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, abc.Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if attrs.has(type(value)):
        return {key: plain(getattr(value, name)) for key, name in keys_of(type(value)).items()}
    return value


def keys_of(cls: type[Any]) -> dict[str, str]:
    """Map each JSON key to its attribute: `kind`, `rule`, the public fields, then `_also_data`."""
    names = [name for name in ("kind", "rule") if hasattr(cls, name)]
    names += [field.name for field in attrs.fields(cls) if field.init and field.name[0] != "_"]
    names += getattr(cls, "_also_data", ())
    return {_RENAMED.get(name, name): name for name in names}


def fields_of(
    kind: str, effects: abc.Iterable[Any], values: abc.Mapping[str, abc.Collection[object]]
) -> dict[str, abc.Collection[object]]:
    """The entries of `values` whose keys are fields of this kind of effect."""
    for effect in effects:
        if effect.kind == kind:
            return {key: values[key] for key in keys_of(effect) if key in values}
    raise NotationError(f"There is no effect kind {quote(kind)}.")
