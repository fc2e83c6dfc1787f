"""Games small enough to work out by hand, with little more than a `Game` must have."""

from types import SimpleNamespace

from tabletop_rules import Game, Outcome, Step

LINES = "012", "345", "678", "036", "147", "258", "048", "246"


def game_of(step, legal_events, outcome, **more):
    return Game(
        name="little",
        read_options=lambda options: None,
        write_options=lambda rules: {},
        new_game=lambda rules=None, *, players=None, given=(): None,
        step=lambda state, event: Step(step(state, event), event, ()),
        parse_event=lambda text, state: text,
        legal_events=legal_events,
        outcome=outcome,
        **more,
    )


def _to_move(board):
    return "x" if board.count(".") % 2 else "o"


def _three_in_a_row(board):
    for side in "xo":
        if any(all(board[int(cell)] == side for cell in line) for line in LINES):
            return Outcome(side, "line")
    return None if "." in board else Outcome(None, "full")


EMPTY = "." * 9
TIC_TAC_TOE = game_of(
    lambda board, cell: board[:cell] + _to_move(board) + board[cell + 1 :],
    lambda board: [cell for cell, mark in enumerate(board) if mark == "."],
    _three_in_a_row,
    prompt=lambda board: SimpleNamespace(side=_to_move(board)),
)


def walk(odds):
    """An event is the next state. `odds` maps a state to its chances; any other state has won."""
    return game_of(
        lambda state, event: event,
        lambda state: list(odds[state]),
        lambda state: None if state in odds else Outcome(str(state), "arrived"),
        chances=lambda state: list(odds[state].items()),
    )
