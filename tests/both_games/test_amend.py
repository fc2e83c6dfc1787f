"""The host says what the table shows, and play goes on. Each game's `amend.scenario` has more."""

from contextlib import suppress

import attrs
import pig
import pytest
from games import STRATEGIES, each_game
from house_kit import Mud, Tailwind, start
from hypothesis import given
from hypothesis import strategies as st
from race_states import AT_TREE, ON_ROADKILL, RACING, TIED, TROLL, WON
from scripts import played

from tabletop_rules import NotationError, SetupError, WrongTypeError
from tabletop_rules import black_ice as bi
from tabletop_rules import freeze_tag as ft
from tabletop_rules.black_ice import strategies


def test_the_players_the_roller_and_the_race_stay():
    state = bi.new_game(players={"red": ["Ann", "Bo", "Cy"]}, given="race 2")
    state = bi.amend(bi.apply(state, "rolled 1,1,1", "rolled 1,1,1"), ["red small at a6"])
    assert (bi.prompt(state).player, state.turn, state.race) == ("Bo", 3, 2)
    assert bi.prompt(bi.amend(state, "red turns 3")).player == "Cy"
    tag = ft.new_game(players={"nickel": "Bo"})
    assert ft.amend(tag, "penny 1 frozen").players == tag.players


def test_a_variants_marks_and_holds_stay():
    given = "red small at a3; red small caught by mud; red small has 3 tailwind"
    state = bi.amend(start(Mud(), Tailwind(), given=given), "red small has a tailwind, toll at b9")
    assert bi.holds(state, "red small has 3 tailwind, red small is on the mud")


CHOOSING = bi.new_game(bi.Rules(finish_block="chosen"), given="red small at e42")
MEDIUMS_NO = bi.apply(bi.new_game(given="troll at a3, b3, red medium at b3"), "flipped no")


@pytest.mark.parametrize(
    ("game", "state", "facts", "why"),
    [
        (bi, ON_ROADKILL, "toll at a3", "A move is under way.* Yellow: roll one die"),
        (bi, bi.apply(CHOOSING, "rolled 1,1,1"), "toll at a3", "A move is under way"),
        (bi, WON, "toll at a3", "The game is over"),
        (bi, RACING, "red small at b0", "cannot both be at b0"),
        (bi, RACING, "toll at a0", "end block a0"),
        (bi, RACING, "toll at a3, nothing at a3", "conflicts with itself"),
        (bi, RACING, "red wins", "asked, but not given"),
        (bi, RACING, "red small on toll", "It needs a block"),
        (bi, RACING, "red small locked", "Only under finger_lock"),
        (bi, RACING, "red turns 2, yellow turns 9", "too few turns"),
        (bi, RACING, "red turns 999", "past its turn limit"),
        (bi, RACING, "awaiting placement", "The placing is over"),
        (bi, RACING, "red smal at a3", "Did you mean 'small'"),
        (bi, RACING, [3], "as text, not 3"),
        (bi, bi.amend(AT_TREE, "red medium stacked"), "red small at a9", "no tree until"),
        (bi, MEDIUMS_NO, "red small at a3", "flip for red small would come before"),
        (bi, bi.new_game(), "red small at a3", "only the tokens can be amended"),
        (
            bi,
            bi.apply(bi.new_game(), "placed toll at a3"),
            "nothing at a3",
            "One toll is neither left to place nor on the board. Only undo",
        ),
        (ft, ft.new_game(given="all pennies frozen"), "penny 1 free", "The game is over"),
        (ft, ft.new_game(ft.Rules(turn_limit=5)), "nickel turns 1", "The opening comes first"),
        (ft, ft.new_game(), "penny 4 frozen", "1, 2 or 3"),
    ],
)
def test_a_setup_error_says_why_not(game, state, facts, why):
    with pytest.raises(SetupError, match=why):
        game.GAME.amend(state, facts)


@each_game
def test_it_is_no_event_and_takes_only_its_games_states(game):
    with pytest.raises(NotationError):
        game.step(game.new_game(), "amend no winner")
    with pytest.raises(WrongTypeError):
        game.amend((bi if game is ft else ft).new_game(), ())


def test_in_a_script_it_starts_a_new_record():
    record = played("given toll at a3|rolled 3,1,1|Amend nothing at a3.|rolled 1,1,1").record
    assert (record.start.tokens, record.start.turn, len(record)) == ({}, 2, 1)


@pytest.mark.parametrize(
    ("lines", "game", "message"),
    [
        ("given race 1|amend red small at b0", bi.GAME, "cannot both be at b0"),
        ("x|amend red smal home", bi.GAME, "Line 3: Cannot read 'red smal home'"),
        ("amnd toll at a3", bi.GAME, "Did you mean 'amend'?"),
        ("amend total 4", pig.GAME, "There is no amend in pig."),
    ],
)
def test_in_a_script_a_bad_one_is_an_error(lines, game, message):
    result = played(lines, game)
    assert (result.status, message in result.message) == ("error", True)


def test_a_game_of_your_own_can_have_one():
    game = attrs.evolve(pig.GAME, amend=lambda state, facts: state._replace(total=int(facts)))
    assert played("amend 14|rolled 2", game).record.state.total == 16


def may_amend(game, state):
    return getattr(game.prompt(state), "kind", "over") not in ("over", "lane roll", "choice")


@pytest.mark.parametrize("state", [TIED, bi.apply(bi.new_game(given=TROLL), "flipped no")])
def test_a_true_fact_changes_nothing_even_where_givens_cannot_go(state):
    assert bi.amend(state, "yellow large is clear") == state


@each_game
@given(data=st.data())
def test_no_facts_change_nothing(game, data):
    state = data.draw(STRATEGIES[game].states())
    assert not may_amend(game, state) or game.amend(state, ()) == state


@given(strategies.states(), st.data())
def test_one_piece_moves_and_all_else_is_as_it_was(state, data):
    piece = data.draw(st.sampled_from([*bi.Piece]))
    near = data.draw(st.sampled_from([*state.tokens, *(f"{lane}1" for lane in bi.LANES)]))
    place = data.draw(st.sampled_from(["home", "wrecked", f"at {near}", f"at {near}"]))
    with suppress(SetupError):
        after = bi.amend(state, f"{piece} {place}")
        assert bi.holds(after, f"{piece} {place}")
        assert bi.from_json(bi.to_json(after)) == after
        assert (after.tokens, after.race, after.players) == (
            state.tokens,
            state.race,
            state.players,
        )
        for name, was in state.pieces.items():
            now = after.piece(name)
            assert (
                name == piece or now == was or (was.condition, now.condition) == ("senior", "clear")
            )
