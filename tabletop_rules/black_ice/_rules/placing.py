"""Placing the tokens (BI3), on the teams' own lanes after a tie (BI16)."""

from collections import Counter

from .._model.board import LANES, OPPONENT, OWN_LANES, OWN_LETTERS, TEAMS, Block, Team, lane_of
from .._model.effects import RaceStarted
from .._model.options import Rules
from .._model.phases import PLACING, Phase
from .._model.race import Race
from .draft import Draft
from .turn import begin_turn


def whole_stock(rules: Rules) -> tuple[str, ...]:
    return tuple(Counter(rules.stock).elements())


def begin_placing(race: Draft) -> Phase:
    for team in TEAMS:
        race.set_unplaced(team, whole_stock(race.rules))
    return _ask(race)


def place(race: Draft, team: Team, token: str, block: Block) -> Phase:
    race.place(team, token, block)
    return _ask(race)


def play_again(race: Draft) -> Phase:
    """BI16: the board is cleared, and the next race begins as the first did."""
    race.clear_board()
    return begin_placing(race)


def _ask(race: Draft) -> Phase:
    """Ask for the next token, or start the race if all are placed."""
    team = asked_team(race)
    if race.unplaced(team):
        return PLACING[team]
    race.report(RaceStarted(race.number))
    return begin_turn(race, race.rules.first_team)


def asked_team(race: Race) -> Team:
    """BI3: the team with more tokens left, or `first_team` if they have as many."""
    first = race.rules.first_team
    second = OPPONENT[first]
    return second if len(race.unplaced(second)) > len(race.unplaced(first)) else first


def may_place(race: Race, team: Team) -> bool:
    """BI3: either team may place, but under `alternate_placement` only the team that is asked."""
    return not race.rules.alternate_placement or team == asked_team(race)


def can_place(race: Race, team: Team) -> bool:
    """Whether the team has a token left, and may place it now."""
    return bool(race.unplaced(team)) and may_place(race, team)


def may_use_lane(race: Race, team: Team, block: Block) -> bool:
    """BI16: any lane in the first race, and only the team's own after a tie."""
    return not race.ties or lane_of(team, block) in OWN_LANES


def usable_lanes(race: Race, team: Team) -> tuple[str, ...]:
    """The letters of the lanes in which this team may place."""
    return OWN_LETTERS[team] if race.ties else tuple(LANES)


def is_open(race: Race, team: Team, block: Block) -> bool:
    """Whether this team may put a token on this racing block."""
    return not race.token_on(block) and may_use_lane(race, team, block)


def open_blocks(race: Race, team: Team) -> list[Block]:
    return [block for block in race.track.racing_blocks if is_open(race, team, block)]


def has_room(race: Race) -> bool:
    """Whether the tokens left will all fit on the board, wherever the teams put them."""
    room = {team: open_blocks(race, team) for team in TEAMS}
    needed = {team: len(race.unplaced(team)) for team in TEAMS}
    shared = {block for team in TEAMS for block in room[team]}
    return len(shared) >= sum(needed.values()) and all(len(room[t]) >= needed[t] for t in TEAMS)
