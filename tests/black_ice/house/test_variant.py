"""A variant is a whole game: options, facts, saves, pictures and the shared tools."""

import json
import pickle
from pathlib import Path

import attrs
import pytest
from house_kit import Deer, Gravel, Mud, OilSlick, Tailwind, rule, start
from house_rules import GAMES, OneUse, Portal, Shield
from hypothesis import Phase, find, settings
from schemas import validator
from svg import marked, words

from tabletop_rules import (
    FormatError,
    NotationError,
    Record,
    SetupError,
    TabletopError,
    freeze_tag,
    scenarios,
)
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house, strategies
from tabletop_rules.simulation import Simulation
from tabletop_rules.testing import check_laws

PORTALS, MINES = GAMES[:2]
MIXED = bi.variant("Mixed bag", Shield(), OneUse(), Tailwind(), OilSlick(), Deer(), Mud(), Gravel())


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES, MIXED], ids=lambda game: game.name)
def test_the_general_laws(game):
    check_laws(game, games=1)
    assert pickle.loads(pickle.dumps(game)) == game


def test_the_usual_stock_gains_the_new_tokens_and_any_other_is_as_given():
    assert PORTALS.new_game().stock_left("red") == {**bi.Rules().stock, "portal": 2}
    passing = PORTALS.new_game(bi.Rules(crash_on="passing")).rules
    assert passing == PORTALS.read_options({"crash_on": "passing"})
    assert PORTALS.new_game(bi.Rules(stock={"toll": 1})).rules.stock == {"toll": 1}
    assert PORTALS.read_options({"stock.portal": "9"}).stock == {"portal": 9}
    assert PORTALS.new_game(attrs.evolve(passing, stock={"portal": 9})).rules.stock == {"portal": 9}


def test_options_that_do_not_fit_the_house_rules():
    with pytest.raises(SetupError, match="'portal': that is a house rule with no table"):
        PORTALS.read_options({"distances.portal": "1 1 1 1 1 1"})
    with pytest.raises(SetupError, match="variant's read_options"):
        bi.Rules(stock={"portal": 1})
    with pytest.raises(SetupError, match="rules must be"):
        PORTALS.new_game({})


def test_games_do_not_take_each_others_states_or_rules():
    for game, other in [(PORTALS, bi.GAME), (bi.GAME, PORTALS), (PORTALS, MINES)]:
        for tool in (Record, Simulation, lambda game, state: game.step(state, "placed toll at a1")):
            with pytest.raises(SetupError, match=f"a state of {other.name}, not of {game.name}"):
                tool(game, other.new_game())
        for save in (other.to_json(other.new_game()), Record(other, other.new_game()).to_json()):
            with pytest.raises(FormatError, match=f"save of '{other.name}', not of {game.name}"):
                Record.from_json(game, save)
    with pytest.raises(FormatError, match="save of 'portals', not of black-ice"):
        bi.from_json(bi.to_json(PORTALS.new_game()))
    with pytest.raises(SetupError, match="a state of black-ice, not of portals"):
        PORTALS.step(bi.new_game(), "placed toll at a1")
    with pytest.raises(SetupError, match="rules of mines, not of portals"):
        PORTALS.new_game(MINES.read_options({}))


class Jump(house.Token):
    name, count = "jump", 1

    def __init__(self, rows):
        self.rows = rows

    def on_stop(self, race, piece):
        yield house.Advance(piece, self.rows)


def test_a_variant_made_again_with_another_number_is_another_game():
    near, again, far = (bi.variant("jumps", Jump(rows)) for rows in (1, 1, 2))
    assert (near == again, near == far, hash(Jump(1)) == hash(Jump(1))) == (True, False, True)
    [script] = scenarios.parse(
        "game: jumps\ngiven jump at a3\nrolled 3,1,1\nexpect red small at a5"
    )
    assert [scenarios.run(script, game).status for game in (near, far)] == ["failed", "passed"]
    with pytest.raises(SetupError, match="not of another variant of that name"):
        Record(far, near.new_game())


def test_a_token_can_begin_with_a_word_of_another():
    booth, trap = (
        rule(name, house.Token, on_stop=lambda race, piece: None)
        for name in ("toll booth", "speed-trap")
    )
    state = start(booth, trap, given="")
    events = ["placed toll booth at a1", "Places a Speed-Trap on A2", "placed toll at a3"]
    assert [*bi.apply(state, *events).tokens.values()] == ["toll booth", "speed-trap", "toll"]


GIVEN = [
    "red small at a3",
    "red small caught by the toll",
    "red small has a shield",
    "red small has 3 one-use",
]
MARKED = MIXED.new_game(given=[*GIVEN, "yellow large wrecked", "yellow large has shield"])


def test_facts_give_and_ask_what_the_rules_remember():
    assert MARKED.piece("red small").marks == {"one-use": 3, "shield": 1}
    assert bi.facts(MARKED)[1:5] == (
        "red small at a3", "red small caught by toll", "red small has 3 one-use", "red small has 1 shield",
    )  # fmt: skip
    assert MIXED.new_game(given=bi.facts(MARKED)) == MARKED != MIXED.new_game(given=GIVEN[:3])
    true = ["red small has one-use", "red large has no shield", "red large has 0 shield", *GIVEN]
    false = ["red small has 1 one-use", "red large has a shield", "red small caught by ice"]
    assert [bi.holds(MARKED, fact) for fact in true + false] == [True] * 7 + [False] * 3
    assert MIXED.explain_fact(MARKED, "red large has a shield") == "red large has no shield"


def test_a_mark_is_given_as_one_unless_it_has_a_count():
    state = MIXED.new_game(given=["red small has a shield", "red large has no shield"])
    assert [state.piece(f"red {size}").marks for size in ("small", "large")] == [{"shield": 1}, {}]


def test_a_misspelt_mark_is_an_error_and_the_standard_game_has_none():
    for count in ("a", "2"):
        with pytest.raises(NotationError, match=r"Did you mean 'shield'\?"):
            bi.holds(MARKED, f"not red small has {count} sheild")
    for fact in ("red small has a shield", "red small caught by toll"):
        with pytest.raises(NotationError):
            bi.holds(bi.new_game(), fact)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["red small caught by toll"], "cannot be caught by toll"),
        (["red small at a3", "red small caught by shield"], "No shield ever has a hold"),
        (["red small at a3", "red small caught by toll", "red small clear"], "cannot be caught"),
        (["red small has a shield", "red small has no shield"], "cannot both have shield"),
        (["red small has a shield", "awaiting placement"], "only beside tokens"),
    ],
)
def test_givens_that_conflict(given, cause):
    with pytest.raises(SetupError, match=cause):
        MIXED.new_game(given=given)


WAITING = MIXED.apply(MIXED.new_game(given=["roadkill at a3"]), "rolled 1,1,1")


@pytest.mark.parametrize(
    ("state", "old", "new", "cause"),
    [
        (MARKED, '"one-use": 3', '"two-use": 3', "'two-use' is unknown"),
        (MARKED, '"one-use": 3', '"one-use": 0', "a whole number from 1"),
        (MARKED, '"condition": "toll"', '"condition": "deer"', "'deer' does not fit"),
        (MIXED.new_game(), '"clear"', '"clear", "marks": {"shield": 1}', "no piece has a mark"),
        (WAITING, '"rows": 1, "cause": "die"', '"rows": 2, "cause": "die"', "No rule can have settled"),
        (WAITING, '"rows": 1, "cause": "die"', '"rows": -1, "cause": "tailwind"', "No rule can have settled"),
        (WAITING, '"rows": 1, "cause": "die"', '"rows": 1', "'cause' is missing"),
        (WAITING, '"a3"', '"a0"', "on RoadKill"),
    ],
    ids=range(8),
)  # fmt: skip
def test_an_impossible_save(state, old, new, cause):
    save = MIXED.to_json(state)
    with pytest.raises(FormatError, match=cause):
        MIXED.from_json(save.replace(old, new))


def test_no_save_has_a_house_rule_move_a_piece_that_a_toll_holds():
    state = MIXED.new_game(given=["roadkill at a3", "toll at b5", "red medium at b5"])
    save = MIXED.to_json(MIXED.apply(state, "rolled 1,1,1"))
    moved = save.replace('"rows": 0, "cause": "toll"', '"rows": 2, "cause": "tailwind"')
    with pytest.raises(FormatError, match="No rule can have settled"):
        MIXED.from_json(moved)


@pytest.mark.parametrize(("game", "dice"), [(MIXED, []), (bi.GAME, ["rolled 3,1,1"])])
def test_only_a_variant_can_be_saved_with_the_count_decided_and_only_in_a_move(game, dice):
    state = game.apply(game.new_game(given=["roadkill at a3"]), *dice)
    save = bi.to_dict(state)
    for size in ("small", "medium", "large"):
        save["pieces"][f"yellow {size}"] |= {"block": None, "condition": "wrecked"}
    with pytest.raises(FormatError, match="already decided"):
        game.from_json(json.dumps(save))


def test_the_standard_game_saves_no_marks_and_loads_none():
    save = bi.to_dict(bi.new_game(given="empty board"))
    assert [*save["pieces"]["red small"]] == ["block", "condition", "finger_locked"]
    save["pieces"]["red small"]["marks"] = {}
    with pytest.raises(FormatError, match="'marks' is unknown"):
        bi.from_json(json.dumps(save))


def test_the_pictures_name_the_variant_and_show_the_marks():
    svg = bi.render_svg(MARKED)
    for picture in (bi.render_text(MARKED), words(marked(svg, "role")["img"])):
        assert "Black Ice (Mixed bag), race 1" in picture
        assert "small a3 toll +3 one-use +shield" in picture
    assert "@ oil slick" in bi.render_text(start(OilSlick()))
    pieces = marked(svg, "data-piece")
    assert len(pieces["red small"]) == len(pieces["red large"]) + 1  # Its ring.


def test_the_strategies_play_a_variant():
    def jumps(record):
        return any(effect.rule == "portal" for effect in record.effects)

    unshrunk = settings(max_examples=500, phases=[Phase.generate])
    for rules in (None, bi.Rules(crash_on="passing")):
        record = find(strategies.records(rules, game=PORTALS), jumps, settings=unshrunk)
        [script] = scenarios.parse(scenarios.write(record))
        assert scenarios.run(script, PORTALS).record.events == record.events
    assert find(strategies.rules(game=PORTALS, stock={"portal": 3}), bool).stock == {"portal": 3}
    with pytest.raises(TabletopError, match="Black Ice or a variant"):
        strategies.states(game=freeze_tag.GAME)


def test_a_simulation_counts_the_house_rule():
    game = bi.variant("all portals", Portal())
    portals = [f"portal at {lane}{row}" for lane in "abcdef" for row in range(1, 43)]
    report = Simulation(game, game.new_game(given=portals), max_events=1).run(5)
    assert report.effects["finished"] == 5 * 3
    assert 5 * 3 * 4 <= report.rules["portal"] <= 5 * 3 * 5  # From rows 1 to 6, ten at a time.


@pytest.mark.parametrize(("name", "state"), [("marked", MARKED), ("waiting", WAITING)])
def test_a_stored_save_of_a_variant_loads(name, state):
    """These files never change, and must always load."""
    path = Path(__file__).parents[2] / "saves" / "v1" / "variants" / f"{name}.json"
    assert MIXED.from_json(path.read_bytes()) == state


@pytest.mark.parametrize(
    "others", [(Shield(),), (Shield(), OneUse(), Tailwind()), (OneUse(), Shield()), ()]
)
def test_a_save_is_refused_by_a_variant_of_the_same_name_with_other_rules(others):
    game, other = bi.variant("mine", Shield(), OneUse()), bi.variant("mine", *others)
    record = Record(
        game, game.new_game(game.read_options({"stock.toll": "1"}), given="empty board")
    )
    with pytest.raises(FormatError, match=r"\$.start.house_rules: .* 'shield' and 'one-use', but"):
        Record.from_json(other, record.to_json())
    save = json.loads(record.to_json())
    validator(bi, "save").validate(save)
    assert save["start"].pop("house_rules") == ["shield", "one-use"]
    assert Record.from_json(game, json.dumps(save)) == record


def test_the_standard_game_lists_no_house_rules():
    save = bi.to_dict(bi.new_game())
    with pytest.raises(FormatError, match="'house_rules' is unknown"):
        bi.from_json(json.dumps(save | {"house_rules": ["shield"]}))
