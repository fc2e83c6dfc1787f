"""The web example loses no game, and takes none back, in Chromium."""

import json

import pytest
from optional import need
from web_page import (
    click,
    each_screen,
    events,
    is_on_screen,
    log,
    other_games,
    pick,
    ready,
    resume,
    saved,
    send,
)

from tabletop_rules import Record, black_ice

need("black_ice_web", "web")

HOT_SEAT = "you play red, and you play yellow."
ROLL = "roll three dice for small, medium, large."
FILL_UP = """(storage) => {
    for (let size = 2 ** 23, n = 0; size >= 1; ) {
        try { window[storage]["filler " + n++] = "x".repeat(size); } catch { size /= 2; }
    }
}"""


def duplicate(page):
    """A new tab that starts with a copy of this one's storage, as Duplicate makes."""
    with page.expect_popup() as popup:
        page.evaluate("void open(location.href)")
    return ready(popup.value)


def wait_for_entries(page, count):
    """Tabs hear of each other's changes a moment later."""
    page.wait_for_function(f"Object.keys(localStorage).filter(k => k[0] == '{{').length == {count}")


def all_kept(page):
    """The events of each of the other games. The list leaves out the one that was just picked."""
    games = []
    for at in range(len(other_games(page))):
        pick(page, max(at - 1, 0))
        games.append(events(page))
    return sorted(games)


@each_screen
def test_each_tab_has_its_own_game_through_a_reload_and_a_restart(new_tab, server):
    one = new_tab()
    resume(one, given="empty board")
    two = new_tab()
    resume(two, given="empty board")
    send(one, "3 5 1")
    send(two, "1 1 1")
    server.stop()
    send(one, "2 2 2")
    assert "does not answer" in one.inner_text("#refusal")
    assert (events(one), one.input_value("#text")) == (["rolled 3,5,1"], "2 2 2")
    server.start()
    one.press("#text", "Enter")
    two.reload()
    assert events(ready(one)) == ["rolled 3,5,1", "rolled 2,2,2"]
    assert (events(ready(two)), len(log(two))) == (["rolled 1,1,1"], 1)


def test_a_lost_reply_and_a_hung_request_cost_nothing(page):
    resume(page, given="empty board")
    page.route("**/api/event", lambda route: (route.fetch(), route.abort()), times=1)
    send(page, "3 5 1")
    page.route("**/api/event", lambda route: None, times=1)
    page.press("#text", "Enter")
    assert events(page) == []  # Save works while the request hangs.
    assert "does not answer" in ready(page).inner_text("#refusal")
    page.press("#text", "Enter")
    assert events(ready(page)) == ["rolled 3,5,1"]


def test_the_computer_goes_on_after_a_failure(page):
    resume(page, given="empty board", computer=True)
    page.route("**/api/chance", lambda route: route.abort(), times=1)
    send(page, "3 5 1")
    assert len(events(page)) == 1
    click(page, "#chance")
    assert (len(events(page)), page.inner_text("#refusal")) == (2, "")


def test_the_game_of_a_closed_tab_is_offered_even_after_another_is_played(new_tab):
    first = new_tab()
    click(first, "#fill")
    played = events(first)
    first.close()
    second = new_tab()
    assert log(second) == []
    send(second, "ice at a3")
    pick(second)
    assert events(second) == played
    assert other_games(second) == [
        ["you play red, and the computer plays yellow.", "Red: place a token (36 left)."]
    ]


@pytest.mark.parametrize("original_plays_on", [True, False])
def test_a_duplicated_tab_and_its_original_keep_a_game_each(new_tab, original_plays_on):
    original = new_tab()
    resume(original, "rolled 1,1,1", given="empty board")
    copy = duplicate(original)
    assert (events(copy), other_games(copy)) == (["rolled 1,1,1"], [])
    if original_plays_on:
        send(original, "2 2 2")
    click(copy, "#undo")
    send(copy, "3 3 3")
    wait_for_entries(copy, 2)
    original.close()
    copy.close()
    played = ["rolled 1,1,1", "rolled 2,2,2"][: 1 + original_plays_on]
    assert all_kept(new_tab()) == [played, ["rolled 3,3,3"]]


def test_no_game_is_pushed_out_and_none_is_kept_twice(new_tab):
    page, rolls = new_tab(), [f"rolled {a},1,{b}" for a in (1, 2) for b in (1, 2, 3, 4)]
    for roll in rolls + rolls[:2]:
        resume(page, roll, given="empty board")
    second = new_tab()
    for _ in range(3):
        pick(second)
        ready(second.reload() and second)
    assert all_kept(new_tab()) == [[roll] for roll in rolls]


def test_playing_on_replaces_a_games_entry(page, new_tab):
    resume(page, given="empty board")
    send(page, "1 1 1", "2 2 2", "3 3 3")
    click(page, "#undo")
    page.close()
    page = new_tab()
    assert other_games(page) == [[HOT_SEAT, f"Red: {ROLL}"]]
    pick(page)
    click(page, "#redo")
    assert (len(events(page)), other_games(page)) == (3, [])


def test_an_entry_names_the_players_and_the_winner_as_text_and_keys_open_none(page):
    name, wrecks = "<img src=x onerror=boom()>", ["yellow small wrecked", "yellow medium wrecked"]
    given = [*wrecks, "red small home", "red medium at b42"]
    resume(page, "rolled 1,1,1", players={"red": "Ann", "yellow": name}, given=given)
    page.click("#new")
    click(page, "#start")
    page.focus("#kept")
    for key in "ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Escape":
        page.keyboard.press(key)
        ready(page)
    assert events(page) == []
    assert other_games(page) == [
        [
            f"you play red (Ann), and you play yellow ({name}).",
            "Winner: red (Ann), with more pieces left, 3 to 1.",
        ]
    ]
    assert page.locator("img").count() == 0


def test_forget_asks_first_and_says_which_game(page):
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    for roll in "rolled 1,1,1", "rolled 2,2,2", "rolled 3,3,3":
        resume(page, roll, given="empty board")
    click(page, "#kept")
    for answer, left in ("dismiss", 2), ("accept", 1):
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_role("button", name="Forget").first.click()
        assert page.locator("#games li").count() == left
    assert f"{HOT_SEAT}\nYellow: {ROLL}\nTurn 2, " in asked[0]
    page.get_by_role("button", name="Close").click()
    pick(page)
    assert events(page) == ["rolled 1,1,1"]


def forget_the_first(page, answer="accept"):
    page.once("dialog", lambda dialog: getattr(dialog, answer)())
    page.get_by_role("button", name="Forget").first.click()


@pytest.mark.parametrize("answer", ["dismiss", "accept"])
def test_a_forget_leaves_the_computers_reply_in_the_game_in_play(page, new_tab, answer):
    resume(page, "rolled 1,1,1", given="empty board")
    resume(page, given="empty board", computer=True)
    page.emulate_media(reduced_motion="no-preference")
    page.click("#chance")
    page.wait_for_function("document.getElementById('status').textContent.includes('drives')")
    click(page, "#kept")
    played = log(page)
    forget_the_first(page, answer)
    assert (len(played), log(ready(page.reload() and page))) == (2, played)
    assert len(other_games(new_tab())) == (2 if answer == "dismiss" else 1)


def test_an_open_list_gives_a_game_as_it_is_now(new_tab):
    playing, listing = new_tab(), new_tab()
    resume(playing, "rolled 1,1,1", given="empty board")
    click(listing, "#kept")
    send(playing, "2 2 2")
    click(listing, "#games button:first-child")
    assert (events(listing), other_games(listing)) == (["rolled 1,1,1", "rolled 2,2,2"], [])


def test_an_open_list_refuses_a_game_that_has_been_forgotten(new_tab):
    resume(new_tab(), "rolled 1,1,1", given="empty board")
    one, two = new_tab(), new_tab()
    click(one, "#kept")
    click(two, "#kept")
    forget_the_first(two)
    wait_for_entries(one, 0)
    click(one, "#games button:first-child")
    assert (one.inner_text("#refusal"), log(one)) == ("That game has been forgotten.", [])


def test_a_tab_that_is_only_behind_adds_no_old_position_and_can_catch_up(new_tab):
    behind = new_tab()
    resume(behind, "rolled 1,1,1", given="empty board")
    ahead = new_tab()
    pick(ahead)
    ready(behind.reload() and behind)
    send(ahead, "2 2 2", "3 3 3")
    ready(behind.reload() and behind)
    assert all_kept(new_tab()) == [["rolled 1,1,1", "rolled 2,2,2", "rolled 3,3,3"]]
    pick(behind)
    assert len(events(behind)) == 3


def test_an_undo_in_another_tab_does_not_take_this_tabs_game_back(new_tab):
    first, second = new_tab(), new_tab()
    resume(first, "rolled 1,1,1", "rolled 2,2,2", given="empty board")
    pick(second)
    click(second, "#undo")
    wait_for_entries(second, 2)
    first.close()
    send(second, "3 3 3")
    assert all_kept(new_tab()) == [["rolled 1,1,1", f"rolled {n},{n},{n}"] for n in (2, 3)]


def test_a_game_is_forgotten_for_good_though_a_tab_has_it(new_tab):
    playing, listing = new_tab(), new_tab()
    resume(playing, "rolled 1,1,1", given="empty board")
    click(listing, "#kept")
    forget_the_first(listing)
    playing.get_by_text("not being kept: it has been forgotten").wait_for()
    playing.on("dialog", lambda dialog: dialog.accept())
    ready(playing.reload() and playing)
    send(playing, "2 2 2")
    assert (len(events(playing)), playing.is_visible("#unkept")) == (2, True)
    assert other_games(new_tab()) == []


def test_a_new_game_that_begins_as_an_older_one_did_leaves_it_alone(page, new_tab):
    for moves in ["ice at a3"], ["ice at a3", "toll at f9"]:
        page.click("#new")
        page.get_by_label("The computer plays yellow").uncheck()
        click(page, "#start")
        send(page, *moves)
    assert all_kept(new_tab()) == [["placed ice at a3"], ["placed ice at a3", "placed toll at f9"]]


@each_screen
@pytest.mark.parametrize("storage", ["localStorage", "sessionStorage"])
def test_with_storage_full_play_goes_on_with_a_warning(page, storage):
    resume(page, "rolled 1,1,1", given="empty board")
    page.evaluate(FILL_UP, storage)
    send(page, "2 2 2")
    assert (page.inner_text("#status"), len(events(page))) == (f"Red: {ROLL}", 2)
    assert "not being kept" in page.inner_text("#unkept")
    assert is_on_screen(page, "#unkept")
    page.click("#new")
    assert "stays in Other games" not in page.inner_text("#setup")
    page.click("#cancel")
    page.evaluate(f"Object.keys({storage}).forEach(k => k[0] == 'f' && delete {storage}[k])")
    send(page, "3 3 3")
    assert not page.is_visible("#unkept")
    page.click("#new")
    assert "stays in Other games" in page.inner_text("#setup")


def test_with_storage_blocked_play_goes_on_and_leaving_asks_first(context, new_tab):
    context.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
    """)
    page, asked = new_tab(), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    assert is_on_screen(page, "#unkept")
    send(page, "ice at a3")
    assert (page.text_content("#a3 title"), other_games(page)) == ("a3, ice", [])
    page.click("#new")
    click(page, "#start")
    page.click("#cancel")
    assert (len(events(page)), asked) == (2, ["confirm"])
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    assert asked == ["confirm", "beforeunload"]


def test_what_the_page_of_0_2_0_stored_opens_whole(new_tab):
    def stored(roll, **more):
        start = black_ice.new_game(players={"red": "Ann", "yellow": "Hal"}, given="empty board")
        record = json.loads(Record(black_ice.GAME, start).append(roll, "rolled 6,6,6").to_json())
        for newer in "finish_block", "rear_ending":
            del record["start"]["rules"][newer]
        undone = [["rolled 4,4,4", "rolled 5,5,5"]]
        return {
            "id": roll,
            "record": record,
            "computer": ["yellow"],
            "marks": [0],
            "undone": undone,
        } | more

    page = new_tab()
    kept = [stored("rolled 1,1,1", time=2), stored("rolled 2,2,2", time=1)]
    set_up = {"computer": [], "players": {"red": ["Di"]}, "options": {"senior_gap": "4"}}
    page.evaluate(
        "([game, ...rest]) => [sessionStorage.game, localStorage.kept, localStorage.setUp] = [game, ...rest]",
        [json.dumps(each) for each in (stored("rolled 1,1,1"), kept, set_up)],
    )
    page.reload()
    assert events(ready(page)) == ["rolled 1,1,1", "rolled 6,6,6"]
    assert other_games(page) == [
        ["you play red (Ann), and the computer plays yellow (Hal).", "2 events"]
    ]
    pick(page)
    click(page, "#redo")
    assert events(page) == ["rolled 2,2,2", "rolled 6,6,6", "rolled 4,4,4", "rolled 5,5,5"]
    page = new_tab()
    assert len(other_games(page)) == 2
    assert saved(page).start == black_ice.new_game(
        black_ice.Rules(senior_gap=4), players={"red": "Di"}
    )


def test_what_the_page_of_0_3_0_stored_opens_whole_and_is_played_on_in_place(new_tab):
    def stored(roll, time):
        record = Record(black_ice.GAME, black_ice.new_game(given="empty board")).append(roll)
        key = {"record": json.loads(record.to_json()), "undone": [["rolled 4,4,4"]]}
        rest = {"computer": [], "marks": [0], "status": "As it was.", "turn": 2, "begun": True}
        return key, rest | {"time": time}

    page = new_tab()
    page.evaluate(
        """(games) => {
            for (const [key, rest] of games) localStorage[JSON.stringify(key)] = JSON.stringify(rest);
            sessionStorage.game = JSON.stringify({ ...games[0][0], ...games[0][1] });
        }""",
        [stored("rolled 1,1,1", 2), stored("rolled 2,2,2", 1)],
    )
    ready(page.reload() and page)
    assert (events(page), other_games(page)) == (["rolled 1,1,1"], [[HOT_SEAT, "As it was."]])
    send(page, "3 3 3")
    pick(page)
    click(page, "#redo")
    assert all_kept(new_tab()) == [
        ["rolled 1,1,1", "rolled 3,3,3"],
        ["rolled 2,2,2", "rolled 4,4,4"],
    ]
