"""A host can word everything in its own language: a sentence quotes no value that its data lacks."""

import json
import pickle
import re
from random import Random

import attrs
import house_rules
import pytest
from games import STRATEGIES, each_game, states_of
from house_kit import Gravel, Mud, Tailwind
from hypothesis import given
from hypothesis import strategies as st
from race_states import AT_TREE, EACH_PHASE, ON_ROADKILL, RACING, TIED, WON
from schemas import definitions, validator

from tabletop_rules import IllegalEventError, Refusal
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft

VARIANTS = [*house_rules.GAMES, bi.variant("kit", Gravel(), Mud(), Tailwind())]
NAMES = {"red": ["Ann", "Bo"], "yellow": "Cy"}
SIDES_AND_SIZES = [*bi.GAME.sides, *ft.GAME.sides, "small", "medium", "large", "Ann", "Bo", "Cy"]
TOKENS_AND_RULES = {name for game in VARIANTS for name in (*game.tokens, *game.rulebook)}
# Any number or block; a name that a game or a host gave; lanes; and what a user sent, in quotes.
VALUE = re.compile(
    rf"\d|\b(?:{'|'.join([*SIDES_AND_SIZES, *TOKENS_AND_RULES])})\b|\b[b-f]\b|(?<!\w)'(?!s\b)\w",
    re.I,
)
# These words are the same in every sentence that has them.
FIXED = re.compile(
    "collides with the nickel|The nickel has run out|and pennies|'play again'|lane after RoadKill"
)


def values_in(data):
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in ("text", "message")]
    return [each for item in data for each in values_in(item)] if isinstance(data, list) else [data]


def unexplained(data):
    """The values that the sentence still has, once those of its data have been struck out."""
    values = {str(value) for value in values_in(data)}
    values |= {word for value in values if value in tuple(bi.Piece) for word in value.split()}
    values |= {f"{value[1:]} backward" for value in values if value.startswith("-")}
    values |= {value.removesuffix("-off") for value in values}  # The reason `nickel-off`.
    sentence = FIXED.sub("", data["text"])
    for value in sorted(filter(None, values), key=len, reverse=True):
        sentence = re.sub(rf"(?i)(?<!\w){re.escape(value)}(?!\w)", "", sentence)
    return VALUE.findall(sentence)


def check(game, *things):
    for thing in filter(None, things):
        assert unexplained(game.to_dict(thing)) == [], str(thing)


@each_game
@given(data=st.data())
def test_prompts_effects_and_outcomes(game, data):
    record = data.draw(STRATEGIES[game].records())
    check(game, *{effect for step in record.replay() for effect in step.effects})
    check(game, *set(map(game.prompt, states_of(record))), game.outcome(record.state))


def test_every_kind_of_prompt_and_effect_with_names_and_house_rules():
    rng, sentences = Random(0), {}
    options = {"track_length": "16", "finger_lock": "true", "tree_chip": "once"}
    for game in VARIANTS * 12:
        state = game.new_game(game.read_options(options | {"turn_limit": "30"}), players=NAMES)
        while prompt := game.prompt(state):
            state, _, effects = game.step(state, game.random_event(state, rng))
            sentences |= {str(each): each for each in (prompt, *effects)}
    sentences[""] = bi.TokenAdded("mine", bi.Block("c7"), "mine")
    sentences["stop"] = bi.Stopped(bi.Piece.RED_SMALL, "roadkill", bi.Block("c7"))
    check(bi, *sentences.values())
    kinds = {*VARIANTS[0].effect_kinds, *VARIANTS[0].prompt_kinds}
    assert {each.kind for each in sentences.values()} == kinds


def test_a_chip_prompt_says_which_side_is_the_good_one():
    prompts = (bi.prompt(EACH_PHASE[phase]) for phase in ("troll-flip", "tree-flip"))
    assert [bi.to_dict(prompt)["needs_yes"] for prompt in prompts] == [True, False]


PLACING = bi.new_game(bi.Rules(stock={"ice": 1, "toll": 1}, track_length=9), players=NAMES)
SECOND_RACE = bi.apply(TIED, "play again")
CHOOSING = bi.new_game(bi.Rules(finish_block="chosen"), given="red small at e42")
CHOOSING = bi.apply(CHOOSING, "rolled 1,1,1")
OPENING = ft.apply(ft.new_game(players={"pennies": "Ann"}), "penny 1 missed", "penny 2 hit nickel")
TAG_OVER = ft.new_game(ft.Rules(pennies=1), given="penny 1 frozen")
FACES, ENDS = [1, 2, 3, 4, 5, 6], {"first": "a0", "last": "f10"}
REFUSALS = [
    (bi, WON, "passed", "game-over", {}),
    *((bi, state, "play again", "not-awaited", {}) for state in list(EACH_PHASE.values())[:6]),
    (bi, TIED, "passed", "not-awaited", {}),
    (bi, RACING, "yellow passed", "wrong-turn", {"team": "yellow"}),
    (bi, RACING, bi.Pass("blue"), "no-such-team", {"given": "blue"}),
    (bi, RACING, "passed", "cannot-pass", {}),
    (bi, ON_ROADKILL, "rolled 3,5", "wrong-count", {"given": 2, "wanted": 1}),
    (bi, RACING, bi.Roll({7, 8, 9}), "not-a-list", {"given": repr({7, 8, 9}), "wanted": 3}),
    (bi, EACH_PHASE["troll-flip"], "rolled small 3", "not-awaited", {}),
    (bi, bi.new_game(given="red small home"), "rolled 3", "wrong-count", {"given": 1, "wanted": 3}),
    (bi, RACING, "rolled small 3, large 1", "die-missing", {"piece": "red medium"}),
    (bi, RACING, "rolled large 3, large 1", "die-repeated", {"piece": "red large"}),
    (bi, RACING, "rolled 3,5,7", "no-such-face", {"given": 7, "faces": FACES}),
    (bi, RACING, bi.Roll((3, 5, 8.0)), "no-such-face", {"given": "8.0", "faces": FACES}),
    (bi, RACING, bi.Roll((3, 5, 2**53)), "no-such-face", {"given": str(2**53), "faces": FACES}),
    (bi, AT_TREE, bi.Flip(None), "not-a-flip", {"given": None}),
    (bi, CHOOSING, "chose d43", "not-an-option", {"given": "d43"}),
    (bi, CHOOSING, "chose left", "no-such-option", {"given": "left"}),
    (bi, PLACING, "placed ice at g7", "no-such-block", {"given": "g7", **ENDS}),
    (bi, PLACING, bi.Place("ice", "z" * 99), "no-such-block", {"given": "z" * 37 + "...", **ENDS}),
    (bi, PLACING, "placed ice at b10", "end-block", {"block": "b10", "first_row": 1, "last_row": 9}),
    (bi, SECOND_RACE, "yellow placed ice at a7", "own-lanes-only", {"team": "yellow", "lanes": ["d", "e", "f"]}),
    (bi, bi.apply(PLACING, "placed ice at a7"), "placed toll at a7", "block-taken", {"block": "a7", "token": "ice"}),
    (bi, PLACING, "placed ducks at a7", "out-of-stock", {"team": "red", "given": "ducks", "tokens": ["toll", "ice"]}),
    (bi, PLACING, bi.Place("oil", "a7"), "no-such-token", {"team": "red", "given": "oil", "tokens": ["toll", "ice"]}),
    (ft, TAG_OVER, "passed", "game-over", {}),
    (ft, OPENING, "nickel missed", "wrong-turn", {}),
    (ft, OPENING, "penny 7 missed", "no-such-coin", {"given": 7, "coins": [1, 2, 3, "nickel"]}),
    (ft, OPENING, "frozen penny missed", "no-penny-fits", {"given": "frozen penny"}),
    (ft, OPENING, "passed", "cannot-pass", {}),
    (ft, OPENING, "penny 2 missed", "penny-frozen", {"coin": 2}),
    (ft, OPENING, "penny 1 missed", "already-flicked", {"coin": 1}),
    (ft, OPENING, "penny 3 went off, penny 3 hit nickel", "gone-off", {"coin": 3}),
    (ft, OPENING, "penny 3 hit penny 3", "hit-itself", {"coin": 3}),
    (ft, OPENING, None, "not-over", {}),
]  # fmt: skip


def refusal_of(game, state, event):
    with pytest.raises(IllegalEventError) as error:
        game.step(state, event) if event else game.rematch(state)
    return error.value.refusal


@pytest.mark.parametrize(
    ("game", "state", "event", "reason", "values"), REFUSALS, ids=[case[3] for case in REFUSALS]
)
def test_refusals(game, state, event, reason, values):
    refusal = refusal_of(game, state, event)
    check(game, refusal)
    data = json.loads(json.dumps(game.to_dict(refusal)))
    validator(game, "refusal").validate(data)
    details = data["details"]
    for key, quoted in (("prompt", game.prompt(state)), ("outcome", game.outcome(state))):
        is_quoted = quoted and str(quoted) in refusal.message
        assert details.pop(key, None) == (game.to_dict(quoted) if is_quoted else None)
    assert not any(game.why_not(state, example) for example in details.pop("examples", []))
    assert details == {"reason": reason, **values}
    assert pickle.loads(pickle.dumps(refusal)).details == refusal.details


@each_game
def test_the_cases_above_have_every_code_and_every_reason(game):
    refusals = [refusal_of(*case[:3]) for case in REFUSALS if case[0] is game]
    reasons = definitions(game)["refusal"]["properties"]["details"]["properties"]["reason"]["enum"]
    assert {refusal.details["reason"] for refusal in refusals} == set(reasons)
    assert {refusal.code for refusal in refusals} == set(game.GAME.refusal_codes)


@each_game
def test_the_schema_says_each_reasons_code_and_details(game):
    keys = definitions(game)["refusal"]["properties"]["details"]["properties"]
    about = {name: row["description"] for row in keys["reason"]["anyOf"] for name in row["enum"]}
    for refusal in (refusal_of(*case[:3]) for case in REFUSALS if case[0] is game):
        reason = refusal.details["reason"]
        code, _, has = about[reason].partition("Has ")
        assert refusal.code in (code or reason)
        assert keys.keys() & has.replace(",", "").split() == refusal.details.keys() - {"reason"}


@pytest.mark.parametrize(
    ("thing", "key"),
    [
        (bi.step(RACING, "rolled 3,5,1").effects[0], "to"),
        (bi.step(RACING, "rolled 3,5,1").effects[0], "piece"),
        (bi.prompt(PLACING), "player"),
        (bi.prompt(SECOND_RACE), "lanes"),
        (bi.prompt(EACH_PHASE["tree-roll"]), "stacks_on"),
        (bi.why_not(PLACING, bi.Place("oil", "a7")), "details"),
    ],
)
def test_the_check_notices_a_value_that_is_missing(thing, key):
    assert unexplained(bi.to_dict(thing) | {key: None})


def test_any_games_refusal_has_a_reason_and_details_count_toward_equality():
    bare, detailed = Refusal("late", "P1", "No."), Refusal("late", "P1", "No.", details={"by": 3})
    assert (bare.details, detailed.details) == ({"reason": "late"}, {"reason": "late", "by": 3})
    assert len({bare, detailed, Refusal("late", "P1", "No.", details={"by": [3]})}) == 3
    detailed.details["by"] = 4
    assert attrs.evolve(detailed, message="Nein.").details["by"] == 3


def test_a_host_can_send_attrs_asdict_as_json():
    for thing in (bi.why_not(RACING, "passed"), *bi.step(TIED, "play again").effects):
        assert json.loads(json.dumps(attrs.asdict(thing))).keys() & {"message", "race"}
