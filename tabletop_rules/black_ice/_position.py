"""Where pieces and tokens can be, for checking a position that did not come from play."""

from collections.abc import Iterator

from ._board import BLOCKS, OFF_BOARD, OWN_LANES, PIECES, SIDE_OF, Track, lane_number
from ._draft import Draft


def is_home(track: Track, car: int, cell: int) -> bool:
    return track.progress(SIDE_OF[car], cell) == track.last_row


def token_faults(race: Draft) -> Iterator[str]:
    for cell, code in enumerate(race.board):
        if code and cell not in race.rules._track.racing_cells:
            yield f"No token can be on the end block {BLOCKS[cell]}."


def piece_faults(race: Draft) -> Iterator[str]:
    racing = race.rules._track.racing_cells
    for car, cell in enumerate(race.cells):
        if cell == OFF_BOARD:
            continue
        piece, first = PIECES[car].capitalize(), race.cells.index(cell)
        if first != car:
            yield f"{piece} and {PIECES[first]} cannot both be at {BLOCKS[cell]}."
        if cell not in racing and lane_number(SIDE_OF[car], cell) not in OWN_LANES:
            yield f"{piece} cannot be at {BLOCKS[cell]}, an end block of the other team."
