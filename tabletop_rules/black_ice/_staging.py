"""Reading options, positions and play from a *tape* of random bytes (see `testing._tape`).

In such a position, rare things such as a tie are a roll or two away. There are never more of a token
than the teams could have placed. A *scene* says roughly where the pieces are: crowded on a few rows,
say, or about to tie.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import permutations
from math import ceil
from random import Random
from typing import Any, NamedTuple

from ..core import Game, Step, TabletopError
from ..testing._games import Staging
from ..testing._tape import Tape, drawn, option_values, st
from ._api import apply, random_event, step
from ._formats.givens import facts
from ._model import board
from ._model.board import FACES, PIECES, PIECES_OF, TEAMS, Block, Piece, Team
from ._model.effects import Crashed, Effect, Moved
from ._model.events import Event, Pass
from ._model.hooks import House
from ._model.options import Rules, SmallPiece, catchers, rules_under, usual_stock
from ._model.phases import Asking, LaneRoll, Over, Placing, Tie, TreeRoll
from ._model.state import State
from ._model.tokens import FINGERS, ROADKILL
from ._model.vocabulary import HOME, WRECKED
from ._rules.choices import legal_events, random_placements
from ._rules.machine import outcome

_VALUES = option_values(Rules)
_VALUES["track_length"][:0] = [Rules().track_length] * 4  # Most other lengths on offer are tiny.
RULES_SIZE = len(_VALUES) + 12  # The tables take four bytes, and the stock eight.


def read_rules(tape: Tape, house: House, fixed: dict[str, Any]) -> Rules:
    options = {name: tape.pick(values) for name, values in _VALUES.items()}
    options = options | {"distances": _distances(tape, house)} | fixed
    if "track_length" not in fixed:
        shortest = ceil(sum(options.get("stock", {}).values()) / len(board.OWN_LANES))
        options["track_length"] = max(options["track_length"], shortest)
    if "stock" not in fixed:
        room = len(board.OWN_LANES) * options["track_length"]
        options["stock"] = _stock(tape, usual_stock(house), options["distances"], room)
    return rules_under(house, **options)


def _stock(tape: Tape, usual: dict[str, int], tables: Iterable[str], room: int) -> dict[str, int]:
    """Pick a stock that fits in `room`: the usual stock, one of each token, or a few at random."""
    one_each = dict.fromkeys([*usual, *tables], 1)
    picked = [tape.maybe([*one_each]) for _ in range(6)][: min(room, tape.pick(range(6, 0, -1)))]
    stocks = [usual, usual, usual, one_each, one_each, Counter(filter(None, picked))]
    return tape.pick([stock for stock in stocks if sum(stock.values()) <= room])


def _distances(tape: Tape, house: House) -> dict[str, list[int]]:
    """Up to two tables. Each adds a new token, or replaces the table of a built-in token."""
    names = [name for name in ("oil", "toll", "ice") if name not in house.names]
    chosen, rng = [tape.pick([None] * 6 + names) for _ in range(2)], tape.random()
    return {name: rng.choices(range(-3, 9), k=len(FACES)) for name in chosen if name}


_PIECE_SIZE = 2 + len(FACES)
TOKENS_SIZE = 7 + len(PIECES) * _PIECE_SIZE
_PLACES_SIZE, _AIM_SIZE = 17, 4
POSITION_SIZE = 5 + _PLACES_SIZE + _AIM_SIZE + TOKENS_SIZE

# Where a piece may be. A sum is a choice: `_CROWD + _HOME` means in the crowd or home.
_CROWD, _FINISHING, _HOME, _WRECK = ("crowd",), ("finishing",), (HOME,), (WRECKED,)
_RACING, _NEARLY_HOME = _CROWD * 2 + _FINISHING, _FINISHING * 2 + _HOME


class _Scene(NamedTuple):
    """Where each piece may be, for the team to move and the other team. No scene is a won race."""

    movers: list[tuple[str, ...]]
    others: list[tuple[str, ...]]


_SCENES = [  # The more often a scene is repeated here, the more examples it gets.
    *[_Scene([_CROWD] * 3, [_CROWD] * 3)] * 14,
    # Late in a race, without wrecks and with them.
    *[_Scene([_RACING, _CROWD + _HOME * 2, _HOME], [_CROWD, _CROWD, _RACING + _HOME])] * 4,
    *[_Scene([_CROWD, _RACING + _HOME, _WRECK], [_CROWD, _RACING + _HOME, _CROWD + _WRECK])] * 2,
    _Scene([_CROWD, _RACING + _HOME, _CROWD + _WRECK], [_HOME, _HOME, _WRECK]),  # Skipped turns.
    # In the first of these, a crash would lose the race. In the second, a finish would win it.
    *[_Scene([_CROWD, _WRECK, _WRECK], [_CROWD, _CROWD, _CROWD + _WRECK])] * 5,
    *[_Scene([_FINISHING, _HOME, _CROWD + _WRECK], [_CROWD + _HOME, _WRECK, _WRECK])] * 2,
    # A crash and a finish in one roll could end this race either way, or tie it.
    *[_Scene([_FINISHING, _FINISHING, _HOME + _WRECK], [_HOME, _HOME + _WRECK, _WRECK])] * 6,
    # Two scenes near a tie, and then two with a tree to build.
    *[_Scene([_NEARLY_HOME, _HOME, _WRECK], [_HOME, _HOME, _WRECK])] * 2,
    *[_Scene([_NEARLY_HOME, _WRECK, _WRECK], [_HOME, _WRECK, _WRECK])] * 3,
    *[_Scene([_HOME] * 3, [_HOME * 2 + _FINISHING] * 3)] * 5,
    *[_Scene([_CROWD, _CROWD, _RACING + _HOME], [_HOME] * 3)] * 2,
    *[None] * 6,  # The placing.
]


def for_shrinking(house: House, function: Callable[..., Any]) -> Callable[..., Any]:
    """Cached, as shrinking repeats recent play. Not so in a variant, whose rules can be edited."""
    return function if house.rules else lru_cache(maxsize=32)(function)


def staging(game: Game, house: House, some: Any) -> Staging[State]:
    """Staged starts, under `some` rules: a `Rules`, a strategy for them, or ``None`` for any."""
    new_game = for_shrinking(house, game.new_game)

    def stage(draw: st.DrawFn, tape: Tape) -> tuple[State, bool]:
        rules = read_rules(tape.take(RULES_SIZE), house, {}) if some is None else drawn(draw, some)
        if not isinstance(rules, Rules) or rules._house != house:
            rules = game.new_game(rules).rules  # The game adopts these options, or raises.
        return new_game(rules, given=(*read_position(tape, rules),)), may_stage_pieces(rules)

    def restart(state: State, steps: list[Step]) -> Any:
        return new_game(state.rules, given=(*givens_for(state, steps),))

    return Staging(POSITION_SIZE + (RULES_SIZE if some is None else 0), stage, restart)


def may_stage_pieces(rules: Rules) -> bool:
    """Whether play could put a piece anywhere. If not, the pieces have to drive from the start.

    RoadKill sends a piece to any lane, where it can crash. A house rule may forbid anything.
    """
    return ROADKILL.name in rules.stock and not rules._house.rules


def read_position(tape: Tape, rules: Rules) -> Iterator[str]:
    """The position's facts."""
    scene = tape.pick(_SCENES)
    race = tape.pick([1] * 7 + [2] if scene else [1, 1, 2]) if may_stage_pieces(rules) else 1
    yield f"race {race}"
    if scene is None:
        yield "awaiting placement"
        return
    starts: dict[Piece, str] = {piece: rules._track.start(piece) for piece in PIECES}
    team, places, aids = rules.first_team, starts, {}
    if may_stage_pieces(rules):
        team = tape.pick([team, board.OPPONENT[team]])
        places = _places(tape.take(_PLACES_SIZE), rules, scene, team)
        aids = _aim(tape.take(_AIM_SIZE), rules, team, places)
        yield from _trees(tape, rules, places)
    yield f"turn {team}"
    blocks = {piece: place for piece, place in places.items() if isinstance(place, Block)}
    for piece, place in places.items():
        if place != starts[piece]:
            yield f"{piece} at {place}" if piece in blocks else f"{piece} {place}"
    tokens = read_tokens(tape, rules, blocks, race, aids)
    for name in dict.fromkeys(tokens.values()):
        yield f"{name} at {', '.join(block for block in tokens if tokens[block] == name)}"


def givens_for(state: State, steps: list[Step[State, Event, Effect]]) -> list[str]:
    """A state's facts, less its counts of turns and the tokens that no piece is on or reaches."""
    met = {piece.block for piece in state.pieces.values()}
    met.update(e.to_block for step in steps for e in step.effects if isinstance(e, Moved))
    idle = {f"{token} at {block}" for block, token in state.tokens.items() if block not in met}
    idle |= {f"{team} turns {turns}" for team, turns in zip(TEAMS, state._turns, strict=True)}
    return [fact for fact in facts(state) if fact not in idle]


def _places(tape: Tape, rules: Rules, scene: _Scene, movers: Team) -> dict[Piece, str]:
    """Each piece's block, ``home`` or ``wrecked``. Shrinking puts a piece on its start block."""
    crowd, places = _crowd(tape, rules), dict[Piece, str]()
    for team, squad in ((movers, scene.movers), (board.OPPONENT[movers], scene.others)):
        shift = tape.pick(range(len(squad)))
        for piece, choices in zip(PIECES_OF[team], squad[shift:] + squad[:shift], strict=True):
            where = tape.maybe(choices)
            block = tape.pick(_last_rows(rules, team) if where in _FINISHING else crowd)
            if where in (HOME, WRECKED):
                places[piece] = where
            elif where and block not in places.values():
                places[piece] = block
            else:
                places[piece] = rules._track.start(piece)
    return places


def _aim(tape: Tape, rules: Rules, team: Team, places: dict[Piece, str]) -> dict[Block, str]:
    """Perhaps move one of the team's pieces to where a die would take it into another piece.

    Return the token that each block on the way needs, such as ice or a finger, or else "".
    """
    track = rules._track
    racing = {piece: place for piece, place in places.items() if isinstance(place, Block)}
    pairs = [(a, racing[b]) for a, b in permutations(racing, 2) if a.team == team]
    if not (pair := tape.pick([None] * (1 + 2 * len(pairs)) + pairs * 3)):
        return {}
    piece, target = pair
    lane, row = board.lane_of(team, target), track.progress(team, target)
    under = tape.pick(["", *(name for name in rules.stock if any(rules.distances.get(name, ())))])
    table = rules.distances.get(under, FACES)
    rows = [row - distance for distance in (*table, *[max(table)] * 5) if distance]
    from_row = tape.pick([each for each in rows if 0 < each < track.last_row] or [0])
    from_lane = tape.pick([lane] * 4 + [*board.LANE_NUMBERS])
    block, bend = (track.block_at(team, from_lane, each) for each in (from_row, row))
    if not {block, bend} <= track.stops - ({*racing.values()} - {target}):
        return {}
    places[piece] = block
    return {block: under} if bend == target else {block: under, bend: f"finger {lane}", target: ""}


def _crowd(tape: Tape, rules: Rules) -> list[Block]:
    """The blocks of a few lanes and rows: at either end of the road, or anywhere between."""
    lanes = tape.pick(["c", "cd", "abc", "def", "abcdef", "abcdef"])
    rows, depth = range(1, rules.track_length + 1), tape.pick([3, 6, 6, 12])
    percent = tape.pick([0] * 33 + [*range(100)] + [100] * 17)
    first = max(0, len(rows) - depth) * percent // 100
    return [Block(f"{lane}{row}") for row in rows[first : first + depth] for lane in lanes]


def _last_rows(rules: Rules, team: Team) -> list[Block]:
    rows = range(rules.track_length, 0, -1)[:3]
    return [rules._track.block_at(team, lane, row) for row in rows for lane in board.LANE_NUMBERS]


def _trees(tape: Tape, rules: Rules, places: dict[Piece, str]) -> Iterator[str]:
    may_build = WRECKED not in places.values() and rules.small_piece is SmallPiece.TESTED
    for team in TEAMS:
        is_home = all(places[piece] == HOME for piece in PIECES_OF[team])
        if tape.pick([False, True]) and may_build and is_home:
            yield f"{team} medium stacked"


# A position's tokens: under the pieces, and wherever a die could take them next


class _Palette(NamedTuple):
    """What to pick from, for the blocks `under` pieces and those `ahead`. `None` is no token."""

    under: list[str | None]
    ahead: list[str | None]


def read_tokens(
    tape: Tape, rules: Rules, blocks: Mapping[Piece, Block], race: int, aids: Mapping[Block, str]
) -> dict[Block, str]:
    # BI16: after a tie, each half of the road has one team's stock. So one stock fits anywhere.
    stocks = len(TEAMS) if race == 1 else 1
    left = Counter({name: count * stocks for name, count in rules.stock.items()})
    palette, fill = _palette(tape, rules), tape.pick([0] * 150 + [*range(106)])
    tokens = {spot: token for spot, token in aids.items() if left[token]}
    left.subtract(tokens.values())
    for piece, block in blocks.items():
        others = {*blocks.values()} - {block} | {*aids}
        for spot, token in _in_the_way(tape.take(_PIECE_SIZE), rules, palette, piece, block):
            is_open = spot in rules._track.stops and spot not in tokens and spot not in others
            if token and left[token] and is_open:
                tokens[spot] = token
                left[token] -= 1
    if fill and race == 1:  # A full board: the rest of the stock goes anywhere.
        taken = {*tokens, *blocks.values()}
        bare = [block for block in rules._track.racing_blocks if block not in taken]
        spots = Random(fill).sample(bare, min(len(bare), left.total()))
        tokens.update(zip(spots, left.elements(), strict=False))
    return tokens


def _palette(tape: Tape, rules: Rules) -> _Palette:
    """Often pick only one or two kinds of token, so that, say, three seniors hold a whole team.

    The kinds that move a piece count twice, since they lead to a second rule in the same move.
    """
    holders = [[name] for name in catchers(rules) if name in rules.stock]
    holders += [[name] for [name] in holders if any(rules.distances.get(name, ()))]
    kinds = [[name] for name in rules.stock if name not in FINGERS]
    kinds += [kind for kind in kinds if kind == [ROADKILL.name]]
    if fingers := [name for name in rules.stock if name in FINGERS]:
        kinds += [fingers] * 2
    under = _some_kinds(tape, holders, [1, 1, 1, None, None])
    return _Palette(under, _some_kinds(tape, kinds, [1, 2, 2, None, None, None]))


def _some_kinds(tape: Tape, kinds: list[list[str]], counts: list[int | None]) -> list[str | None]:
    """The tokens of one or two kinds, or of all if the count is `None`. Fingers are one kind."""
    count, two = tape.pick(counts), [tape.maybe(kinds) or [] for _ in range(2)]
    chosen = kinds if count is None else two[:count]
    names = [name for kind in chosen for name in (kind * len(FINGERS))[: len(FINGERS)]]
    return [*[None] * len(chosen), *names]


def _in_the_way(
    tape: Tape, rules: Rules, palette: _Palette, piece: Piece, block: Block
) -> Iterator[tuple[Block, str | None]]:
    """Tokens for the piece's block, each block its die can reach, and where a swerve would land."""
    track, team = rules._track, piece.team
    lane, progress = board.lane_of(team, block), track.progress(team, block)
    under, after_swerve = tape.maybe(palette.under), tape.maybe(palette.ahead)
    yield block, under
    table = rules.distances.get(under, FACES) if under and progress else FACES
    for rows in table if any(table) else FACES:
        token = tape.maybe(palette.ahead)
        if token and rows and 0 < progress + rows < track.last_row:
            ahead = track.block_at(team, lane, progress + rows)
            yield ahead, token
            if token in FINGERS:
                yield board.across(team, ahead, FINGERS[token].lane), after_swerve
            elif token == ROADKILL.name:
                yield board.across(team, ahead, lane % len(board.LANE_NUMBERS) + 1), after_swerve


# Legal events, with a bias toward those that have many effects

PLAY_SIZE = 4
_STAGED_TURNS = 6  # By then, the pieces have passed the tokens that were put in their way.
_STRIDE = 89  # A prime, so stepping by it through a list of events comes to each one once.


def read_play(tape: Tape, state: State) -> Iterator[Event]:
    """One event; or during the placing, a run of them."""
    legal = legal_events(state)
    at = tape.pick(range(len(legal)))
    if isinstance(state._phase, Placing):
        left = sum(sum(state.stock_left(team).values()) for team in TEAMS)
        # The run covers part of the placing, or all of it, or goes on into the race.
        more = tape.pick([*range(left), *[left - 1] * (left // 2), *range(left, left + 90)])
        yield legal[at]
        yield from _random_run(apply(state, legal[at]), more, seed=at)
    elif legal[-1] == Pass() and tape.pick([False, True]):
        yield Pass()
    elif state.turn <= _STAGED_TURNS and (tries := tape.pick([0, 0, 4, 8, 16, 24, 24])):
        rivals = (legal[(at + _STRIDE * n) % len(legal)] for n in range(min(tries, len(legal))))
        yield max(rivals, key=lambda event: _liveliness(state, event))
    else:
        yield legal[at]


def _random_run(state: State, count: int, seed: int) -> list[Event]:
    rng = Random(seed)
    eager = rng.choice([None, None, *TEAMS])  # BI3: a team can place without waiting its turn.
    events: list[Event] = [*random_placements(state, rng, eager)[:count]] if eager else []
    state = apply(state, *events)
    while len(events) < count and not outcome(state):
        events.append(random_event(state, rng))
        state = apply(state, events[-1])
    return events


def _liveliness(state: State, event: Event) -> float:
    """How many different things the event does, with more for a crash or for a rare phase."""
    try:
        after, _, effects = step(state, event)
    except TabletopError:  # A house rule's fault, which will be raised when the event is played.
        return float("inf")
    is_rare = isinstance(after._phase, LaneRoll | TreeRoll | Asking | Tie | Over)
    crashes = sum(isinstance(effect, Crashed) for effect in effects)
    return len({(effect.kind, effect.rule) for effect in effects}) + crashes + 3 * is_rare
