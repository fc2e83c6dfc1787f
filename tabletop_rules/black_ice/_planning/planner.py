"""Choosing a token, and the block where it does its team the most good."""

from collections import Counter
from random import Random

from .._model.board import OPPONENT, OWN_LANES, Team
from .._model.events import Place
from .._model.race import Race
from .._rules.placing import open_blocks
from .forecast import Forecast, Risks
from .habits import habit

# These were tuned by simulation. A team that wrecks a piece nearly always loses the race, so a team
# also wants the other team's pieces kept out of its lanes.
_OWN_RISKS = Risks(joining_mate=40, crossing=35, staying_across=1.5)
_OTHER_RISKS = Risks(joining_mate=4, crossing=-16, staying_across=0)
_WHIM = 0.1  # Each block's gain is raised at random, by up to this share.


def plan(race: Race, team: Team, rng: Random) -> Place:
    token, blocks, tokens = _next_token(race, team), open_blocks(race, team), race.tokens()
    own = Forecast(race.rules, team, tokens, _OWN_RISKS).delays(token, blocks)
    other = Forecast(race.rules, OPPONENT[team], tokens, _OTHER_RISKS).delays(token, blocks)
    gains = [
        ((theirs - ours) * (1 + _WHIM * (whim := rng.random())), whim)
        for ours, theirs in zip(own, other, strict=True)
    ]
    return Place(token, blocks[gains.index(max(gains))], team)


def _next_token(race: Race, team: Team) -> str:
    """Choose the worst obstacle first, while the board still has room to use it well.

    Helpful tokens, which speed a piece up, wait until there are obstacles to jump. They come first
    in two cases. The other team may be placing mostly helpful tokens, which would jump any obstacle
    placed now. And after a tie, a team's obstacles go where its own pieces will jump them (BI16).
    """
    stock, own = race.rules.stock, race.unplaced(team)
    delay = {token: habit(race.rules, token, OWN_LANES[0]).delay for token in stock}
    theirs = Counter(stock) - Counter(race.unplaced(OPPONENT[team]))
    their_helps = sum(count for token, count in theirs.items() if delay[token] < 0)
    best, worst = min(own, key=delay.__getitem__), max(own, key=delay.__getitem__)
    helps_first = race.ties or 2 * their_helps > theirs.total()
    return best if helps_first and delay[best] < 0 else worst
