"""A state that waits on a question is a whole state, for hosts and for every tool."""

import json
import pickle
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import house_rules
import pytest
from house_kit import rule
from hypothesis import given
from hypothesis import strategies as st
from sampling import SEEDS, examples
from schemas import validator

from tabletop_rules import FormatError, NotationError, Record, SetupError, analysis, scenarios
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house, strategies
from tabletop_rules.simulation import Simulation
from tabletop_rules.testing import check_laws

VARIANTS = {game.name: game for game in house_rules.GAMES}
CHOOSING = bi.Rules(finish_block="chosen", rear_ending="chosen")
BEFORE = bi.new_game(CHOOSING, given=["red small at b2", "red medium at b5"])
CRASH = bi.apply(BEFORE, "rolled 1,4,1")  # Both are at b6.
HOME = [f"{piece} home" for piece in bi.Piece]


def offering(*options, question="Which?"):
    """A game, and a record that waits on a choice of these options."""

    def on_roll(race, team, dice):
        race.choose(team, question, options)

    game = bi.variant("menu", rule(on_roll=on_roll))
    return game, Record(game, game.new_game(given="empty board")).append("rolled 1,1,1")


def test_it_is_a_value_however_its_events_were_worded():
    twins = bi.apply(BEFORE, "red rolled 1,4,1"), pickle.loads(pickle.dumps(CRASH))
    assert {CRASH, *twins, bi.from_json(bi.to_json(CRASH))} == {CRASH}
    assert bi.apply(BEFORE, "rolled 1,4,2") != CRASH  # Large has another die to come.
    assert "turn 1, question for red: red small b6, red medium b6" in repr(CRASH)
    with pytest.raises(SetupError, match="the middle of a turn"):
        bi.facts(CRASH)


def test_it_is_data():
    assert bi.to_dict(bi.prompt(CRASH)) == {
        "kind": "choice",
        "rule": "BI14",
        "side": "red",
        "player": "Red",
        "question": "Which piece is lost?",
        "options": ["red small", "red medium"],
        "text": "Red: Which piece is lost? Choose red small or red medium.",
    }
    parts = {"state": CRASH, "prompt": bi.prompt(CRASH), "step": bi.step(CRASH, "chose red small")}
    for part, value in parts.items():
        validator(bi, part).validate(bi.to_dict(value))
    for event in (bi.Choose("red small", "red"), bi.Choose(-3)):
        assert bi.event_from_dict(json.loads(json.dumps(bi.to_dict(event)))) == event
    with pytest.raises(FormatError, match=r"\$.option: Expected text or a number"):
        bi.event_from_dict({"kind": "choose", "option": True})


def test_a_choice_of_finish_block_cites_its_rule():
    state = bi.apply(bi.new_game(CHOOSING, given="red small at e42"), "rolled 1,1,1")
    assert bi.prompt(state).rule == "BI6"


@pytest.mark.parametrize(
    ("lost", "told"),
    [
        ("red small", "Red small crashes into red medium at b6"),
        ("red medium", "Red medium is hit by red small at b6"),
    ],
)
def test_a_crash_says_who_ran_into_whom(lost, told):
    """Medium leads, so it takes the first die and is at b6 when small arrives."""
    assert told in str(bi.step(CRASH, f"chose {lost}").effects[0])


def test_both_pieces_of_a_crash_are_drawn():
    assert ".SM" in bi.render_text(CRASH)
    for upright in (False, True):
        picture = ElementTree.fromstring(bi.render_svg(CRASH, upright=upright))
        cars = [car.get("transform") for car in picture.iterfind(".//*[@data-piece]")]
        assert len(set(cars)) == 6
        assert picture.find(".//*[@data-block='b6']")[0].text == "b6, red small, red medium"


def test_a_question_stays_text():
    question = "<script>&\x1b[2J\n# undo"
    game, record = offering("this", "that", question=question)
    assert game.to_dict(game.prompt(record.state))["question"] == question
    shown = r"Red: <script>&\x1b[2J\n# undo. Choose this or that."
    assert shown in bi.render_text(record.state)
    assert shown in ElementTree.fromstring(bi.render_svg(record.state)).itertext()


def test_a_long_list_of_options_is_cut_short_only_in_the_sentence():
    prompt = bi.prompt(offering(*range(1, 21))[1].state)
    assert str(prompt) == "Red: Which? Choose 1, 2, 3, 4, 5, 6 or one of 14 more."
    assert prompt.options == tuple(range(1, 21))


def test_a_question_can_have_100_characters_and_2000_options():
    prompt = bi.prompt(offering(*range(2000), question="?" * 100)[1].state)
    assert (len(prompt.question), len(prompt.options)) == (100, 2000)


OPTIONS = (
    3,
    -3,
    0,
    "c17",
    "The Long Way",
    "pile-up",
    "finger 4",
    "six",
    "pass",
    "toll",
    "any",
    "Zoë",
)


def test_every_option_reads_back_in_a_record_and_a_script():
    game, record = offering(*OPTIONS)
    for option in OPTIONS:
        chosen = record.append(bi.Choose(option))
        assert Record.from_json(game, chosen.to_json()) == chosen
        assert scenarios.run(scenarios.parse(scenarios.write(chosen))[0], game).record == chosen
        assert bi.read_answer(record.state, str(option), Random()) == bi.Choose(option)


@pytest.mark.parametrize(
    ("typed", "option"),
    [
        ("Three!", 3),
        ("\N{MINUS SIGN}3", -3),
        ("- 3", -3),
        ("C 17.", "c17"),
        ("the long way", "The Long Way"),
        ("a pile up", "pile-up"),
        ("\uff54\uff4f\uff4c\uff4c", "toll"),
        ("6", "six"),
        ("the red small", "red small"),
        ("large", "yellow large"),
    ],
)
def test_an_option_typed_loosely(typed, option):
    state = offering(*OPTIONS, bi.Piece.RED_SMALL, "yellow large")[1].state
    assert bi.read_answer(state, typed, Random()) == bi.Choose(option)
    assert bi.read_answer(state, f"Red chooses {typed}", Random()) == bi.Choose(option, "red")


def test_what_is_no_option():
    state = offering(1, bi.Piece.RED_SMALL, bi.Piece.YELLOW_SMALL)[1].state
    for event in ("chose small", "chose 7", bi.Choose(True), bi.Choose(1.0), bi.Choose([1])):
        assert bi.why_not(state, event).code == "not-an-option"
    for text in ("blue", "red large", "7", "roll"):
        assert bi.why_not(state, bi.read_answer(state, text, Random())).code == "not-an-option"
    for text in ("", "chose 1, 2", "chose any", "1, 2"):
        with pytest.raises(NotationError, match="expected one option at"):
            bi.read_answer(state, text, Random())
    assert bi.parse_event("chose -7", BEFORE) == bi.Choose(-7)


def test_a_token_can_still_be_called_chose():
    state = bi.new_game(bi.Rules(distances={"chose": [1] * 6}, stock={"chose": 1}))
    for text in ("chose at a3", "placed chose at a3"):
        assert bi.read_answer(state, text, Random()) == bi.Place("chose", "a3")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("pieces.red large.block", "c9", r"\$.phase: These events do not lead to the position"),
        ("turns.red", 2, r"\$.phase: These events do not lead"),
        ("phase.before.tokens", {"f9": "ice"}, r"\$.phase: These events do not lead"),
        ("phase.team", "yellow", r"\$.phase.team: It is red that is asked"),
        ("phase.events", [], r"\$.phase.events: Expected at least one event"),
        ("phase.events", ["rolled 1,1,1"], r"\$.phase.events\[0\]: By these rules, no question"),
        (
            "phase.events",
            ["rolled 1,4,1", "chose red small"],
            r"events\[1\]: By these rules, no question",
        ),
        ("phase.events", ["rolled 1,4,1", "chose red large"], r"events\[1\]: 'red large' is not"),
        ("phase.events", ["flew"], r"events\[0\]: Cannot read"),
        ("phase.before.pieces.red small.block", "b5", r"\$.phase.before.pieces: .* cannot both"),
        ("phase.before.phase.kind", "question", r"\$.phase.before.phase.kind: Expected"),
        ("phase", {"kind": "roll", "team": "red"}, r"\$.pieces: .* cannot both be at b6"),
        ("rules.rear_ending", "mover", "By these rules, no question"),
    ],
)
def test_a_forged_save_is_refused(path, value, message):
    save = part = bi.to_dict(CRASH)
    *keys, last = path.split(".")
    for key in keys:
        part = part[key]
    part[last] = value
    with pytest.raises(FormatError, match=message):
        bi.from_json(json.dumps(save))


def test_a_lane_roll_after_a_deciding_crash_saves():
    given = [*HOME[3:], "roadkill at b6", "red small at b2", "red medium at b6"]
    rules = bi.Rules(rear_ending="chosen", dice_order="piece")
    state = bi.apply(bi.new_game(rules, given=given), "rolled 4,1,1", "chose red medium")
    assert bi.prompt(state).kind == "lane roll"
    assert bi.from_json(bi.to_json(state)) == state


@pytest.mark.parametrize(("lost", "stops"), [("red medium", True), ("red small", False)])
def test_a_stop_on_roadkill_after_a_question_is_reported_after_it(lost, stops):
    state = bi.new_game(CHOOSING, given="finger 2 at a3, roadkill at b3, red medium at b3")
    asked = bi.step(state, "rolled 3,1,1")
    assert asked.effects[-1] == bi.Moved("red small", "a3", "b3", "finger 2", stops_on=None)
    answered = bi.step(asked.state, f"chose {lost}")
    assert (answered.effects[-1] == bi.Stopped("red small", "roadkill", "b3")) == stops
    assert bi.holds(answered.state, "awaiting lane roll") == stops


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (0, "Red small stops on the roadkill at a3."),
        (1, "Red small goes from a3 to a4 (test), and stops on the roadkill."),
    ],
)
def test_a_house_rules_question_hides_no_roadkill(rows, told):
    def on_stop(race, piece):
        if race.block(piece) == "a3":
            yield house.Advance(piece, race.choose(piece.team, "How far?", [0, 1]))

    game = bi.variant("asking", rule(on_stop=on_stop))
    state = game.apply(game.new_game(given="roadkill at a3 and a4"), "rolled 3,1,1")
    assert [*map(str, game.step(state, f"chose {rows}").effects)] == [told]


def test_shut_in_asks_nobody():
    wall = "ducks at c3, c4, c5, c6, c7, c8"
    state = bi.new_game(CHOOSING, given=[wall, "red small at e41"])
    assert bi.shut_in(state) == bi.shut_in(bi.apply(state, "rolled 1,1,5")) == ("red large",)
    passing = bi.Rules(rear_ending="chosen", crash_on="passing")
    assert bi.shut_in(bi.new_game(passing, given=wall)) == ()


def test_the_planner_weighs_each_answer_of_a_token_that_asks():
    """A bridge may wreck a piece and a ramp helps one, so each goes in the lanes that it suits."""
    for game, token, lanes in (("bridges", "bridge", "def"), ("ramps", "ramp", "abc")):
        state = VARIANTS[game].new_game(VARIANTS[game].read_options({f"stock.{token}": "1"}))
        assert bi.Planner()(state, Random(0)).block[0] in lanes


@pytest.mark.slow
@pytest.mark.parametrize("name", ["finish_block", "rear_ending"])
def test_the_strategies_come_to_choices(name):
    states = examples(strategies.states(strategies.rules(**{name: "chosen"})), 300, SEEDS[0])
    assert any(bi.holds(state, "awaiting choice") for state in states)


@given(st.data())
def test_the_general_laws_under_both_options(data):
    rules = strategies.rules(finish_block="chosen", rear_ending="chosen")
    check_laws(bi.GAME, data.draw(strategies.states(rules)), games=1, max_events=5)


@pytest.mark.parametrize("name", ["ramps", "bridges", "free-dice", "nitro"])
def test_the_general_laws_in_the_examples(name):
    game = VARIANTS[name]
    tokens = [f"{token} at a2, b3, c4, d40, e41" for token in game.tokens if token in name]
    check_laws(game, game.new_game(given=tokens or "empty board"), games=1, max_events=25)


def spare_the_small(state, rng):
    return bi.Choose("red medium")


def test_a_policy_makes_its_sides_choices_and_otherwise_they_are_uniform():
    def losses(**policies):
        series = Simulation(bi.GAME, CRASH, policies=policies, max_events=1)
        return [str(series.record(n).last_event) for n in range(200)], str(series.run(1))

    events, report = losses(yellow=spare_the_small)
    assert 70 < events.count("chose red small") < 130  # Over four standard deviations.
    assert "red: uniform choices" in report
    events, report = losses(red=spare_the_small)
    assert set(events) == {"chose red medium"}
    assert "red: spare_the_small" in report


def test_exact_odds():
    """Medium, from row 5, and small, from row 2, meet at the dice 1,4 and 2,5 and 3,6."""
    lost = "red small wrecked"
    assert analysis.chance(bi.GAME, BEFORE, "awaiting choice", within=1) == Fraction(3, 36)
    assert analysis.chance(bi.GAME, CRASH, lost, within=1) == Fraction(1, 2)
    assert analysis.chance(bi.GAME, CRASH, lost, within=1, policies={"red": spare_the_small}) == 0


def test_exact_odds_count_the_dice_of_pieces_that_are_home():
    """Large alone is racing. It takes the first die, which under the usual rules is small's."""
    game = VARIANTS["free-dice"]
    state = game.new_game(given=HOME[:2])
    assert analysis.chance(game, state, "red large at c6", within=1) == Fraction(1, 6)


def test_exact_odds_come_round_to_the_same_question_in_a_later_turn():
    """No piece moves, and a yes loses. Red flips first, so it loses 1/2 + 1/8 + ... = 2/3."""
    game = roulette(lambda race: True)
    state = game.new_game(game.read_options({"turn_limit": "none"}), given="empty board")
    assert analysis.odds(game, state).wins["red"] == Fraction(1, 3)


def test_exact_odds_notice_a_question_that_depends_on_the_turn():
    """The first flip is red's in turn 3, and the second and last is yellow's in turn 4."""
    game = roulette(lambda race: race.turn >= 3)
    state = game.new_game(game.read_options({"turn_limit": "4"}), given="empty board")
    wins = analysis.odds(game, state, until="tied").wins
    assert (wins["red"], wins["yellow"]) == (Fraction(1, 4), Fraction(1, 2))


def roulette(is_due):
    def on_turn_end(race, team):
        return [*map(house.Wreck, race.racing(team))] * (is_due(race) and race.flip_chip(team))

    return bi.variant("roulette", rule(on_turn_end=on_turn_end, distance=lambda *_: 0))


def test_an_effect_between_two_questions_is_reported_once():
    def on_stop(race, piece):
        yield house.Mark(piece, race.roll_die(piece.team))

    game = bi.variant("tally", rule(on_stop=on_stop))
    events = "rolled 1,1,1", "rolled 4", "rolled 5", "rolled 6"
    record = Record(game, game.new_game(given="empty board")).append(*events)
    kinds = [[effect.kind for effect in step.effects] for step in record.replay()]
    assert kinds == [
        ["moved"],
        ["marked", "moved"],
        ["marked", "moved"],
        ["marked", "turn-started"],
    ]
