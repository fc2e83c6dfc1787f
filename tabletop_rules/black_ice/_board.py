"""The teams, the pieces and the geometry of the track (BI1, BI2).

Hosts see names: a `Team`, a `Piece`, a `Block`. The rules work on the matching indices:

- a *side* is 0 for red and 1 for yellow;
- a *car* is a piece, 0 to 5: red's small, medium and large, then yellow's;
- a *cell* is a block, ``row * WIDTH + column``, with columns 0 to 5 for lanes ``a`` to ``f``.

A *lane number*, 1 to 6, is always as one team sees it, and never a column.
"""

from enum import StrEnum
from typing import Final, NamedTuple

import attrs

LANES: Final = "abcdef"
WIDTH: Final = len(LANES)
MAX_TRACK: Final = 200
OFF_BOARD: Final = -1


class Team(StrEnum):
    RED = "red"
    YELLOW = "yellow"


class Piece(StrEnum):
    RED_SMALL = "red small"
    RED_MEDIUM = "red medium"
    RED_LARGE = "red large"
    YELLOW_SMALL = "yellow small"
    YELLOW_MEDIUM = "yellow medium"
    YELLOW_LARGE = "yellow large"

    @property
    def team(self) -> Team:
        return Team(self.value.split()[0])

    @property
    def size(self) -> str:
        """``small``, ``medium`` or ``large``."""
        return self.value.split()[1]


class Block(str):
    """A block's name, such as ``c17``. It is a string, and any plain string will do for one."""

    __slots__ = ()

    @property
    def lane(self) -> str:
        """The letter, ``a`` to ``f``."""
        return self[0]

    @property
    def row(self) -> int:
        return int(self[1:])


class Spot(NamedTuple):
    """A block as one team sees it: its lane number, and how many rows it is from the start."""

    lane: int
    progress: int


TEAMS: Final = tuple(Team)
PIECES: Final = tuple(Piece)
SIDES: Final = (0, 1)
CARS: Final = ((0, 1, 2), (3, 4, 5))
OF_SIDE: Final = (slice(0, 3), slice(3, 6))  # Picks one side's entries from a list by car.
SIDE_OF: Final = (0, 0, 0, 1, 1, 1)
OWN_LANES: Final = (1, 2, 3)
_NAMES = [lane + row for row in map(str, range(MAX_TRACK + 2)) for lane in LANES]
BLOCKS: Final = tuple(map(Block, _NAMES))
CELLS: Final = {name: cell for cell, name in enumerate(_NAMES)}


def lane_number(side: int, cell: int) -> int:
    return WIDTH - cell % WIDTH if side else cell % WIDTH + 1


def in_lane(side: int, number: int, row: int) -> int:
    """The cell on this row, in the lane that this side numbers so."""
    return row * WIDTH + (WIDTH - number if side else number - 1)


@attrs.frozen
class Track:
    """`headings` gives each side's step in rows: 1 from row 0, or -1 from `last_row`."""

    last_row: int
    headings: tuple[int, int]

    @property
    def size(self) -> int:
        return (self.last_row + 1) * WIDTH

    @property
    def racing_cells(self) -> range:
        return range(WIDTH, self.last_row * WIDTH)

    def find(self, block: object) -> int | None:
        """The cell that has this name, if the track has one."""
        cell = CELLS.get(block) if isinstance(block, str) else None
        return cell if cell is not None and cell // WIDTH <= self.last_row else None

    def row_at(self, side: int, progress: int) -> int:
        return progress if self.headings[side] > 0 else self.last_row - progress

    def progress(self, side: int, cell: int) -> int:
        return cell // WIDTH if self.headings[side] > 0 else self.last_row - cell // WIDTH

    def start(self, car: int) -> int:
        return in_lane(SIDE_OF[car], car % 3 + 1, self.row_at(SIDE_OF[car], 0))

    def finish(self, car: int) -> int:
        return in_lane(SIDE_OF[car], car % 3 + 1, self.row_at(SIDE_OF[car], self.last_row))

    def __str__(self) -> str:
        return f"a0 to f{self.last_row}"
