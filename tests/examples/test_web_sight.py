"""The web example keeps in sight what a player needs, in Chromium."""

import pytest
from optional import need
from web_page import (
    PHONE,
    centre,
    click,
    each_screen,
    events,
    hold_requests,
    is_on_screen,
    ready,
    resume,
    send,
)

from tabletop_rules import black_ice

need("black_ice_web", "web")


def can_see(page, block):
    """It is not scrolled away, nor behind the controls."""
    x, y = centre(page, f"#{block} > rect")
    found = f"document.elementFromPoint({x}, {y})?.closest('[data-block]')?.id"
    return page.evaluate(found) == block


def seen_by(page):
    """The team whose side the board is drawn from, and the one that the menu names."""
    return page.text_content("#board svg > title").split("from ")[1].split("'")[
        0
    ], page.input_value("#view")


@pytest.mark.parametrize("screen", [PHONE])
def test_the_race_stays_in_sight_when_a_phone_is_turned_and_turned_back(page):
    resume(page, given="empty board")
    for width, height in (640, 360), (360, 640):
        page.set_viewport_size({"width": width, "height": height})
        is_upright = "document.querySelector('#board svg').viewBox.baseVal.width == 360"
        page.wait_for_function(f"({is_upright}) == {int(width < height)}")
        assert can_see(ready(page), "a0")
    send(page, "6 6 6", "1 1 1")
    assert can_see(page, "a6")


@each_screen
def test_on_a_long_track_the_pieces_that_are_asked_about_are_in_sight(page):
    given = ["red small at a2", "red medium at b9"]
    resume(page, given=given, rules=black_ice.Rules(track_length=100), computer=True)
    page.emulate_media(reduced_motion="no-preference")
    send(page, "1 1 1")  # The computer replies at the far end.
    assert [can_see(page, block) for block in ("a3", "b10", "c1")] == [True] * 3
    resume(page, given="empty board", rules=black_ice.Rules(track_length=100, first_team="yellow"))
    assert can_see(page, "f101")


@each_screen
def test_a_long_winners_line_is_shown_whole(page):
    players = {"red": [f"Wilhelmina Montgomery {n}" for n in range(3)]}
    given = ["yellow small wrecked", "yellow medium wrecked", "yellow large wrecked"]
    resume(page, given=given, players=players)
    assert page.inner_text("#status").endswith("Montgomery 2), with more pieces left, 3 to 0.")
    assert page.locator("#status").evaluate("line => line.scrollHeight <= line.clientHeight")
    assert is_on_screen(page, "#status")


def test_seen_by_agrees_with_the_board_through_failures(page):
    hold_requests(page)
    page.click("#a0")  # It will be refused.
    page.select_option("#view", "yellow")
    assert seen_by(page) == ("yellow", "yellow")
    page.evaluate("letThrough()")
    assert seen_by(ready(page)) == ("yellow", "yellow")
    page.click("#new")
    page.get_by_label("red player 1").fill("x" * 201)
    click(page, "#start")
    assert seen_by(page) == ("yellow", "yellow")
    assert seen_by(ready(page.reload() and page)) == ("red", "red")


def test_picking_a_token_puts_its_rule_in_place_of_an_old_refusal(page):
    click(page, "#a0")
    assert not page.is_visible("#hint")
    page.select_option("#token", "ducks")
    assert page.inner_text("#advice").strip().endswith("the piece's die takes it backward.")


def test_the_short_rules_have_the_dice_order_and_every_way_that_a_race_ends(page):
    resume(page, rules=black_ice.Rules(turn_limit=60))
    basics = page.inner_text("#basics")
    wanted = ["lane 1 first", "small on medium", "the teams race again", "called after 60 turns"]
    assert ([each for each in wanted if each not in basics], "left to" in basics) == ([], False)
    resume(page, rules=black_ice.Rules(turn_limit=None))
    assert "Turn limit" not in page.inner_text("#basics")


@pytest.mark.parametrize("roll", ["3 5", "large 5, medium 3"])
def test_each_die_of_a_short_or_named_roll_is_under_its_piece(page, roll):
    resume(page, given="red small home")
    send(page, roll)
    assert events(page) == ["rolled 3,5"]
    assert page.locator("#dice span").all_inner_texts() == ["medium\n3", "large\n5"]
