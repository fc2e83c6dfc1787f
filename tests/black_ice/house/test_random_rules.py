"""Variants made of random actions: whatever a house rule asks for, the state stays sound."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from games import states_of
from hypothesis import given
from hypothesis import strategies as st
from mirrors import follow, view_of
from schemas import validator

from tabletop_rules import Record, SetupError
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house, strategies


class Wild(house.Rule):
    """Its answers are random, and yet a pure function of its seed and the race."""

    def __init__(self, name, seed, zeal):
        self.name, self.seed, self.zeal = name, seed, zeal

    def dice(self, race, *arguments):
        return Random(f"{self.seed}{race.turn}{[*map(race.block, bi.Piece)]}{arguments}")

    def actions(self, race, *subjects, swaps=True):
        rng = self.dice(race, *subjects)
        while rng.random() < self.zeal:
            piece = rng.choice([*bi.Piece, *[p for p in subjects if isinstance(p, bi.Piece)] * 6])
            near = rng.choice(race.racing() or [None])
            block = race.ahead_of(near, rng.randint(-1, 3)) if near else "a1"
            # Often straight at another piece, so that crashes nest.
            aim = race.lead(near, piece) if near and race.block(piece) else 1
            choices = [
                house.Advance(piece, rng.choice([-300, -2, -1, 0, 1, 2, 300])),
                house.Advance(piece, aim if near and near.team == piece.team else -aim),
                house.ChangeLane(piece, rng.randint(1, 6), locked=rng.choice([None, True, False])),
                house.Mark(piece, rng.randint(0, 2)),
                house.RemoveToken(block),
                *[house.Swap(piece, rng.choice([*bi.Piece]))] * swaps,
                *[house.Wreck(piece)] * (rng.random() < 0.3),
            ]
            if rng.random() < 0.2 and race.is_free(block):
                yield house.AddToken(block, rng.choice(["roadkill", *race.rules.tokens]))
                return
            yield rng.choice(choices)

    def distance(self, race, piece, rows):
        rng = self.dice(race, piece, rows)
        return rng.randint(-3, 8) if rng.random() < self.zeal else rows

    def on_crash(self, race, piece, other):
        return self.actions(race, piece, other, swaps=False)

    def on_stop(self, race, piece):
        return self.actions(race, piece)

    def on_turn_end(self, race, team):
        return self.actions(race, team)


class WildToken(Wild, house.Token):
    count = 1


class WildCatcher(Wild, house.Catcher):
    count = 1

    def on_stop(self, race, piece):
        return [house.Catch(piece), *self.actions(race, piece)]

    def lets_go(self, race, piece):
        return self.dice(race, piece).random() < 0.5


@st.composite
def wild_games(draw):
    kinds = draw(st.lists(st.sampled_from([Wild, WildToken, WildCatcher]), min_size=1, max_size=3))
    zeal = st.sampled_from([0.1, 0.3, 0.6])
    names = zip(kinds, ["imp", "elf", "pixie dust"], strict=False)
    return bi.variant(
        "wild", *(kind(name, draw(st.integers(0, 99)), draw(zeal)) for kind, name in names)
    )


def play(start, game, rng):
    """Thirty events, or as far as a loop. Any other error is the engine's."""
    record = Record(game, start)
    try:
        while len(record) < 30 and not game.outcome(record.state):
            record = record.append(game.random_event(record.state, rng))
    except house.HouseRuleError as error:
        if "loops" not in str(error):
            raise
    return record


def check_prompt(before, step):
    """The first thing to happen to a piece, unless a rule gets in ahead, is what was promised."""
    prompt = bi.prompt(before)
    for drive in prompt.drives if prompt.kind == "roll" else ():
        rows, piece = drive.distances[step.event.dice[drive.die] - 1], before.piece(drive.piece)
        own = [e for e in step.effects if e.kind in ("moved", "held") and e.piece == drive.piece]
        if own and own[0].kind == "held":
            assert rows == 0
        elif own and own[0].cause == "die":
            assert rows == step.event.dice[drive.die]
            assert 0 < (own[0].to_block.row - piece.block.row) * piece.heading <= rows


def check_sound(game, state):
    blocks = [piece.block for piece in state.pieces.values() if piece.block]
    assert len(set(blocks)) == len(blocks)
    assert all(0 < block.row <= state.rules.track_length for block in state.tokens)
    assert game.from_json(game.to_json(state)) == state  # Loading runs the soundness check.
    assert bool(game.legal_events(state)) == (game.outcome(state) is None)


@pytest.mark.slow
def test_no_answer_makes_an_unsound_state_or_hides_a_change():
    seen = Counter()

    @given(wild_games(), st.data(), st.integers())
    def check(game, data, seed):
        record = play(data.draw(strategies.states(game=game, max_events=0)), game, Random(seed))
        view = view_of(game, record.start)
        for before, step in zip(states_of(record), record.replay(), strict=False):
            check_sound(game, step.state)
            check_prompt(before, step)
            for effect in step.effects:
                follow(view, data := game.to_dict(effect))
                fields = game.effect_fields(step.state, effect.kind)
                assert data.keys() - fields.keys() <= {"kind", "text", "blocks"}
                assert all(data[name] in values for name, values in fields.items())
            assert view == view_of(game, step.state)
            seen.update([effect.kind for effect in step.effects])
            seen.update([getattr(bi.prompt(step.state), "kind", "over")])
        for part, value in [
            ("state", record.state),
            *(("effect", each) for each in record.effects),
        ]:
            validator(bi, part).validate(bi.to_dict(value))
        facts = ()
        with suppress(SetupError):
            facts = bi.facts(record.state)
        assert all(bi.holds(record.state, fact) for fact in facts)

    check()
    assert all(seen[kind] for kind in ("wrecked", "marked", "token-added", "token-removed")), seen
    assert all(seen[kind] for kind in ("crashed", "released", "held", "lane roll")), seen
