"""Checking the players' names."""

from collections.abc import Mapping, Sequence

from ._checks import builtin
from ._errors import MAX_FAULTS
from ._sentences import no_such_side, quote

MAX_NAME = 200

Names = tuple[str, ...]


def read_players(
    players: object, defaults: Mapping[str, str], most: int, faults: list[str]
) -> tuple[Names, ...]:
    """Each side's names, in the order of `defaults`. Problems are appended to `faults`."""
    named: dict[str, Names] = {side: (name,) for side, name in defaults.items()}
    if isinstance(players, Mapping):
        for side, names in players.items():
            if side in defaults:
                named[side] = _names(side, builtin(names), most, faults)
            elif len(faults) < MAX_FAULTS:
                faults.append(no_such_side(side, defaults))
    elif players is not None:
        faults.append(f"players must map a side to its names, not be {quote(players)}.")
    return tuple(named.values())


def _names(side: str, names: object, most: int, faults: list[str]) -> Names:
    if isinstance(names, str):
        names = (names,)
    if not isinstance(names, Sequence) or not 1 <= len(names) <= most:
        wanted = "one name" if most == 1 else f"a list of 1 to {most} names"
        faults.append(f"The side {side} takes {wanted}, not {quote(names)}.")
        return ()
    faults.extend(
        f"A name is text of 1 to {MAX_NAME} characters, not all blank; {side} has {quote(name)}."
        for name in names
        if not _is_name(name)
    )
    return tuple(map(builtin, names))


def _is_name(name: object) -> bool:
    return (
        isinstance(name, str)
        and len(name) <= MAX_NAME
        and bool(name.strip())
        and not any("\ud800" <= char <= "\udfff" for char in name)  # UTF-8 has no surrogates.
    )
