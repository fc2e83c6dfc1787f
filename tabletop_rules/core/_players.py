"""Checking the players' names."""

from collections.abc import Iterator, Mapping, Sequence

from ._checks import builtin
from ._errors import MAX_FAULTS
from ._sentences import no_such_side, quote

MAX_NAME = 200

Names = tuple[str, ...]


def read_players(
    players: object, defaults: Mapping[str, str], most: int, faults: list[str]
) -> tuple[Names, ...]:
    """Each side's names, in the order of `defaults`. Problems are appended to `faults`.

    A side whose names are at fault keeps its default, so that the search for faults can go on.
    """
    named: dict[str, Names] = {side: (name,) for side, name in defaults.items()}
    if isinstance(players, Mapping):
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


def _faults(side: str, names: object, most: int) -> Iterator[str]:
    if not isinstance(names, Sequence) or not 1 <= len(names) <= most:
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
