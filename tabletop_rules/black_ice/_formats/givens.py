"""*Givens* are facts that are made true: in a new game, or by `amend` in a game under way.

Either way they are laid out on a draft, the rules go on from there, and the state is checked.
`facts` is the reverse, from a state to its givens.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import assert_never

from ...core._facts import Givens, read_givens
from ...core._messages import SetupError, quote, raise_faults
from ...core._text import MAX_NUMBER, normalise
from ...core._values import read_players
from .._model import phases
from .._model.board import OFF_BOARD, OPPONENT, PIECES, PIECES_OF, TEAMS, Block, Piece, Team, Tree
from .._model.options import DEFAULT_PLAYERS, MOST_PLAYERS, Rules, SmallPiece, TreeChip
from .._model.race import Race
from .._model.state import State, checked, empty_state
from .._model.vocabulary import CLEAR, HOME, WRECKED
from .._rules.draft import Draft
from .._rules.ending import end_race, judge_at_limit, judge_count, judge_trees, stack
from .._rules.machine import prompt
from .._rules.placing import begin_placing, whole_stock
from .._rules.soundness import conditions_at, may_build, miscounted_turns, unsound_parts
from .._rules.turn import begin_turn, flips_due
from .facts import has_marks, language

DEFAULT_RULES = Rules()


def new_game(
    rules: Rules = DEFAULT_RULES,
    *,
    players: Mapping[Team, str | Sequence[str]] | Mapping[str, str | Sequence[str]] | None = None,
    given: str | Iterable[str] = (),
) -> State:
    """The first state: the placing, or the position that the `given` facts describe.

    `players` maps a team to one to three names. Raises a `SetupError` that lists the faults.

    >>> from tabletop_rules import black_ice
    >>> print(black_ice.prompt(black_ice.new_game(players={"red": ["Ann", "Bo"]})))
    Red (Ann): place a token (37 left).
    >>> print(black_ice.prompt(black_ice.new_game(given=["toll at a3", "turn yellow"])))
    Yellow: roll three dice for small, medium, large.
    """
    if not isinstance(rules, Rules):
        raise SetupError(f"rules must be black_ice.Rules, not {quote(rules)}.")
    faults: list[str] = []
    names = read_players(players, DEFAULT_PLAYERS, MOST_PLAYERS, faults)
    for token in (token for token in rules.tokens if normalise(token) != token):
        faults.append(f"Give the token {quote(token)} a name in plain letters.")
    givens = read_givens(given, language(rules), faults)
    for block in (block for (_, block), token in givens.items() if token is None):
        faults.append(f"'nothing at {block}' can be asked, but not given.")
    race = _laid_out(empty_state(rules, names, ties=0), givens, faults)
    if not givens or ("awaiting", None) in givens:
        if not _suit_the_placing(givens):
            raise_faults(
                faults, ["'awaiting placement' can be given only beside tokens and 'race'."]
            )
        return _sound(race, begin_placing(race), faults)
    return _sound(race, _go_on(race, givens, in_turn=None), faults)


def amend(state: State, facts: str | Iterable[str]) -> State:
    """The state with these facts made true, and all else as it was. The rules then apply.

    It takes what can be given, and ``nothing at``. Raises a `SetupError` that says why, if the
    position is impossible, a move is under way or the game is over. A piece that is put on a troll
    gets a flip of its own, unless that would come before a `no` that stands, which is refused.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.apply(black_ice.new_game(given="toll at a3"), "rolled 3,1,1")
    >>> black_ice.amend(state, "toll at a4, nothing at a3").piece("red small").condition
    'clear'
    """
    phase, faults = checked(state)._phase, list[str]()
    if isinstance(phase, phases.Over):
        raise SetupError("The game is over. Undo its last event, and then amend.")
    if isinstance(phase, phases.LaneRoll | phases.Asking):
        raise SetupError(f"A move is under way, so finish it first. {prompt(Race(state), phase)}")
    givens = read_givens(facts, language(state.rules), faults)
    race = _laid_out(state, givens, faults)
    if isinstance(phase, phases.Placing):
        if not _suit_the_placing(givens):
            raise_faults(faults, ["During the placing, only the tokens can be amended."])
        return _sound(race, phase, faults)
    if ("awaiting", None) in givens:
        faults.append("The placing is over. To place again, start a new game.")
    return _sound(race, _resumed(race, state, _go_on(race, givens, phase.team)), faults)


def _suit_the_placing(givens: Givens) -> bool:
    return all(topic in ("awaiting", "race", "token", "board") for topic, _ in givens)


def _sound(race: Draft, phase: phases.Phase, faults: list[str]) -> State:
    state = race.freeze(phase)
    raise_faults(faults, (fault for _, fault in unsound_parts(state)))
    return state


# Laying givens out. Each `_put_` function yields the conflicts that the state would not reveal.


def _laid_out(state: State, givens: Givens, faults: list[str]) -> Draft:
    race, before = Draft(state), Race(state)
    race.ties = givens.get(("race", None), state.race) - 1
    faults += _put_tokens(race, givens)
    for piece in PIECES:
        faults += _put_piece(race, before, piece, givens)
    faults += _put_marks(race, givens)
    faults += _put_trees(race, givens)
    return race


def _put_tokens(race: Draft, givens: Givens) -> Iterator[str]:
    tokens = {block: token or "" for (topic, block), token in givens.items() if topic == "token"}
    if ("board", None) in givens:
        race.set_tokens((block, "") for block in race.tokens())
        if any(tokens.values()):
            yield "'empty board' conflicts with the given tokens."
    race.set_tokens(tokens.items())


def _put_piece(race: Draft, before: Race, piece: Piece, givens: Givens) -> Iterator[str]:
    parked, on, caught = (givens.get((topic, piece)) for topic in ("parked", "on", "caught"))
    block, is_clear = _block_for(race, piece, givens), ("clear", piece) in givens
    token, possible = race.token_at(block), conditions_at(race, piece, block)
    # On another block, or on another token, the piece has just stopped.
    is_as_it_was = (block, token) == (before.block(piece), before.token_at(block))
    condition = before.condition(piece) if is_as_it_was else possible[0]
    if on and on == token:
        condition = on
    if is_clear and CLEAR in possible:
        condition = CLEAR
    if caught in possible and not is_clear:
        condition = caught
    race.set_piece(piece, block, condition)
    stays_locked = before.is_locked(piece) and race.is_racing(piece)
    race.set_locked(piece, givens.get(("locked", piece), stays_locked))
    if parked not in (None, condition):
        yield f"{piece.capitalize()} cannot be both {parked} and at {block}."
    if is_clear and CLEAR not in possible:
        yield f"{piece.capitalize()} cannot be both {condition} and clear, which means racing."
    if caught not in (None, condition):
        yield f"{piece.capitalize()} cannot be caught by {caught}, as these facts have it."
    if on not in (None, condition):
        yield (
            f"'{piece} on {on}' can be asked, but not given unless the other facts make it so. "
            f"It needs a block, as in '{on} at a3, {piece} at a3'."
        )


def _block_for(race: Race, piece: Piece, givens: Givens) -> Block:
    """``home`` is the finish of the piece's own lane or, if that is taken, an open one (BI6)."""
    parked, block = givens.get(("parked", piece)), race.block(piece)
    if parked == WRECKED:
        block = OFF_BOARD
    elif parked == HOME and race.condition(piece) != HOME:
        team = PIECES_OF[piece.team]
        taken = {race.block(mate) for mate in team if ("at", mate) not in givens}
        block = next(each for each in map(race.track.finish, (piece, *team)) if each not in taken)
    given: Block = givens.get(("at", piece), block)
    return given


def _put_marks(race: Draft, givens: Givens) -> Iterator[str]:
    for topic, subject in givens:
        if topic in ("marked", "marks"):
            piece, mark = subject
            count = givens.get(("marks", subject), race.marks(piece).get(mark, 1))
            race.set_marks(piece, mark, count)
            if topic == "marked" and not count:
                yield f"{piece.capitalize()} cannot both have {mark} and have none."


def _put_trees(race: Draft, givens: Givens) -> Iterator[str]:
    stacked = {piece.team: it for (topic, piece), it in givens.items() if topic == "stacked"}
    for team in TEAMS:
        if ("flipped", team) in givens:
            race.set_tree(team, max(race.tree(team), Tree.ALLOWED))
        if stacked.get(team) is False and race.tree(team) is Tree.MEDIUM:
            keeps_its_no = race.rules.tree_chip is TreeChip.ONCE
            race.set_tree(team, Tree.ALLOWED if keeps_its_no else Tree.BARE)
        if stacked.get(team) and not may_build(race, team):
            yield f"'{team} medium stacked' needs all of that team home, and no wreck."
        elif stacked.get(team) and race.tree(team) < Tree.MEDIUM and not judge_trees(race):
            stack(race, team)
    if sum(stacked.values()) > 1 and race.rules.small_piece is SmallPiece.FREE:
        yield "With small_piece=free a stacked medium is a win, so only one team can have it."


# Going on from there


def _go_on(race: Draft, givens: Givens, in_turn: Team | None) -> phases.Phase:
    """End the race if it is decided. If not, begin the turn `in_turn` again, or else the next."""
    counts = {team: turns for (topic, team), turns in givens.items() if topic == "turns"}
    if verdict := judge_trees(race) or judge_count(race):
        _count_turns(race, counts, None)
        return end_race(race, verdict)
    first = race.rules.first_team
    next_up = min(first, OPPONENT[first], key=race.turns_begun)
    team = Team(givens.get(("turn", None), in_turn or next_up))
    if race.is_skipped(team):
        team = OPPONENT[team]
    if team is not in_turn:
        if race.is_at_turn_limit and not counts:
            return end_race(race, judge_at_limit(race))
        race.set_turns(team, race.turns_begun(team) + 1)
    _count_turns(race, counts, team)
    race.set_turns(team, race.turns_begun(team) - 1)  # `begin_turn` will count this one again.
    return begin_turn(race, team)


def _count_turns(race: Draft, given: dict[Team, int], in_turn: Team | None) -> None:
    """Set the given counts. Any other stays, unless the teams could not then have alternated."""
    for team, turns in given.items():
        race.set_turns(team, turns)
    for team in sorted(TEAMS, key=race.turns_begun):
        if team not in given and any(miscounted_turns(race, in_turn)):
            lead = int(in_turn is race.rules.first_team)  # In its own turn, it is one ahead.
            others = race.turns_begun(OPPONENT[team])
            race.set_turns(team, others + lead if team is in_turn else others - lead)


def _resumed(race: Race, before: State, begun: phases.Phase) -> phases.Phase:
    """If the same turn has `begun` again, skip the flips that it had `before` it was amended."""
    phase = before._phase
    if begun.team is not phase.team:
        return begun
    if isinstance(begun, phases.TreeFlip) and isinstance(phase, phases.TreeRoll):
        return phase
    if not isinstance(begun, phases.ReleaseFlip):
        return begun
    had_no = [*flips_due(Race(before), begun.team)]
    if isinstance(phase, phases.ReleaseFlip):
        del had_no[had_no.index(phase.piece) :]
    due = [*flips_due(race, begun.team)]
    to_come = [piece for piece in due if piece not in had_no]
    if to_come and due[-len(to_come) :] != to_come:
        raise SetupError(
            f"The flip for {to_come[0]} would come before one that has been made (BI4). "
            "Undo this turn's flips, and then amend."
        )
    return phases.ReleaseFlip(begun.team, to_come[0]) if to_come else phases.ROLLING[begun.team]


# From a state to its givens


def facts(state: State) -> tuple[str, ...]:
    """The givens that make this very state again, under the same rules and players.

    They leave out what is as at the start. Raises `SetupError` at a moment that none can describe.

    >>> from tabletop_rules import black_ice
    >>> state = black_ice.new_game(given="toll at a3, yellow small home, yellow turns 6")
    >>> black_ice.facts(state)
    ('turn red', 'red turns 7', 'yellow turns 6', 'yellow small home', 'toll at a3')
    """
    race, phase = Race(checked(state)), state._phase
    if moment := _beyond_givens(race, phase):
        raise SetupError(f"Givens cannot describe {moment}.")
    number = [f"race {race.number}"] if race.ties else []
    tokens = [f"{token} at {block}" for block, token in race.tokens().items()] or ["empty board"]
    if isinstance(phase, phases.Placing):
        return ("awaiting placement", *number, *tokens)
    turn = [f"turn {phase.team}"] if phase.team else []
    if race.turn > len(turn):  # A new game is in its first turn, unless it is tied at once.
        turn += (f"{team} turns {race.turns_begun(team)}" for team in TEAMS)
    pieces = [fact for piece in PIECES for fact in _about(race, piece)]
    trees = [f"{team} has flipped no" for team in TEAMS if race.tree(team) is Tree.ALLOWED]
    return (*number, *turn, *pieces, *trees, *tokens)


def _about(race: Race, piece: Piece) -> Iterator[str]:
    block, condition = race.block(piece), race.condition(piece)
    if block in (OFF_BOARD, race.track.finish(piece)):
        yield f"{piece} {condition}"
    elif block != race.track.start(piece):
        yield f"{piece} at {block}"
    just_stopped = conditions_at(race, piece, block)[0]
    if condition != just_stopped:
        yield f"{piece} {CLEAR}" if condition == CLEAR else f"{piece} caught by {condition}"
    if race.is_locked(piece):
        yield f"{piece} locked"
    if race.is_stacked(piece):
        yield f"{piece} stacked"
    yield from (has_marks(piece, mark, count) for mark, count in race.marks(piece).items())


def _beyond_givens(race: Race, phase: phases.AnyPhase) -> str | None:
    """If givens cannot recreate this moment, the words for it, such as "the middle of a turn"."""
    mid_turn = "the middle of a turn"
    if max(race.number, *map(race.turns_begun, TEAMS)) > MAX_NUMBER:
        return f"more than {MAX_NUMBER:,} races or turns"
    match phase:
        case phases.Placing():
            begun = any(race.unplaced(team) != whole_stock(race.rules) for team in TEAMS)
            return "the middle of the placing" if begun else None
        case phases.ReleaseFlip() | phases.Rolling():
            return None if _is_as_it_would_begin(race, phase) else mid_turn
        case phases.LaneRoll() | phases.Asking():
            return mid_turn
        case phases.TreeFlip():
            return None
        case phases.TreeRoll():
            return mid_turn if race.rules.tree_chip is TreeChip.EVERY_ATTEMPT else None
        case phases.Tie():
            return None if judge_count(race) else "a race that was called at the turn limit"
        case phases.Over():
            return "a game that is over"
        case _:
            assert_never(phase)


def _is_as_it_would_begin(race: Race, phase: phases.ReleaseFlip | phases.Rolling) -> bool:
    """No flip has said no. Nor would a house token, if asked again, let another piece go."""
    caught, due = race.squads[phase.team].caught, flips_due(race, phase.team)
    if any(race.token_named(token).lets_go(race, piece) for piece, token in caught):
        return False
    return not due or phase == phases.ReleaseFlip(phase.team, due[0])
