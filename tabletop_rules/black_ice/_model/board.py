"""The teams, the pieces and the geometry of the track (BI1, BI2).

A block has one name for everyone. A team sees it as a *lane*, 1 to 6 from the team's own left,
and a *progress*, the number of rows from the team's start. The arithmetic between the two works
on *cells*, the blocks numbered row by row from ``a0``. That arithmetic is all here and in `view`.
"""

from collections.abc import Mapping
from enum import IntEnum, StrEnum
from functools import cache
from typing import Final, NamedTuple

LANES: Final = "abcdef"
LANE_NUMBERS: Final = (1, 2, 3, 4, 5, 6)
OWN_LANES: Final = (1, 2, 3)
FACES: Final = (1, 2, 3, 4, 5, 6)
EVEN_FACES: Final = (2, 4, 6)
SIZES: Final = ("small", "medium", "large")
STILL: Final = (0,) * len(FACES)  # The distances of a piece that no die moves.
MAX_TRACK: Final = 200
MAX_STOCK: Final = len(OWN_LANES) * MAX_TRACK
MAX_DISTANCE: Final = 1000
WIDTH: Final = len(LANES)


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


class Tree(IntEnum):
    """How far a team's tree has got (BI17)."""

    BARE = 0
    ALLOWED = 1  # Only under `tree_chip=once`: the team has flipped the `no` that it needs.
    MEDIUM = 2
    COMPLETE = 3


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
RED, YELLOW = TEAMS
PIECES: Final = tuple(Piece)
OPPONENT: Final = {Team.RED: Team.YELLOW, Team.YELLOW: Team.RED}
PIECES_OF: Final = {Team.RED: PIECES[:3], Team.YELLOW: PIECES[3:]}
TEAM_OF: Final = {piece: team for team in TEAMS for piece in PIECES_OF[team]}
SIZE_INDEX: Final = {piece: PIECES_OF[piece.team].index(piece) for piece in PIECES}  # 0 is small.
# The index of each team in `TEAMS`, and of each piece in `PIECES`.
INDEX: Final = {member: at for members in (TEAMS, PIECES) for at, member in enumerate(members)}

OFF_BOARD: Final = Block("")
BLOCKS: Final = (
    *(Block(f"{lane}{row}") for row in range(MAX_TRACK + 2) for lane in LANES),
    OFF_BOARD,
)
CELLS: Final[dict[str, int]] = {block: cell for cell, block in enumerate(BLOCKS)}
_COLUMNS: Final = {Team.RED: (0, 1, 2, 3, 4, 5), Team.YELLOW: (5, 4, 3, 2, 1, 0)}  # Lanes 1 to 6.
OWN_LETTERS: Final = {team: tuple(sorted(LANES[at] for at in _COLUMNS[team][:3])) for team in TEAMS}


def block_named(name: str) -> Block:
    return BLOCKS[CELLS[name]]


def lane_of(team: Team, block: Block) -> int:
    return _COLUMNS[team].index(CELLS[block] % WIDTH) + 1


def across(team: Team, block: Block, lane: int) -> Block:
    """The block in the same row as `block`, in this team's lane number `lane`."""
    return BLOCKS[CELLS[block] // WIDTH * WIDTH + _COLUMNS[team][lane - 1]]


class Track:
    """The road's length, and each team's heading: 1 from row 0, or -1 from `last_row`."""

    def __init__(self, last_row: int, headings: tuple[int, int]) -> None:
        size = (last_row + 1) * WIDTH
        self.last_row: Final = last_row
        self.size: Final = size  # In cells.
        self.headings: Final[Mapping[Team, int]] = dict(zip(TEAMS, headings, strict=True))
        self.corners: Final = BLOCKS[0], BLOCKS[size - 1]
        self.racing_blocks: Final = BLOCKS[WIDTH : size - WIDTH]
        self.stops: Final = frozenset(self.racing_blocks)  # As a set, for fast look-ups.
        self.end_blocks: Final = frozenset(BLOCKS[:WIDTH] + BLOCKS[size - WIDTH : size])
        # A piece's stride is what one row forward adds to its cell number.
        self.strides: Final = tuple(WIDTH * self.headings[piece.team] for piece in PIECES)
        self.ranks: Final = {team: _ranks(team, self.headings[team]) for team in TEAMS}

    def __reduce__(self) -> tuple[object, ...]:
        return Track, (self.last_row, tuple(self.headings.values()))

    def find(self, name: object) -> Block | None:
        """The block that has this name, if the track has one."""
        cell = CELLS.get(name) if isinstance(name, str) else None
        return BLOCKS[cell] if cell is not None and cell < self.size else None

    def is_finish(self, team: Team, block: Block) -> bool:
        """Whether the block is on this team's finish row, in any lane."""
        return self.progress(team, block) == self.last_row

    def progress(self, team: Team, block: Block) -> int:
        row = CELLS[block] // WIDTH
        return row if self.headings[team] > 0 else self.last_row - row

    def block_at(self, team: Team, lane: int, progress: int) -> Block:
        row = progress if self.headings[team] > 0 else self.last_row - progress
        return across(team, BLOCKS[row * WIDTH], lane)

    def start(self, piece: Piece) -> Block:
        """Small, medium and large start in lanes 1, 2 and 3."""
        return self.block_at(piece.team, PIECES_OF[piece.team].index(piece) + 1, 0)

    def finish(self, piece: Piece) -> Block:
        """The other end of the lane that a piece starts in."""
        return self.block_at(piece.team, lane_of(piece.team, self.start(piece)), self.last_row)

    def between(self, origin: Block, target: Block) -> tuple[Block, ...]:
        """The blocks passed on the way along a lane, in order, without the first and the last."""
        first, last = CELLS[origin], CELLS[target]
        stride = WIDTH if last > first else -WIDTH
        return BLOCKS[first + stride : last : stride]

    def __str__(self) -> str:
        return " to ".join(self.corners)


@cache
def _ranks(team: Team, heading: int) -> Mapping[Block, int]:
    """A sort key for each block: by lane from the team's left, then the furthest ahead first."""
    apart = 2 * len(BLOCKS)  # The gap between lanes, so wide that their ranks never overlap.
    starts = [apart * _COLUMNS[team].index(column) for column in range(WIDTH)]
    ranks = {block: starts[cell % WIDTH] - heading * cell for cell, block in enumerate(BLOCKS)}
    return ranks | {OFF_BOARD: apart * WIDTH}


def in_words(distance: int) -> str:
    return f"{-distance} backward" if distance < 0 else str(distance)
