"""Sorting positions into *loops*: the largest groups whose positions can all reach each other."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

Targets: TypeAlias = Sequence[Sequence[int]]


def loops(targets: Targets) -> list[list[int]]:
    """Group the positions that position 0 leads to into loops. A loop may be a single position.

    No loop leads to an earlier loop in the list. This is Tarjan's algorithm, written without
    recursion because paths are long.
    """
    done = len(targets)  # Higher than any place on the stack.
    found: list[list[int]] = []
    stack, lowest = [0], {0: 0}  # The lowest place on the stack that a position leads back to.
    path: list[tuple[int, int, Iterator[int]]] = [(0, 0, iter(targets[0]))]
    while path:
        position, place, untried = path[-1]
        target = next((each for each in untried if each not in lowest), None)
        if target is not None:
            lowest[target] = len(stack)
            path.append((target, len(stack), iter(targets[target])))
            stack.append(target)
            continue
        path.pop()
        lowest[position] = min([place, *(lowest[each] for each in targets[position])])
        if lowest[position] == place:
            found.append(stack[place:])
            del stack[place:]
            lowest.update(dict.fromkeys(found[-1], done))
    return found[::-1]


def is_closed(loop: Sequence[int], targets: Targets) -> bool:
    """Whether play that enters this loop goes round it for ever."""
    inside = set(loop)
    return bool(targets[loop[0]]) and all(inside.issuperset(targets[each]) for each in loop)
