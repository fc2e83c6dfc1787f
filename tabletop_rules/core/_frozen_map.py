"""A mapping that is frozen, hashable and picklable, as no built-in one is."""

from collections.abc import ItemsView, Iterator, Mapping
from typing import Any, TypeVar

V = TypeVar("V")


class FrozenMap(Mapping[str, V]):
    __slots__ = ("_entries",)

    def __init__(self, entries: Mapping[str, V]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, name: str) -> V:
        return self._entries[name]

    def get(self, key: str, default: Any = None) -> Any:
        return self._entries.get(key, default)  # Avoids the slow KeyError in `Mapping.get`.

    def items(self) -> ItemsView[str, V]:
        return self._entries.items()  # `Mapping.items` would look each key up.

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __reduce__(self) -> tuple[type["FrozenMap[V]"], tuple[dict[str, V]]]:
        return FrozenMap, (self._entries,)

    def __repr__(self) -> str:
        return repr(self._entries)
