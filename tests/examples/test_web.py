import json
from random import Random
from threading import Thread

import pytest
from optional import chromium, need

from tabletop_rules import Record, black_ice

web = need("black_ice_web", "web")


@pytest.mark.parametrize(
    ("path", "request_", "status"),
    [
        ("event", {"json": {"text": "rolled 9,9,9"}}, 409),
        ("event", {"json": {"text": "wat \ud800"}}, 400),
        ("event", {"json": {"text": 3}}, 400),
        ("event", {"json": ["text"]}, 400),
        ("event", {"data": "{", "content_type": "application/json"}, 400),
        ("event", {"data": b"\xff", "content_type": "application/json"}, 400),
        ("event", {"data": "[" * 500_000, "content_type": "application/json"}, 400),
        ("new", {"data": '{"text": ""}', "content_type": "text/plain"}, 415),
        ("new", {"json": {"text": "x" * 1_000_001}}, 413),
        ("new", {"json": {"text": ""}, "headers": {"Host": "elsewhere.example"}}, 400),
        ("resume", {"json": {"text": '{"format": 1}'}}, 400),
        ("cheat", {"json": {"text": ""}}, 404),
    ],
    ids=range(12),
)
def test_a_bad_request_harms_no_game(path, request_, status):
    client = web.create_app(Random(0)).test_client()
    client.post("/api/fill", json={"text": ""})
    before = client.get("/api/save").data
    response = client.post(f"/api/{path}", **request_)
    assert (response.status_code, bool(response.json["message"])) == (status, True)
    assert client.get("/api/save").data == before
    assert len(json.loads(before)["events"]) == 74


@pytest.fixture
def page():
    playwright, browser_path = need("playwright.sync_api", "dev"), chromium()
    server = web.make_server("127.0.0.1", 0, web.create_app(Random(3)), threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    errors = []
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=browser_path, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(f"http://127.0.0.1:{server.port}/")
        ready(page)
        yield page
        browser.close()
    server.shutdown()
    server.server_close()
    assert not errors


def ready(page):
    page.wait_for_selector("#controls:not([disabled])")


def click(page, selector):
    page.click(selector)
    ready(page)


def resume(page, path):
    with page.expect_response("**/api/resume"):
        page.set_input_files("#file", path)
    ready(page)


def test_from_placing_to_a_winner(page, tmp_path):
    page.select_option("#token", "ice")
    click(page, "#c17")
    assert page.text_content("#c17 title") == "c17, ice"
    click(page, "#c17")
    assert "already has a token" in page.inner_text("#refusal")
    page.screenshot(path=tmp_path / "placing.png")
    click(page, "#undo")
    assert (page.text_content("#c17 title"), page.inner_text("#refusal")) == ("c17", "")

    click(page, "#fill")
    page.fill("#text", "rolled 3 5 1")
    click(page, "#typed button:not([type])")
    assert page.inner_text("#log li").startswith("rolled 3,5,1 Red small drives from a0 to a3.")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / "save.json")
    saved = page.inner_html("#board")

    for _ in range(500):
        if page.inner_text("#status").startswith("Winner"):
            break
        click(page, "#fill" if page.is_visible("#fill") else "#chance")
    assert " wins with " in page.inner_text("#log li")
    page.screenshot(path=tmp_path / "won.png")

    resume(page, tmp_path / "save.json")
    assert page.inner_html("#board") == saved


def test_moves_play_out_from_the_effects_and_names_stay_text(page, tmp_path):
    name = "<img src=x onerror=boom()>"
    start = black_ice.new_game(
        players={"red": name}, given=["finger 5 at a3", "yellow small at c2"]
    )
    (tmp_path / "save.json").write_text(Record(black_ice.GAME, start).to_json())
    page.emulate_media(reduced_motion="no-preference")
    page.reload()
    ready(page)
    resume(page, tmp_path / "save.json")
    assert name in page.inner_text("#status")
    assert page.locator("img").count() == 0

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
