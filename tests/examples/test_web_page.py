"""The web example's page, in Chromium: whole games, and each control."""

import mimetypes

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
    pick,
    ready,
    resume,
    saved,
    send,
)

from tabletop_rules import black_ice

web = need("black_ice_web", "web")


@each_screen
def test_a_newcomer_plays_the_computer_to_the_end(page, tmp_path):
    assert page.inner_text("#goal") == black_ice.GAME.goal
    assert "Ducks. Next turn, the piece's die takes it backward." in page.inner_text("#tokens")
    assert "you play red, and the computer plays yellow" in page.inner_text("#in-force")
    page.select_option("#token", "ice")
    assert "die is multiplied" in page.inner_text("#hint")
    click(page, "#e40")
    assert page.text_content("#e40 title") == "e40, ice"
    assert log(page)[0] == "Red places ice at e40."
    assert log(page)[1].startswith("Yellow (Computer) places ")
    click(page, "#e40")
    assert "already has a token" in page.inner_text("#refusal")
    assert is_on_screen(page, "#refusal")
    page.screenshot(path=tmp_path / "placing.png")

    click(page, "#plan")
    buttons = [page.locator(each).bounding_box() for each in ("#chance", "#undo")]
    for _ in range(500):
        if page.inner_text("#status").startswith("Winner"):
            break
        click(page, "#fill" if page.is_visible("#fill") else "#chance")
    end = saved(page)
    assert page.inner_text("#status") == black_ice.status(end.state)
    assert " wins with " in log(page)[-1]
    assert all(is_on_screen(page, each) for each in ("#status", "#dice", "#log"))
    page.screenshot(path=tmp_path / "won.png")

    page.evaluate("scrollTo(0, 0)")
    assert [page.locator(each).bounding_box() for each in ("#chance", "#undo")] == buttons
    page.click("#chance", force=True)
    assert saved(ready(page)) == end


@pytest.mark.parametrize("screen", [PHONE])
def test_a_phone_has_all_six_lanes_with_blocks_for_a_finger(page):
    near, far = (page.locator(block).bounding_box() for block in ("#a1", "#f42"))
    assert (near["width"] >= 48, near["height"] >= 32) == (True, True)
    assert (near["y"] > far["y"], far["x"] + far["width"] <= 360) == (True, True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("#a1")
    assert log(ready(page))[0] == "Red places toll at a1."
    resume(page, given="empty board", computer=True)
    click(page, "#chance")  # The computer replies at the far end of the road.
    own, desk = (
        page.locator(each).bounding_box() for each in ('[data-piece="red small"]', "#desk")
    )
    assert 0 < own["y"] < desk["y"] - own["height"]


def test_a_double_click_is_one_move(page):
    page.locator("#a3").hover()
    page.mouse.down(click_count=2)  # Its first half closed a dialog over the board.
    page.mouse.up(click_count=2)
    assert events(ready(page)) == []
    resume(page, given="empty board")
    click(page, "#chance")
    page.dispatch_event("#chance", "click", {"detail": 2})
    assert len(events(ready(page))) == 1


def test_the_set_up_is_checked_shown_and_remembered(new_tab):
    page = new_tab()
    page.click("#new")
    page.get_by_label("The computer plays red").check()
    page.get_by_label("The computer plays yellow").uncheck()
    page.get_by_label("yellow player 1").fill("Ann")
    page.get_by_label("yellow player 2").fill("Bo, Jr.")
    page.click("#more summary")
    legends = page.locator("#options legend").all_text_contents()
    assert legends == [option.name.replace("_", " ") for option in black_ice.GAME.options]
    page.fill('[name="senior_gap"]', "0")
    click(page, "#start")
    assert "from 1 to 200" in page.inner_text("#faults")
    assert page.inner_text("#faults").startswith("senior gap ")
    assert page.get_attribute('[aria-invalid="true"]', "name") == "senior_gap"
    for name, value in {"senior_gap": "4", "stock.toll": "0", "turn_limit": "none"}.items():
        page.fill(f'[name="{name}"]', value)
    click(page, "#start")

    stock = {token: n for token, n in black_ice.Rules().stock.items() if token != "toll"}
    rules = black_ice.Rules(senior_gap=4, stock=stock, turn_limit=None)
    start = black_ice.new_game(rules, players={"red": "Computer", "yellow": ["Ann", "Bo, Jr."]})
    assert page.inner_text("#in-force") == (
        "the computer plays red, and you play yellow (Ann, Bo, Jr.). "
        "Options: senior gap = 4, turn limit = none, stock toll = 0."
    )
    assert "In this game, senior gap = 4." in page.inner_text("#tokens")
    page.click("#new")
    click(page, "#start")
    for tab in (page, new_tab()):
        assert (saved(tab).start, len(log(tab)), tab.input_value("#view")) == (start, 1, "yellow")


def test_short_answers_pass_and_the_dice(page):
    send(page, "3 5 1")
    assert page.inner_text("#refusal").endswith("Say, for example, 'placed toll at c17'.")
    resume(page, given=["troll at a1", "red small at a1", "roadkill at a4"])
    assert page.get_attribute("#pass", "aria-disabled") == "true"
    send(page, "yes", "3 5 1")
    assert page.locator("#dice span").all_text_contents() == ["small3", "medium5", "large1"]
    send(page, "4", "roll")
    assert events(page)[:3] == ["flipped yes", "rolled 3,5,1", "rolled 4"]
    assert page.locator("#dice .yellow b").all_text_contents() == events(page)[3][7:].split(",")
    resume(page, given=["toll at a1", "red small at a1", "red medium home", "red large home"])
    click(page, "#pass")
    assert events(page) == ["passed"]


def test_one_undo_takes_back_a_move_with_all_that_followed_and_redo_restores_it(page):
    send(page, "ice at a3")
    click(page, "#fill")
    click(page, "#chance")
    played = events(page)
    for button, length in [("#undo", 74), ("#undo", 2), ("#undo", 0), ("#redo", 2), ("#redo", 74)]:
        click(page, button)
        assert events(page) == played[:length]
    page.reload()
    click(ready(page), "#redo")
    assert events(page) == played
    click(page, "#undo")
    send(page, "1 1 1")
    assert page.get_attribute("#redo", "aria-disabled") == "true"


def test_a_long_placing_is_filled_and_undone_in_one(page):
    resume(page, rules=black_ice.Rules(stock={"toll": 45}), computer=True)
    click(page, "#fill")
    assert len(events(page)) == 90
    click(page, "#undo")
    assert events(page) == []


def test_resume_asks_first_and_a_resumed_game_can_be_undone(page):
    send(page, "ice at a3")
    before = saved(page)
    choose_file(page, before.undo(2).to_json())
    assert page.inner_text("#question") == "Resume a.json?"
    page.click("#cancel")
    choose_file(page, "{")
    assert "not JSON" in page.inner_text("#refusal")
    choose_file(
        page, black_ice.to_json(black_ice.new_game(players={"red": "Computer", "yellow": "Cy"}))
    )
    assert page.get_by_label("yellow player 1").input_value() == "Cy"
    assert page.get_attribute('[name="computer"]:checked', "value") == "red"
    page.keyboard.press("Escape")
    assert saved(page) == before
    resume(page, *["rolled 1,1,1"] * 4, given="empty board", computer=True)
    click(page, "#undo")
    assert len(events(page)) == 2


def test_the_keyboard_is_enough(page):
    def tab_to(name):
        for _ in range(30):
            if page.evaluate("document.activeElement.id") == name:
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {name}.")

    for name, keys in [("text", "ice at a3\n"), ("fill", " "), ("chance", "\n"), ("undo", "\n")]:
        tab_to(name)
        page.keyboard.type(keys)
        ready(page)
        assert page.evaluate("document.activeElement.id") == name.replace("fill", "chance")
    assert (log(page)[0], len(log(page))) == ("Red places ice at a3.", 74)
    tab_to("new")
    page.keyboard.type("\n")
    tab_to("start")
    page.keyboard.type("\n")
    assert log(ready(page)) == []


def test_lines_typed_during_an_animation_are_played_in_order_up_to_a_refusal(page):
    resume(page, given="empty board")
    page.emulate_media(reduced_motion="no-preference")
    page.focus("#text")
    page.keyboard.type("3 5 1\n2 2")
    page.wait_for_function("document.getElementById('status').textContent.includes('drives')")
    page.keyboard.type(" 2\n")
    assert events(ready(page)) == ["rolled 3,5,1", "rolled 2,2,2"]
    hold_requests(page)
    page.focus("#text")
    page.keyboard.type("9 9 9\n1 1 1\n4")
    page.evaluate("letThrough()")
    assert ready(page).inner_text("#refusal").endswith("Not played: 9 9 9; 1 1 1")
    assert (len(events(page)), page.input_value("#text")) == (2, "4")


def test_moves_play_out_from_the_effects_and_names_stay_text(page, tmp_path):
    name = "<img src=x onerror=boom()>"
    resume(page, players={"red": name}, given=["finger 5 at a3", "yellow small at c2"])
    assert name in page.inner_text("#status")
    page.emulate_media(reduced_motion="no-preference")
    page.fill("#text", "rolled 3 5 2")
    page.press("#text", "Enter")
    page.wait_for_function("document.getElementById('status').textContent.includes('KA-BLAM')")
    piece, block = page.evaluate(
        "['[data-piece=\"red small\"]', '#e3'].map(s => document.querySelector(s).getBoundingClientRect().toJSON())"
    )
    assert page.text_content("#e3 title") == "e3"  # This is still the old board.
    assert block["left"] < piece["left"] + piece["width"] / 2 < block["right"]
    assert block["top"] < piece["top"] + piece["height"] / 2 < block["bottom"]
    page.screenshot(path=tmp_path / "crash.png")
    ready(page)
    assert page.locator('[data-piece="red large"]').count() == 0
    page.click("#new")
    assert (name in log(page)[0], name in page.inner_text("#in-force")) == (True, True)
    assert page.locator("img").count() == 0


@each_screen
def test_a_choice_has_a_button_for_each_option_and_the_computer_makes_its_own(page):
    rules, given = (
        black_ice.Rules(finish_block="chosen"),
        ["red small at e42", "yellow small at b1"],
    )
    resume(page, "rolled 1,1,1", computer=True, rules=rules, given=given)
    assert page.locator("#choices button").all_text_contents() == ["a43", "b43", "c43"]
    assert is_on_screen(page, "#choices")
    assert is_on_screen(page, "#a43")
    send(page, "")  # One Enter too many must not choose at random.
    click(page, "#choices [value=b43]")
    played = events(page)
    assert played[:2] == ["rolled 1,1,1", "chose b43"]
    assert played[3:] in (["chose d0"], ["chose e0"], ["chose f0"])
    assert not page.is_visible("#choices")


def test_a_question_and_its_options_stay_text(page, monkeypatch):
    markup, describe = "<img src=x onerror=boom()>", web.describe
    asked = {"status": markup, "prompt": {"kind": "choice", "side": "red", "options": [markup, 0]}}
    monkeypatch.setattr(web, "describe", lambda *args, **named: describe(*args, **named) | asked)
    ready(page.reload() and page)
    assert page.locator("#choices button").all_text_contents() == [markup, "0"]
    assert (page.inner_text("#status"), page.locator("img").count()) == (markup, 0)


def test_the_page_works_where_the_system_has_wrong_types_for_its_files(server, new_tab):
    server.stop()
    for suffix in ".js", ".css", ".html":  # As Windows's registry can have them.
        mimetypes.add_type("text/plain", suffix)
    server.start()
    page = new_tab()
    assert page.inner_text("#status") == "Red: place a token (37 left)."
    assert page.evaluate("getComputedStyle(document.querySelector('#play')).position") == "sticky"


@pytest.mark.parametrize("screen", [PHONE])
def test_a_phone_can_play_and_keep_games_once_the_server_is_open(server, new_tab):
    server.stop()
    server.host = "0.0.0.0"
    server.start()
    page = new_tab("laptop.test")
    assert not page.evaluate("isSecureContext")  # So browsers withhold some of their functions.
    send(page, "ice at a3")
    page.close()
    page = new_tab("laptop.test")
    pick(page)
    assert events(page)[0] == "placed ice at a3"
