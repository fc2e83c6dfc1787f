"""False claims about Black Ice. Each docstring is a claim, and its function finds what refutes it.

A function looks at one state, or at one step and the state before it.
"""

from itertools import pairwise

from tabletop_rules import black_ice


def has(kind, **fields):
    """A test for an effect of this kind, with these fields."""
    return lambda e: e.kind == kind and all(getattr(e, f) == v for f, v in fields.items())


def reports(claim, kind, **fields):
    """The claim that no step reports such an effect."""

    def refutes(before, step):
        return any(map(has(kind, **fields), step.effects))

    refutes.__doc__ = claim
    return refutes


def in_one_move(claim, first, then):
    """The claim that one piece never has these two effects in a row."""

    def refutes(before, step):
        return any(first(a) and then(b) and a.piece == b.piece for a, b in pairwise(step.effects))

    refutes.__doc__ = claim
    return refutes


def conditions(state, team=None):
    return [each.condition for piece, each in state.pieces.items() if team in (None, piece.team)]


def awaited(state):
    return getattr(black_ice.prompt(state), "kind", None)


BY_DUCKS, BY_ICE = has("moved", rule="BI10"), has("moved", rule="BI11")
BY_FINGER, BY_ROADKILL = has("moved", rule="BI12"), has("moved", rule="BI13")


def long_move(before, step):
    """No move is over 12 rows."""
    moves = filter(has("moved"), step.effects)
    return any(abs(move.to_block.row - move.from_block.row) > 12 for move in moves)


def deadlock(before, step):
    """A senior never lets go while seniors hold both team-mates."""
    freed = filter(has("released", token="senior"), step.effects)
    return any(conditions(step.state, each.piece.team).count("senior") == 2 for each in freed)


def finger_onto_roadkill(before, step):
    """A finger never sends a piece onto RoadKill."""
    return any(BY_FINGER(e) and before.token_at(e.to_block) == "roadkill" for e in step.effects)


def ducks_to_the_start(before, step):
    """No piece ever returns to its start row."""
    moves = filter(BY_DUCKS, step.effects)
    return any(before.seen_by(move.piece.team, move.to_block).progress == 0 for move in moves)


def rear_ending(before, step):
    """Team-mates never crash into each other."""
    return any(e.piece.team == e.into.team for e in filter(has("crashed"), step.effects))


def roll_again(before, step):
    """Every event has an effect."""
    return not step.effects


def passing(before, step):
    """A team never passes."""
    return isinstance(step.event, black_ice.Pass)


def late_catch(before, step):
    """On a full board, no token catches a piece after turn 20."""
    return before.turn > 20 and len(before.tokens) == 74 and any(map(has("caught"), step.effects))


STEPS = [
    reports("A toll holds nobody.", "held", token="toll"),
    reports("A troll holds nobody.", "held", token="troll"),
    reports("A senior holds nobody.", "held", token="senior"),
    reports("A troll never lets go.", "released", token="troll"),
    reports("A senior never lets go.", "released", token="senior"),
    reports("Ducks catch nobody.", "caught", token="ducks"),
    reports("Ice never catches yellow large.", "caught", token="ice", piece="yellow large"),
    reports("No piece is moved to an open end block.", "moved", rule="BI6"),
    reports("Red medium never gets home.", "finished", piece="red medium"),
    reports("No token is placed by yellow.", "placed", team="yellow"),
    reports("No race starts.", "race-started"),
    reports("No turn is skipped.", "turn-skipped"),
    reports("No piece is stacked.", "stacked"),
    reports("The die never fails a tree.", "stack-failed", cause="die"),
    reports("Nobody wins by a tree.", "won", reason="tree"),
    reports("Yellow never wins by most pieces.", "won", reason="most-pieces", winner="yellow"),
    reports("No race is tied.", "tied"),
    reports("The board is never cleared.", "board-cleared"),
    in_one_move("Ducks never cause a crash.", BY_DUCKS, has("crashed")),
    in_one_move("Ice never ends on a token that catches.", BY_ICE, has("caught")),
    in_one_move("Ice never takes a piece home.", BY_ICE, has("finished")),
    in_one_move("A finger never causes a crash.", BY_FINGER, has("crashed")),
    in_one_move("RoadKill never sends a piece to be caught.", BY_ROADKILL, has("caught")),
    long_move,
    deadlock,
    finger_onto_roadkill,
    ducks_to_the_start,
    rear_ending,
    roll_again,
    passing,
    late_catch,
]


def all_caught(state):
    """Tokens never hold all three of a team's pieces."""
    free = {"clear", "home", "wrecked"}
    return any(free.isdisjoint(conditions(state, team)) for team in black_ice.Team)


def two_trolls(state):
    """Trolls never hold two of red's pieces."""
    return conditions(state, "red").count("troll") >= 2


def lane_roll(state):
    """A single die is only ever for the tree."""
    return awaited(state) == "lane roll"


def tree_win(state):
    """A game that is over has a wreck."""
    return awaited(state) is None and "wrecked" not in conditions(state)


def wiped_out(state):
    """Each team always has a piece left."""
    return any(conditions(state, team) == ["wrecked"] * 3 for team in black_ice.Team)


def both_building(state):
    """The six pieces are never all home."""
    return conditions(state) == ["home"] * 6


def second_race(state):
    """No dice are rolled in a second race."""
    return state.race == 2 and awaited(state) == "roll"


def late_on_a_full_board(state):
    """On a full board, no race lasts over 30 turns."""
    return len(state.tokens) == 74 and state.turn > 30


def half_placed(state):
    """The placing is never seen half done."""
    return awaited(state) == "placement" and 10 < len(state.tokens) < 60


STATES = [
    all_caught,
    two_trolls,
    lane_roll,
    tree_win,
    wiped_out,
    both_building,
    second_race,
    late_on_a_full_board,
    half_placed,
]

# The default rules cannot refute these within 200 events.
STEPS_UNDER_OPTIONS = [
    reports("Nobody wins at the turn limit.", "won", reason="turn-limit"),
    reports("No race is tied at the turn limit.", "tied", rule="BI18"),
    reports("No piece is locked.", "lock-changed"),
    reports("No tree is allowed for good.", "stack-allowed"),
]
