"""The teams, the pieces and the geometry of the track (BI1, BI2).

A block has one name for everyone. A team sees it as a *lane*, 1 to 6 from the team's own left,
and a *progress*, the number of rows from the team's start. All the arithmetic between the two is
here, and works on *cells*: the blocks numbered row by row, from ``a0``.
"""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Final, NamedTuple

import attrs

LANES: Final = "abcdef"
LANE_NUMBERS: Final = (1, 2, 3, 4, 5, 6)
OWN_LANES: Final = (1, 2, 3)
FACES: Final = (1, 2, 3, 4, 5, 6)
MAX_TRACK: Final = 200
_WIDTH: Final = len(LANES)


class Team(StrEnum):
    """One of the two teams (BI1). A member equals its text: ``"red"``."""

    RED = "red"
    YELLOW = "yellow"


class Piece(StrEnum):
    """One of the six pieces (BI1). A member equals its text: ``"red small"``."""

    RED_SMALL = "red small"
    RED_MEDIUM = "red medium"
    RED_LARGE = "red large"
    YELLOW_SMALL = "yellow small"
    YELLOW_MEDIUM = "yellow medium"
    YELLOW_LARGE = "yellow large"

    @property
    def team(self) -> Team:
        """The team that races it."""
        return TEAM_OF[self]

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
        """The number, from 0 at red's start."""
        return int(self[1:])


class Spot(NamedTuple):
    """A block as one team sees it: its lane number, and how many rows it is from the start."""

    lane: int
    progress: int


TEAMS: Final = tuple(Team)
PIECES: Final = tuple(Piece)
OPPONENT: Final = {Team.RED: Team.YELLOW, Team.YELLOW: Team.RED}
PIECES_OF: Final = {Team.RED: PIECES[:3], Team.YELLOW: PIECES[3:]}
TEAM_OF: Final = {piece: team for team in TEAMS for piece in PIECES_OF[team]}
# Where a team or a piece stands in a tuple that has an entry for each.
INDEX: Final = {member: at for members in (TEAMS, PIECES) for at, member in enumerate(members)}

OFF_BOARD: Final = Block("")
BLOCKS: Final = tuple(Block(f"{lane}{row}") for row in range(MAX_TRACK + 2) for lane in LANES)
CELLS: Final[dict[str, int]] = {block: cell for cell, block in enumerate(BLOCKS)}
_COLUMNS: Final = {Team.RED: (0, 1, 2, 3, 4, 5), Team.YELLOW: (5, 4, 3, 2, 1, 0)}  # From its left.


def block_named(name: str) -> Block:
    return BLOCKS[CELLS[name]]


def lane_of(team: Team, block: Block) -> int:
    return _COLUMNS[team].index(CELLS[block] % _WIDTH) + 1


def across(team: Team, block: Block, lane: int) -> Block:
    """The block in the same row, in the lane that this team numbers so."""
    return BLOCKS[CELLS[block] // _WIDTH * _WIDTH + _COLUMNS[team][lane - 1]]


def own_letters(team: Team) -> list[str]:
    """The letters of a team's own lanes, in alphabetical order."""
    return sorted(LANES[_COLUMNS[team][lane - 1]] for lane in OWN_LANES)


@attrs.frozen
class Track:
    """`headings` gives each team's step in rows: 1 from row 0, or -1 from `last_row`."""

    last_row: int
    headings: tuple[int, int]

    @property
    def size(self) -> int:
        return (self.last_row + 1) * _WIDTH

    @property
    def racing_blocks(self) -> tuple[Block, ...]:
        return BLOCKS[_WIDTH : self.last_row * _WIDTH]

    def find(self, name: object) -> Block | None:
        """The block that has this name, if the track has one."""
        cell = CELLS.get(name) if isinstance(name, str) else None
        return BLOCKS[cell] if cell is not None and cell // _WIDTH <= self.last_row else None

    def is_end(self, block: Block) -> bool:
        return not _WIDTH <= CELLS[block] < self.last_row * _WIDTH

    def is_finish(self, team: Team, block: Block) -> bool:
        """Whether the block is on this team's finish row, in any lane."""
        return self.progress(team, block) == self.last_row

    def heading(self, team: Team) -> int:
        return self.headings[INDEX[team]]

    def progress(self, team: Team, block: Block) -> int:
        row = CELLS[block] // _WIDTH
        return row if self.heading(team) > 0 else self.last_row - row

    def block_at(self, team: Team, lane: int, progress: int) -> Block:
        row = progress if self.heading(team) > 0 else self.last_row - progress
        return across(team, BLOCKS[row * _WIDTH], lane)

    def start(self, piece: Piece) -> Block:
        """Small, medium and large start in lanes 1, 2 and 3."""
        return self.block_at(piece.team, PIECES_OF[piece.team].index(piece) + 1, 0)

    def finish(self, piece: Piece) -> Block:
        """The other end of the lane that a piece starts in."""
        return self.ahead(piece.team, self.start(piece), self.last_row)

    def ahead(self, team: Team, block: Block, rows: int) -> Block:
        """The block so many rows further along the lane, or back, but no further than an end."""
        row, column = divmod(CELLS[block], _WIDTH)
        row += rows * self.headings[INDEX[team]]
        row = 0 if row < 0 else self.last_row if row > self.last_row else row
        return BLOCKS[row * _WIDTH + column]

    def between(self, origin: Block, target: Block) -> tuple[Block, ...]:
        """The blocks passed on the way along a lane, in order, without the first and the last."""
        first, last = CELLS[origin], CELLS[target]
        stride = _WIDTH if last > first else -_WIDTH
        return BLOCKS[first + stride : last : stride]

    def ranks(self, team: Team) -> Mapping[Block, int]:
        """Each block's place from the team's left: by lane, then the leader first."""
        return _ranks(team, self.headings[INDEX[team]])

    def __str__(self) -> str:
        return f"a0 to f{self.last_row}"


@cache
def _ranks(team: Team, heading: int) -> dict[Block, int]:
    blocks = sorted(BLOCKS, key=lambda block: (lane_of(team, block), -heading * block.row))
    return {block: rank for rank, block in enumerate([*blocks, OFF_BOARD])}
