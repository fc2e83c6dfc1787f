"""A position's tokens: under the pieces, and wherever a die could take them next.

There are never more of a token than the teams could have placed.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from ...testing._tape import Tape
from .._model.board import FACES, LANE_NUMBERS, PIECES, TEAMS, Block, Piece, across, lane_of
from .._model.options import Rules, catchers
from .._model.tokens import FINGERS, ROADKILL

_PIECE_SIZE = 2 + len(FACES)
TOKENS_SIZE = 7 + len(PIECES) * _PIECE_SIZE


class _Palette(NamedTuple):
    """What to pick from, for the blocks `under` pieces and those `ahead`. `None` is no token."""

    under: list[str | None]
    ahead: list[str | None]


def read_tokens(
    tape: Tape, rules: Rules, blocks: Mapping[Piece, Block], race: int
) -> dict[Block, str]:
    # BI16: after a tie, each half of the road has one team's stock. So one stock fits anywhere.
    stocks = len(TEAMS) if race == 1 else 1
    left = Counter({name: count * stocks for name, count in rules.stock.items()})
    palette, fill = _palette(tape, rules), tape.pick([0] * 150 + [*range(106)])
    tokens: dict[Block, str] = {}
    for piece, block in blocks.items():
        others = {*blocks.values()} - {block}
        for spot, token in _in_the_way(tape.take(_PIECE_SIZE), rules, palette, piece, block):
            is_open = spot in rules._track.stops and spot not in tokens and spot not in others
            if token and left[token] and is_open:
                tokens[spot] = token
                left[token] -= 1
    if fill and race == 1:  # A full board: the rest of the stock goes anywhere.
        taken = {*tokens, *blocks.values()}
        bare = [block for block in rules._track.racing_blocks if block not in taken]
        tokens.update(
            zip(
                Random(fill).sample(bare, min(len(bare), left.total())),
                left.elements(),
                strict=False,
            )
        )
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
    lane, progress = lane_of(team, block), track.progress(team, block)
    under, after_swerve = tape.maybe(palette.under), tape.maybe(palette.ahead)
    yield block, under
    table = rules.distances.get(under, FACES) if under and progress else FACES
    for rows in table if any(table) else FACES:
        token = tape.maybe(palette.ahead)
        if token and rows and 0 < progress + rows < track.last_row:
            ahead = track.block_at(team, lane, progress + rows)
            yield ahead, token
            if token in FINGERS:
                yield across(team, ahead, FINGERS[token].lane), after_swerve
            elif token == ROADKILL.name:
                yield across(team, ahead, lane % len(LANE_NUMBERS) + 1), after_swerve
