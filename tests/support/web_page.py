"""Working the web example's page, as a player does."""

import pytest

from tabletop_rules import Record, black_ice

LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
each_screen = pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])


def ready(page):
    page.wait_for_selector('main[aria-busy="false"]')
    return page


def click(page, selector):
    page.click(selector)
    ready(page)


def send(page, *lines):
    for line in lines:
        page.fill("#text", line)
        page.press("#text", "Enter")
        ready(page)


def hold_requests(page):
    """Until the page's `letThrough()` is called."""
    page.evaluate("""() => {
        const [real, gate] = [fetch, new Promise((resolve) => (window.letThrough = resolve))];
        window.fetch = (...request) => gate.then(() => real(...request));
    }""")


def log(page):
    return page.locator("#log li").all_text_contents()[::-1]


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return Record.from_json(black_ice.GAME, download.value.path().read_bytes())


def events(page):
    return [str(event) for event in saved(page).events]


def placed(page, team):
    steps = saved(page).replay()
    return [
        each.token
        for step in steps
        for each in step.effects
        if each.kind == "placed" and each.team == team
    ]


def choose_file(page, save, encoding="utf-8"):
    page.set_input_files(
        "#file", {"name": "a.json", "mimeType": "text/plain", "buffer": save.encode(encoding)}
    )
    ready(page)


def resume(page, *played, computer=False, **set_up):
    choose_file(
        page, Record(black_ice.GAME, black_ice.new_game(**set_up)).append(*played).to_json()
    )
    page.set_checked('[name="computer"][value="yellow"]', computer)
    click(page, "#start")


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_on_screen(page, selector):
    box, size = page.locator(selector).bounding_box(), page.viewport_size
    corner = box["x"] + box["width"], box["y"] + box["height"]
    return (
        min(box["x"], box["y"]) >= 0 and corner[0] <= size["width"] and corner[1] <= size["height"]
    )


def other_games(page):
    """The lines of each entry in Other games, without its time."""
    click(page, "#kept")
    entries = [
        each.locator("span").all_text_contents()[:2] for each in page.locator("#games li").all()
    ]
    page.keyboard.press("Escape")
    return entries


def pick(page, nth=0):
    click(page, "#kept")
    click(page, f"#games li:nth-child({nth + 1}) button:first-child")
