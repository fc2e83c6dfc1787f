"""The web example does what a click says, and shows it, in Chromium."""

import json

import pytest
from optional import need
from web_page import (
    PHONE,
    choose_file,
    click,
    each_screen,
    events,
    hold_requests,
    is_on_screen,
    log,
    other_games,
    placed,
    ready,
    resume,
    saved,
    send,
)

from tabletop_rules import Record, black_ice

need("black_ice_web", "web")

DUCK_WALL = "ducks at b3, b4, b5, b6, b7, b8"  # Red's medium piece can never pass it.


def names(page):
    return {str(team): list(each) for team, each in saved(page).state.players.items()}


def test_the_pick_stays_when_the_computer_has_none_of_it_and_when_it_runs_out(page):
    rules = black_ice.Rules(stock={"toll": 1, "troll": 2, "ducks": 3}, first_team="yellow")
    theirs = ["placed ducks at f1", "placed toll at a1", "placed ducks at f2", "placed troll at a2"]
    resume(page, *theirs, "placed ducks at f3", rules=rules, computer=True)
    page.select_option("#token", "ducks")
    for lane in "abc":
        tokens = saved(page).state.tokens
        click(page, next(f"#{lane}{row}" for row in range(10, 20) if f"{lane}{row}" not in tokens))
    assert placed(page, "red") == ["toll", "troll", "ducks", "ducks", "ducks"]
    assert page.inner_text("#token :checked") == "ducks (0 left)"
    assert page.inner_text("#hint") == "You have no ducks left. Pick another token."
    before = events(page)
    for control in "#a42", "#chance":
        click(page, control)
        assert ("ducks" in page.inner_text("#refusal"), events(page)) == (True, before)


def test_place_just_one_places_the_pick(page):
    for token in "finger 4", "senior", "senior":
        page.select_option("#token", token)
        click(page, "#chance")
    assert placed(page, "red") == ["finger 4", "senior", "senior"]


def test_the_board_stays_put_whichever_token_is_picked(page):
    tops = set()
    for option in page.locator("#token option").all():
        page.select_option("#token", option.get_attribute("value"))
        tops.add(page.locator("#board").bounding_box()["y"])
    assert len(tops) == 1


def test_the_main_button_says_send_and_plays_what_is_typed(page):
    resume(page, given="empty board")
    page.fill("#text", "6 6 6")
    assert page.inner_text("#chance") == "Send"
    page.dblclick("#chance")
    assert (events(ready(page)), page.inner_text("#chance")) == (["rolled 6,6,6"], "Roll")
    send(page, "7 7 7")  # It is refused, and handed back.
    assert page.inner_text("#chance") == "Send"
    page.fill("#text", "")
    assert page.inner_text("#chance") == "Roll"


def test_names_follow_who_plays_through_a_swap_and_a_resume(page):
    def start(computer, **typed):
        for team in "red", "yellow":
            page.set_checked(f'[name="computer"][value="{team}"]', team == computer)
        for team, name in typed.items():
            page.get_by_label(f"{team} player 1").fill(name)
        click(page, "#start")
        return names(page)

    page.click("#new")
    assert start("yellow", red="Ann") == {"red": ["Ann"], "yellow": ["Computer"]}
    page.click("#new")
    assert start("red") == {"red": ["Computer"], "yellow": ["Yellow"]}
    send(page, "ice at f42")
    game = saved(page)
    choose_file(page, game.to_json())
    click(page, "#start")
    assert "the computer plays red, and you play yellow" in page.inner_text("#in-force")
    assert saved(page) == game
    choose_file(page, game.to_json())
    assert start(None, yellow="Computer") == {"red": ["Red"], "yellow": ["Yellow"]}
    choose_file(page, game.to_json())
    assert start("yellow", red="Bo") == {"red": ["Bo"], "yellow": ["Computer"]}
    assert saved(page).events[:3] == game.events


@pytest.mark.parametrize(("button", "is_planned"), [("#plan", True), ("#fill", False)])
def test_fill_well_places_the_persons_tokens_as_the_planner_would(page, button, is_planned):
    """The planner starts with its worst obstacle, which by default is the five ducks."""
    click(page, button)
    assert (placed(page, "red")[:5] == ["ducks"] * 5, len(events(page))) == (is_planned, 74)
    click(page, "#undo")
    assert events(page) == []


@each_screen
def test_a_piece_that_is_shut_in_is_named_and_the_game_can_play_on_and_pause(page):
    resume(page, given="ducks at b3, b4, b5, b6, b7", computer=True)
    assert (page.inner_text("#advice").strip(), page.is_visible("#auto")) == ("Turn 1.", False)
    stuck = [DUCK_WALL, "yellow small wrecked", "yellow medium home", "yellow large home"]
    stuck += ["red small wrecked", "red large home"]
    resume(page, given=stuck, rules=black_ice.Rules(turn_limit=60), computer=True)
    assert (
        page.inner_text("#shut-in")
        == "No dice can bring red medium home. The race may last until turn 60."
    )
    assert all(is_on_screen(page, each) for each in ("#shut-in", "#auto"))

    hold_requests(page)
    page.get_by_role("button", name="Play on by itself").click()
    page.get_by_role("button", name="Pause").click()
    page.evaluate("letThrough()")
    assert (len(events(ready(page))), page.inner_text("#hint")) == (1, "Turn 2.")
    click(page, "#auto")
    assert (page.inner_text("#chance"), saved(page).state.turn) == ("Play again", 60)
    assert (page.inner_text("#shut-in"), page.is_visible("#auto")) == ("", False)


def test_playing_on_by_itself_leaves_a_choice_to_the_person(page):
    rules = black_ice.Rules(finish_block="chosen", turn_limit=None)
    resume(page, given=[DUCK_WALL, "red small at e42"], rules=rules, computer=True)
    assert page.inner_text("#shut-in").endswith("The race may never end.")
    click(page, "#auto")
    assert (len(events(page)), page.locator("#choices button").count()) == (1, 3)


def test_two_computers_play_when_asked_and_their_game_is_kept(page, new_tab):
    resume(
        page,
        given="empty board",
        rules=black_ice.Rules(track_length=13),
        players={"red": "Computer"},
        computer=True,
    )
    assert events(page) == []
    click(page, "#auto")
    assert [status[:7] for _, status in other_games(new_tab())] == ["Winner:"]


@each_screen
def test_the_log_shows_each_new_move(page):
    click(page, "#fill")
    page.evaluate("document.getElementById('log').scrollTop = 500")
    click(page, "#chance")
    assert page.evaluate("document.getElementById('log').scrollTop") == 0


@each_screen
@pytest.mark.parametrize("place", ["#rules", "#basics"])
def test_a_move_does_not_scroll_the_page_away_from_the_rules(page, place):
    resume(page, given="empty board", computer=True)
    page.focus("#text")
    page.evaluate(f"document.querySelector('{place}').scrollIntoView()")
    before = page.evaluate("scrollY")
    page.evaluate("document.getElementById('chance').click()")
    assert (len(log(ready(page))), page.evaluate("scrollY")) == (2, before)


@pytest.mark.parametrize("screen", [PHONE])
def test_a_phone_shows_the_computers_placing(page):
    page.tap("#a1")
    assert ready(page).inner_text("#log li:first-child").startswith("Yellow (Computer) places")
    assert is_on_screen(page, "#log li:first-child")


@each_screen
def test_a_win_stands_out_and_has_new_game_beside_it(page):
    look = "getComputedStyle(document.getElementById('status')).backgroundColor"
    resume(
        page,
        given=[
            "yellow small wrecked",
            "yellow medium wrecked",
            "red small home",
            "red medium at b42",
        ],
    )
    usual = page.evaluate(look)
    assert not page.is_visible("#again")
    send(page, "1 1 1")
    assert (page.evaluate(look) != usual, is_on_screen(page, "#again")) == (True, True)
    page.click("#again")
    click(page, "#start")
    assert (events(page), page.evaluate(look)) == ([], usual)


def test_the_rules_are_this_games_and_have_no_code_names(page):
    tables = {"ice": [2, 2, 2, 2, 2, 2], "oil": [1, 1, 1, 9, 9, 9]}
    options = {"senior_gap": 3, "track_length": 20, "troll_holds": "team", "finger_lock": True}
    resume(page, rules=black_ice.Rules(distances=tables, **options))
    page.click("summary:has-text('All the rules')")
    tokens, everything = page.inner_text("#tokens"), page.inner_text("body")
    for sentence in [
        "lead it by 3 rows or more.",
        "Black ice. Next turn, dice 1 to 6 drive the piece 2, 2, 2, 2, 2, 2 blocks.",
        "oil. Next turn, dice 1 to 6 drive the piece 1, 1, 1, 9, 9, 9 blocks.",
        "a 'no' ends the team's turn",
        "In this game, finger lock = on.",
    ]:
        assert sentence in tokens
    assert "20 racing blocks and a finish block" in everything
    assert "Red drives from row 0 to row 21." in everything
    wrong = ["_", "('", "8 rows", "42 racing", "43", "most-pieces", "1 by 6"]
    assert [each for each in wrong if each in everything] == []


def test_the_short_rules_add_only_the_paragraph_on_a_chosen_value(page):
    resume(page, rules=black_ice.Rules(dice_order="piece"))
    assert "the dice always belong to small, medium and large" in page.inner_text("#basics")
    assert "one piece's move" not in page.inner_text("#basics")


def test_resume_reads_a_name_as_it_was_written_or_refuses_the_file(page):
    def choose(name, encoding):
        save = Record(black_ice.GAME, black_ice.new_game(players={"red": name})).to_json()
        choose_file(page, json.dumps(json.loads(save), ensure_ascii=False), encoding)

    choose("Zoë", "cp1252")
    assert "not text in UTF-8" in page.inner_text("#refusal")
    for name, encoding in ("Zoë", "utf-8-sig"), ("Zoé", "utf-16"), ("Zo\ufffd", "utf-8"):
        choose(name, encoding)
        click(page, "#start")
        assert names(page)["red"] == [name]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"name": "my-project"}', "This is not a save."),
        ('{"format": 1, "game": "freeze-tag"}', "This is a save of 'freeze-tag'"),
        ('{"format": 1, "game": "black-ice", "events": 3}', "$.events: Expected a list"),
        ("Shopping list", "Line 1, column 1: This is not JSON"),
    ],
)
def test_a_wrong_file_is_named_and_explained(page, text, why):
    choose_file(page, text)
    assert page.inner_text("#refusal").startswith(
        f"a.json cannot be resumed as a game of Black Ice. {why}"
    )
