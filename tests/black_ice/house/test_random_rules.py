"""Variants made of random actions and questions: whatever a house rule does or asks, the state stays sound."""

from collections import Counter
from contextlib import suppress
from random import Random

import attrs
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

    def __init__(self, name, seed, zeal, asks=True):
        self.name, self.seed, self.zeal, self.asks = name, seed, zeal, asks

    def ask(self, race, rng):
        """A question for either team. A rule that never `asks` takes the answer of `obliging`."""
        team, kind = rng.choice([*bi.Team]), rng.randrange(3)
        options = rng.sample([*bi.Piece, "a1", "f9", -2, 7, "nobody"], rng.randint(1, 4))
        if not self.asks:
            return (6, False, options[-1])[kind]
        if kind == 2:
            return race.choose(team, "Which?", options)
        return race.flip_chip(team) if kind else race.roll_die(team)

    def dice(self, race, *arguments):
        return Random(f"{self.seed}{race.turn}{[*map(race.block, bi.Piece)]}{arguments}")

    def actions(self, race, *subjects, swaps=True):
        rng = self.dice(race, *subjects)
        while rng.random() < self.zeal:
            if rng.random() < 0.3:
                rng.seed(f"{rng.random()} {self.ask(race, rng)}")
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
                house.Release(piece),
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


class WildRoller(Wild):
    def on_roll(self, race, team, dice):
        rng = self.dice(race, *dice.values())
        yield house.SetDie(rng.choice([*dice]), rng.randint(1, 6))
        yield from self.actions(race, team, *dice.values())


NAMES = ["imp", "elf", "pixie dust"]
RECIPES = st.lists(
    st.tuples(
        st.sampled_from([Wild, WildToken, WildCatcher, WildRoller]),
        st.integers(0, 99),
        st.sampled_from([0.1, 0.3, 0.6]),
    ),
    min_size=1,
    max_size=len(NAMES),
)


def wild_game(recipes, asks=True):
    named = zip(NAMES, recipes, strict=False)
    return bi.variant("wild", *(kind(name, *rest, asks) for name, (kind, *rest) in named))


def starts(game):
    options = {
        "finish_block": st.sampled_from(["first_open", "chosen"]),
        "rear_ending": st.sampled_from(["mover", "chosen"]),
    }
    return strategies.states(strategies.rules(game=game, **options), game=game, max_events=0)


def is_waiting(state):
    return bi.to_dict(state)["phase"]["kind"] == "question"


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
    assert len(set(blocks)) == len(blocks) or is_waiting(state)
    assert all(0 < block.row <= state.rules.track_length for block in state.tokens)
    assert game.from_json(game.to_json(state)) == state  # Loading runs the soundness check.
    assert bool(game.legal_events(state)) == (game.outcome(state) is None)


@pytest.mark.slow
def test_no_answer_makes_an_unsound_state_or_hides_a_change():
    seen = Counter()

    @given(RECIPES, st.data(), st.integers())
    def check(recipes, data, seed):
        game = wild_game(recipes)
        record = play(data.draw(starts(game)), game, Random(seed))
        view = view_of(game, record.start)
        for before, step in zip(states_of(record), record.replay(), strict=False):
            check_sound(game, step.state)
            if all(kind is not WildRoller for kind, *_ in recipes):
                check_prompt(before, step)
            for effect in step.effects:
                follow(view, data := game.to_dict(effect))
                fields = game.effect_fields(step.state, effect.kind)
                assert data.keys() - fields.keys() <= {"kind", "text", "blocks"}
                assert all(data[name] in values for name, values in fields.items())
            # Either team can be asked a question, and no effect says which.
            asked = {key: view[key] for key in ("side", "player") if is_waiting(step.state)}
            assert view == view_of(game, step.state) | asked
            seen.update([effect.kind for effect in step.effects])
            seen.update([getattr(bi.prompt(step.state), "kind", "over")])
        for part, value in [
            ("state", record.state),
            *(("prompt", each) for each in [bi.prompt(record.state)] if each),
            *(("effect", each) for each in record.effects),
        ]:
            validator(bi, part).validate(bi.to_dict(value))
        facts = ()
        with suppress(SetupError):
            facts = bi.facts(record.state)
        assert all(bi.holds(record.state, fact) for fact in facts)
        assert not facts or game.new_game(record.state.rules, given=facts) == record.state

    check()
    assert all(seen[kind] for kind in ("wrecked", "marked", "token-added", "token-removed")), seen
    assert all(seen[kind] for kind in ("crashed", "released", "held", "lane roll")), seen
    assert all(seen[kind] for kind in ("die-set", "choice", "house roll", "house flip")), seen


@pytest.mark.slow
@given(RECIPES, st.data(), st.integers())
def test_short_rolls_leave_every_state_sound(recipes, data, seed):
    game, rng = (
        wild_game([r for r in recipes if r[0] is not WildRoller] or [(Wild, 0, 0.3)]),
        Random(seed),
    )
    state = data.draw(starts(game))
    for _ in range(30):
        if not (prompt := game.prompt(state)):
            break
        movers = [drive for drive in getattr(prompt, "drives", ()) if drive.can_move]
        event = (
            bi.Roll([rng.randint(1, 6) for _ in movers])
            if movers
            else game.random_event(state, rng)
        )
        try:
            state = game.apply(state, event)
        except house.HouseRuleError as error:
            if "loops" not in str(error):
                raise
            break
        check_sound(game, state)


def obliging(state, event):
    """Play the event, give each question its last answer, and return all that came of it."""
    state, _, effects = bi.step(state, event)
    while is_waiting(state):
        state, _, more = bi.step(state, bi.legal_events(state)[-1])
        effects += more
    if effects and (stop := effects[-1]).kind == "stopped":  # With no question, the move says it.
        at = max(at for at, e in enumerate(effects) if e.kind == "moved" and e.piece == stop.piece)
        move = attrs.evolve(effects[at], stops_on=stop.token)
        effects = (*effects[:at], move, *effects[at + 1 : -1])
    return state, effects


@pytest.mark.slow
@given(RECIPES, st.data(), st.integers())
def test_a_rule_that_asks_plays_as_one_that_knew_the_answers(recipes, data, seed):
    game, twin, rng = wild_game(recipes), wild_game(recipes, asks=False), Random(seed)
    state = data.draw(starts(game))
    knowing = twin.from_json(game.to_json(state))
    for _ in range(15):
        if game.outcome(state):
            break
        event = game.random_event(state, rng)
        try:
            state, effects = obliging(state, event)
        except house.HouseRuleError as error:
            if "loops" not in str(error):
                raise
            break
        knowing, expected = obliging(knowing, event)
        assert (game.to_dict(state), effects) == (twin.to_dict(knowing), expected)
