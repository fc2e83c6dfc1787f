"""The web example plays each click or tap once, or refuses it, in Chromium."""

import time

import pytest
from optional import need
from web_page import (
    PHONE,
    centre,
    click,
    each_screen,
    events,
    hold_requests,
    log,
    placed,
    ready,
    resume,
    send,
)

from tabletop_rules import black_ice

need("black_ice_web", "web")


def tap(page, x, y, when):
    """The tap is stamped with its time, so it does not matter how slowly the test runs."""
    browser = page.context.new_cdp_session(page)
    for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
        touch = {"type": kind, "touchPoints": points, "timestamp": when}
        browser.send("Input.dispatchTouchEvent", touch)


def test_a_click_counts_though_the_board_is_redrawn_between_press_and_release(page):
    hold_requests(page)
    page.click("#a40")
    page.hover("#b40")
    page.mouse.down()
    page.evaluate("letThrough()")
    assert len(log(ready(page))) == 2
    page.mouse.up()
    assert log(ready(page))[::2] == ["Red places toll at a40.", "Red places toll at b40."]


def test_clicks_that_outrun_the_server_are_played_in_order(page):
    hold_requests(page)
    for control in "#a40", "#chance", "#b40":
        page.click(control)
    page.evaluate("letThrough()")
    own = log(ready(page))[::2]
    assert (len(own), own[0], own[2]) == (3, "Red places toll at a40.", "Red places toll at b40.")


def test_clicks_behind_a_refused_one_are_named(page):
    hold_requests(page)
    for control in "#a0", "#b40", "#fill", "#undo":
        page.click(control, force=True)
    page.evaluate("letThrough()")
    refusal = ready(page).inner_text("#refusal")
    assert refusal.endswith("Not played: toll at b40; Fill at random; Undo")
    assert (events(page), page.input_value("#text")) == ([], "")


def test_a_placing_that_comes_too_late_is_refused_and_rolls_nothing(page):
    hold_requests(page)
    page.click("#fill")
    page.click("#chance")
    page.evaluate("letThrough()")
    assert ready(page).inner_text("#refusal") == "Those tokens are placed already."
    assert len(events(page)) == 74


def test_the_main_button_skips_while_pieces_move_and_says_so(page):
    resume(page, given="empty board")
    page.emulate_media(reduced_motion="no-preference")
    hold_requests(page)
    page.click("#chance")
    page.get_by_role("button", name="Skip").click()
    page.mouse.down()  # This press begins on Skip, and ends on Roll.
    page.evaluate("letThrough()")
    assert ready(page).inner_text("#chance") == "Roll"
    page.mouse.up()
    assert len(log(ready(page))) == 1


@pytest.mark.parametrize("screen", [PHONE])
@pytest.mark.parametrize("button", ["#games button:first-child", "#others footer button"])
def test_a_double_tap_in_a_dialog_does_not_reach_the_board(page, button):
    for block in "a3", "b3":  # Two games, each with a move to redo.
        page.click("#new")
        click(page, "#start")
        send(page, f"ice at {block}")
        click(page, "#undo")
    click(page, "#kept")
    x, y = centre(page, button)
    tap(page, x, y, now := time.time())
    page.wait_for_selector("#others", state="hidden")
    ready(page)
    tap(page, x + 5, y + 5, now + 0.2)
    assert page.evaluate(f"!!document.elementFromPoint({x + 5}, {y + 5}).closest('#board, #desk')")
    assert (log(ready(page)), page.get_attribute("#redo", "aria-disabled")) == ([], "false")


def test_a_click_on_one_games_board_is_not_played_in_the_next(page):
    send(page, "ice at a3")
    resume(page)
    click(page, "#kept")
    hold_requests(page)
    page.click("#games button:first-child")
    page.click("#a40")
    page.evaluate("letThrough()")
    assert ready(page).inner_text("#refusal") == "This is another game. Not played: toll at a40"
    assert len(events(page)) == 2


@pytest.mark.parametrize("button", ["#plan", "#fill"])
def test_each_of_two_people_fills_in_only_their_own_tokens(page, button):
    resume(page)
    page.dblclick(button)
    assert (len(placed(ready(page), "red")), placed(page, "yellow")) == (37, [])
    assert (placed(page, "red")[:5] == ["ducks"] * 5) == (button == "#plan")
    click(page, button)
    assert (len(placed(page, "yellow")), page.inner_text("#chance")) == (37, "Roll")
    click(page, "#undo")
    assert len(events(page)) == 37


@pytest.mark.parametrize("button", ["#plan", "#fill"])
def test_a_fill_ends_where_the_other_person_has_to_place(page, button):
    resume(page, rules=black_ice.Rules(alternate_placement=True))
    click(page, button)
    assert (len(events(page)), page.inner_text("#status")) == (
        1,
        "Yellow: place a token (37 left).",
    )


def test_a_name_that_is_too_long_is_explained_in_the_form(page):
    page.click("#new")
    page.get_by_label("red player 1").fill("x" * 201)
    click(page, "#start")
    assert ("200" in page.inner_text("#faults"), page.inner_text("#refusal")) == (True, "")
    page.get_by_label("red player 1").fill("x" * 200)
    click(page, "#start")
    assert not page.is_visible("#setup")


def test_a_block_typed_alone_in_any_spelling_gets_the_pick(page):
    resume(page)
    page.select_option("#token", "senior")
    send(page, "c17", "C 18", "c19.", "\N{FULLWIDTH LATIN CAPITAL LETTER C}20", "ice at c21")
    seniors = [f"placed senior at c{row}" for row in range(17, 21)]
    assert events(page) == [*seniors, "placed ice at c21"]
    send(page, "c-22")
    assert page.inner_text("#refusal").startswith("Cannot read 'c-22'")


@each_screen
def test_the_blocks_of_a_choice_are_marked_and_can_be_clicked(page):
    rules = black_ice.Rules(finish_block="chosen")
    resume(page, "rolled 1,1,1", rules=rules, given="red small at e42")
    offered = [each.get_attribute("id") for each in page.locator(".offered").all()]
    assert offered == ["a43", "b43", "c43"]
    click(page, "#a42")
    assert ("a42" in page.inner_text("#refusal"), len(log(page))) == (True, 1)
    click(page, "#c43")
    assert (events(page), page.locator(".offered").count()) == (["rolled 1,1,1", "chose c43"], 0)
