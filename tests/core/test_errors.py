"""What both games do with bad input."""

import pickle
from copy import deepcopy
from random import Random

import attrs
import pytest

import tabletop_rules
from tabletop_rules import (
    FormatError,
    IllegalEventError,
    NotationError,
    Refusal,
    SetupError,
    TabletopError,
    black_ice,
    freeze_tag,
)

each_game = pytest.mark.parametrize(
    ("game", "other"), [(freeze_tag, black_ice), (black_ice, freeze_tag)], ids=["tag", "ice"]
)


@each_game
def test_every_function_refuses_what_is_not_its_state(game, other):
    calls = dict.fromkeys(["apply", "prompt", "legal_events", "chances", "outcome", "facts"], ())
    calls |= dict.fromkeys(["to_json", "render_text", "render_svg"], ())
    calls |= {
        "step": ["passed"],
        "why_not": ["passed"],
        "side_of": ["passed"],
        "is_chance": ["passed"],
        "holds": ["no winner"],
    }
    calls["random_event"] = [Random()]
    for wrong in (None, "state", other.new_game()):
        for name, arguments in calls.items():
            with pytest.raises(TabletopError, match=r"Expected a .* state"):
                getattr(game, name)(wrong, *arguments)
        with pytest.raises(TabletopError, match=r"Expected a .* state"):
            game.parse_event("passed", wrong)


@each_game
def test_wrong_types_are_named(game, other):
    state = game.new_game()
    for wrong in (None, 3, b"passed", ["passed"], other.Pass(), game.Pass):
        for function in (
            game.step,
            game.why_not,
            game.side_of,
            game.is_chance,
            game.holds,
            game.random_event,
        ):
            with pytest.raises(TabletopError, match=r"^Expected (a|text)") as error:
                function(state, wrong)
            assert f": {repr(wrong)[:20]}" in str(error.value)
            assert isinstance(error.value, TypeError)
    with pytest.raises(SetupError, match="rules must be"):
        game.new_game(other.Rules())
    with pytest.raises(TabletopError, match="mapping of text to text"):
        game.GAME.read_options({"turn_limit": 3})


@each_game
def test_text_past_the_limit_is_refused(game, other):
    state = game.new_game()
    assert game.parse_event("passed".ljust(10_000), state) == game.Pass()
    with pytest.raises(NotationError, match="limit is 10,000"):
        game.step(state, "passed".ljust(10_001))


@each_game
def test_errors_quote_only_a_short_printable_piece(game, other):
    with pytest.raises(NotationError) as error:
        game.step(game.new_game(), "\x1b[2J" + "x" * 9000)
    assert len(str(error.value)) < 250
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (freeze_tag, "missed"),
        (freeze_tag, "penny hit another penny"),
        (freeze_tag, "nickel fell off the cliff"),
        (black_ice, "toll at c17"),
        (black_ice, "rolled nine five one"),
    ],
)
def test_no_suggestion_is_better_than_a_misleading_one(game, text):
    with pytest.raises(NotationError, match=r"but found '\w+'\.$") as error:
        game.step(game.new_game(), text)
    assert error.value.suggestion is None


@pytest.mark.parametrize(
    ("game", "before", "rest", "suggestion"),
    [
        (black_ice, "", "rolld 3,5,1", "rolled"),
        (black_ice, "red placed ", "tol at a3", "toll"),
        (black_ice, "   red  placed ", "tol at a3!", "toll"),
        (black_ice, "12. placed ", "tol at a3.", "toll"),
        (black_ice, "1. ", "1", None),
        (black_ice, "\uff52olled 3\u3001", "x", None),
        (black_ice, "placed toll", "", None),
        (black_ice, "- placed toll", "!", None),
        (freeze_tag, "penny 1 hit ", "nickle", "nickel"),
    ],
)
def test_a_column_counts_in_the_text_as_it_was_typed(game, before, rest, suggestion):
    with pytest.raises(NotationError) as error:
        game.step(game.new_game(), before + rest)
    assert (error.value.column, error.value.suggestion) == (len(before) + 1, suggestion)


@pytest.mark.parametrize("typed", ["\ufb02ipped yse", "\u200bflip\u200bped yse"])
def test_a_column_counts_in_the_line_that_the_message_quotes(typed):
    with pytest.raises(NotationError, match=r"'flipped yse'.* at column 9") as error:
        black_ice.step(black_ice.new_game(), typed)
    assert error.value.column == 9


def test_an_error_about_the_whole_text_has_no_column():
    with pytest.raises(NotationError, match="unclear") as error:
        freeze_tag.step(freeze_tag.new_game(), "penny hit penny 2, penny 3")
    assert (error.value.column, error.value.suggestion) == (None, None)


def test_a_switch_given_as_text_is_told_to_be_a_bool():
    with pytest.raises(SetupError, match="must be a bool, not 'true'"):
        freeze_tag.Rules(limited_borders="true")


@each_game
def test_there_is_no_unchecked_way_to_a_state(game, other):
    state = game.new_game()
    with pytest.raises(TabletopError, match="new_game"):
        game.State()
    with pytest.raises(TabletopError, match="new_game"):
        attrs.evolve(state)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        state.rules = other.Rules()


@each_game
def test_a_deep_copy_of_a_state_is_free(game, other):
    state = game.new_game()
    assert deepcopy(state) is state


@pytest.mark.parametrize(
    "error",
    [
        NotationError("a", column=3, suggestion="b"),
        FormatError("a"),
        SetupError("a", "b"),
        IllegalEventError(Refusal("code", "FT1", "a")),
    ],
)
def test_errors_survive_pickling(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
    assert isinstance(copy, TabletopError)
    assert isinstance(copy, ValueError)


@pytest.mark.parametrize("package", [tabletop_rules, black_ice, freeze_tag])
def test_every_exported_name_exists(package):
    assert all(hasattr(package, name) and name in dir(package) for name in package.__all__)
    assert not hasattr(package, "no_such_name")
