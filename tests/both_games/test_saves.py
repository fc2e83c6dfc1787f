"""Saves that are damaged, oddly encoded or impossible; and the schemas."""

import json
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from games import STRATEGIES, each_game
from hypothesis import given
from hypothesis import strategies as st
from schemas import validator

from tabletop_rules import FormatError, Record, TabletopError, black_ice, catalog, freeze_tag

SAVES = Path(__file__).parents[1] / "saves" / "v1"
STATES = sorted(path.stem for path in SAVES.glob("*.json") if ".record" not in path.name)
JUNK = [None, True, -1, 0, 2, 7, 1.0, 10**20, "", "red", "a3", "home", [], [1], {}, {"a": 1}]
GONE = object()


def load(name):
    game = freeze_tag if name.startswith("freeze-tag") else black_ice
    return game, json.loads((SAVES / f"{name}.json").read_bytes())


def changed(save, path, value):
    *parents, last = path
    node = save = deepcopy(save)
    for key in parents:
        node = node[key]
    if value is GONE:
        del node[last]
    else:
        node[last] = value
    return save


def paths(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield (key,)
            yield from ((key, *rest) for rest in paths(node[key]))


@pytest.mark.slow
@pytest.mark.parametrize("name", STATES)
def test_any_one_change_is_refused_or_gives_a_sound_game(name):
    game, save = load(name)
    for path in paths(save):
        if len(path) > 2 and path[0] == "rules" and name != "black-ice-every-option":
            continue  # The same tables stand in every save.
        for value in [GONE, *JUNK]:
            try:
                state = game.from_json(json.dumps(changed(save, path, value)))
            except FormatError as error:
                assert str(error).startswith("$")  # noqa: PT017
                continue
            rng = Random(0)
            for _ in range(4):
                assert game.from_json(game.to_json(state)) == state
                if game.prompt(state):
                    state = game.apply(state, game.random_event(state, rng))


@pytest.mark.parametrize("name", STATES)
def test_an_unknown_key_is_refused_anywhere(name):
    game, save = load(name)
    for path in [
        ("x",),
        *((*path[:-1], "x1") for path in paths(save) if isinstance(path[-1], str)),
    ]:
        with pytest.raises(FormatError, match=r"x|Expected"):
            game.from_json(json.dumps(changed(save, path, 1)))


def at(block, condition="clear", locked=False):
    return {"block": block, "condition": condition, "finger_locked": locked}


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("freeze-tag-turn", {"format": 2}, r"\$.format: Format 2 is newer"),
        ("freeze-tag-turn", {"game": "black-ice"}, r"\$.game: This is a save of 'black-ice'"),
        ("freeze-tag-turn", {"rules/dimes": 2}, r"\$.rules: .*'dimes' is unknown.*upgrade"),
        ("freeze-tag-turn", {"frozen": GONE}, "'frozen' is missing"),
        ("freeze-tag-turn", {"frozen": [1, 1]}, "listed twice"),
        ("freeze-tag-turn", {"frozen": [1, 2, 3]}, r"\$.phase: The nickel has won"),
        ("freeze-tag-turn", {"players/nickel": ["A", "B"]}, r"\$.players: .*one name"),
        ("freeze-tag-all-frozen", {"frozen": [1, 2]}, "The nickel has won"),
        ("freeze-tag-all-frozen", {"phase/winner": "pennies"}, r"\$.phase.winner"),
        ("freeze-tag-nickel-off", {"rules/limited_borders": False}, "only with limited_borders"),
        ("freeze-tag-opening", {"phase/unflicked": [2]}, "free, unflicked"),
        ("black-ice-roll", {"rules/senior_gap": 0}, r"\$.rules: senior_gap"),
        ("black-ice-roll", {"race": 10**400}, r"\$.race: .*over 15 digits"),
        ("black-ice-roll", {"tokens/a0": "toll"}, r"\$.tokens: No token can be on the end block"),
        ("black-ice-roll", {"tokens/a99": "toll"}, r"\$.tokens.a99: Expected a block"),
        ("black-ice-roll", {"pieces/red large": at("d3")}, r"\$.pieces: .*cannot both be at d3"),
        ("black-ice-roll", {"pieces/red large": at("d0")}, "end block of the other team"),
        ("black-ice-roll", {"pieces/red large": at("c9", "ice")}, "'ice' does not fit"),
        ("black-ice-roll", {"pieces/red large": at("c43")}, "'clear' does not fit"),
        ("black-ice-roll", {"pieces/red large": at(None)}, "'clear' does not fit"),
        ("black-ice-roll", {"pieces/red large": at("a3", "finger 4")}, "does not fit"),
        ("black-ice-roll", {"pieces/red large": at("c43", "home", True)}, "be locked"),
        ("black-ice-roll", {"rules/finger_lock": False}, "be locked"),
        ("black-ice-roll", {"trees/red": "medium"}, r"\$.trees: There is no tree until"),
        ("black-ice-roll", {"rules/turn_limit": 1}, r"\$.turns: .*past its turn limit"),
        ("black-ice-roll", {"turns/yellow": 3}, "red has had too few turns"),
        ("black-ice-roll", {"turns/red": 2}, "does not make it yellow's"),
        ("black-ice-roll", {"turns": {"red": 0, "yellow": 0}}, "does not make it yellow's"),
        ("black-ice-roll", {"phase/kind": "tree-flip"}, "needs the whole team home"),
        ("black-ice-roll", {"phase": {"kind": "tie"}}, "does not give this result"),
        (
            "black-ice-roll",
            {"tokens/f42": "senior", "pieces/yellow small": at("f42", "senior"),
             "pieces/yellow medium": at("e9"), "pieces/yellow large": at("d9")},
            "senior would have let go",
        ),
        ("black-ice-second-troll", {"phase/piece": "red large"}, "No troll holds red large"),
        ("black-ice-lane-roll", {"phase/used": ["a3"]}, "with that block used"),
        ("black-ice-lane-roll", {"tokens/b3": "finger 1"}, "on RoadKill"),
        ("black-ice-lane-roll", {"phase/used": ["b3", "b3"]}, "listed twice"),
        ("black-ice-lane-roll", {"phase/used": ["b3", "c3"]}, "must be fingers or RoadKill"),
        ("black-ice-lane-roll", {"tokens/a4": "roadkill", "phase/used": ["b3", "a4"]}, "piece's row"),
        ("black-ice-lane-roll", {"rules/chain_tokens": False}, "only one token acts"),
        ("black-ice-lane-roll", {"phase/moves": [{"piece": "red small", "die": 1}]}, "named once"),
        ("black-ice-lane-roll", {"phase/moves": [{"piece": "yellow small", "die": 1}]}, "team's own"),
        ("black-ice-lane-roll", {"pieces/red medium": at("f9")}, "not in dice order"),
        ("black-ice-lane-roll", {"rules/dice_order": "piece", "phase/moves": []}, "not in dice order"),
        ("black-ice-tree-flip", {"trees/red": "allowed"}, "only under tree_chip=once"),
        ("black-ice-tree-flip", {"rules/small_piece": "free"}, "goes on with the medium"),
        ("black-ice-tree-flip", {"trees/red": "complete"}, "already decided"),
        ("black-ice-tree-flip", {"rules/tree_chip": "once"}, "rolls if it has had its 'no'"),
        ("black-ice-tree-flip", {"phase/kind": "roll"}, "No piece of red is racing"),
        ("black-ice-won-by-tree", {"phase/winner": "yellow"}, "does not give this result"),
        ("black-ice-won-by-count", {"trees/red": "complete"}, "only one, and no wreck"),
        ("black-ice-won-at-limit", {"rules/turn_limit": 2}, "does not give this result"),
        ("black-ice-placing", {"turns/red": 1}, "no turn has begun"),
        ("black-ice-placing", {"pieces/red small": at("a1")}, "on their start blocks"),
        ("black-ice-placing", {"tokens": {}}, "neither left to place nor on the board"),
        ("black-ice-placing", {"phase/left": {"red": {}, "yellow": {}}}, "No token is left"),
        ("black-ice-placing", {"phase/left/red/toll": 6}, r"\$.phase.left.red.toll: .* 0 to 5"),
        ("black-ice-every-option", {"rules/first_team": "red"}, "place by turns"),
        (
            "black-ice-every-option",
            {"tokens": {f"{lane}{row}": "oil" for lane in "abc" for row in range(1, 21)}},
            "no room",
        ),
    ],
)  # fmt: skip
def test_an_impossible_save_names_the_place_and_the_cause(name, changes, message):
    game, save = load(name)
    for path, value in changes.items():
        save = changed(save, path.split("/"), value)
    with pytest.raises(FormatError, match=message):
        game.from_json(json.dumps(save))


def test_a_missing_option_takes_its_default():
    game, save = load("freeze-tag-turn")
    assert (
        game.from_json(json.dumps(changed(save, ["rules", "rescuer"], GONE))).rules == game.Rules()
    )


@each_game
@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "Line 1, column 1"),
        ('{"format": 1,\n "game"}', "Line 2, column 8"),
        ("[]", "Expected an object"),
        ('{"name": "my-project"}', "This is not a save"),
        ("[" * 1_000_000, "nested too deeply|not JSON"),
        ('{"format": 1, "format": 1}', "The key 'format' stands twice"),
        ('{"a": [[1], {}, {"b c": {"e": 1, "d": 1, "d": 1}}]}', "The key 'd' stands twice"),
        (b"\xff\xfe{", "Save the file as UTF-8"),
        ('{"format": NaN}', r"\$.format"),
        ('{"format": ' + "9" * 1_000_000 + "}", "over 15 digits"),
        (b"\x81\x8d", "Save the file as UTF-8"),
    ],
    ids=range(11),
)
def test_what_is_no_save_at_all(game, data, message):
    with pytest.raises(FormatError, match=message):
        game.from_json(data)


def test_input_past_the_limit_is_refused():
    with pytest.raises(FormatError, match="64 MB"):
        black_ice.from_json(bytes(64_000_001))
    with pytest.raises(TabletopError, match="text or bytes"):
        black_ice.from_json({"format": 1})


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"],
)
def test_a_save_in_any_unicode_encoding(encoding):
    game, save = load("black-ice-roll")
    text = json.dumps(save, ensure_ascii=False, indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert game.from_json(text.encode(encoding)) == game.from_json(json.dumps(save))


@each_game
@given(data=st.data())
def test_generated_games_fit_the_schemas(game, data):
    record = data.draw(STRATEGIES[game].records(max_events=12))
    state = record.state
    validator(game, "save").validate(json.loads(record.to_json()))
    parts = [("save", state), ("prompt", game.prompt(state)), ("outcome", game.outcome(state))]
    parts.append(("refusal", game.why_not(state, game.Pass(game.GAME.sides[0]))))
    for step in record.replay():
        parts += [("event", step.event), *(("effect", effect) for effect in step.effects)]
    for part, value in dict.fromkeys(parts):
        if value is not None:
            validator(game, part).validate(game.to_dict(value))


@pytest.mark.parametrize("name", STATES)
def test_the_schemas_take_the_stored_saves_and_no_stray_key(name):
    game, save = load(name)
    assert validator(game, "save").is_valid(save)
    assert not validator(game, "save").is_valid(changed(save, ["phase", "stray"], 1))


def test_to_dict():
    step = black_ice.step(black_ice.new_game(given="empty board"), "red rolled 3,5,1")
    assert black_ice.to_dict(step.event) == {
        "kind": "roll", "dice": [3, 5, 1], "team": "red", "text": "red rolled 3,5,1",
    }  # fmt: skip
    assert black_ice.to_dict(step.effects[0]) == {
        "kind": "moved", "rule": "BI4", "piece": "red small", "from": "a0", "to": "a3", "cause": "die",
        "stops_on": None, "text": "Red small drives from a0 to a3.",
    }  # fmt: skip
    with pytest.raises(TabletopError, match="this game's"):
        freeze_tag.to_dict(step.event)


@pytest.mark.parametrize(
    "path",
    sorted([*SAVES.glob("black-ice*"), *SAVES.glob("freeze-tag*")]),
    ids=lambda path: path.stem,
)
def test_whole_floats_load_as_whole_numbers(path):
    catalogued = catalog.find("-".join(path.stem.split("-")[:2]))
    floats = json.dumps(json.loads(path.read_bytes(), parse_int=float))
    assert '"format": 1.0' in floats
    loaded, clean = (Record.from_json(catalogued, text) for text in (floats, path.read_bytes()))
    assert loaded.to_json() == clean.to_json()


@pytest.mark.parametrize("number", ["1.5", "1e300", "1e999", "NaN"])
def test_no_other_float_is_a_count(number):
    with pytest.raises(FormatError, match=r"\$.race: Expected a whole number"):
        black_ice.from_json(
            black_ice.to_json(black_ice.new_game()).replace('"race": 1', f'"race": {number}')
        )


def test_a_count_can_pass_the_most_that_can_be_given():
    wrecks = [f"{piece} wrecked" for piece in black_ice.Piece]
    tied = black_ice.new_game(given=[*wrecks, "race 999999999999999"])
    assert (
        black_ice.from_json(black_ice.to_json(black_ice.apply(tied, "play again"))).race == 10**15
    )
    save = black_ice.to_dict(
        black_ice.new_game(black_ice.Rules(turn_limit=None), given="empty board")
    )
    late = black_ice.from_json(
        json.dumps(save | {"turns": dict.fromkeys(black_ice.Team, 10**15 - 1)})
    )
    late = black_ice.apply(late, "rolled 1,1,1", "rolled 1,1,1")
    assert black_ice.from_json(black_ice.to_json(late)) == late


def test_a_count_that_could_not_be_loaded_is_not_saved():
    tied = black_ice.new_game(given=[f"{piece} wrecked" for piece in black_ice.Piece])
    last = black_ice.from_json(json.dumps(black_ice.to_dict(tied) | {"race": 2 * (10**15 - 1)}))
    with pytest.raises(FormatError, match="cannot count past"):
        black_ice.to_json(black_ice.apply(last, "play again"))
