"""The web example in Firefox, which Mozilla's Marionette drives."""

import pytest
from optional import firefox as path_of_firefox
from optional import need

marionette = need("marionette_driver.marionette", "dev")
Wait = need("marionette_driver", "dev").Wait


@pytest.fixture
def firefox(tmp_path):
    firefox = marionette.Marionette(
        bin=path_of_firefox(),
        app="fxdesktop",
        headless=True,
        port=0,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "firefox.log"),
        prefs={"ui.prefersReducedMotion": 1},
    )
    firefox.start_session()
    yield firefox
    firefox.cleanup()


def test_placing_by_a_click_rolling_and_reloading(server, firefox):
    def find(selector):
        Wait(firefox, 30).until(
            lambda _: firefox.find_elements("css selector", "[aria-busy=false]")
        )
        return firefox.find_element("css selector", selector)

    firefox.navigate(f"http://127.0.0.1:{server.port}/")
    find("#a3 > rect").click()
    assert find("#log li:last-child").text == "Red places toll at a3."
    find("#fill").click()
    find("#chance").click()
    log, status = find("#log").text, find("#status").text
    assert "Red rolls" in log
    firefox.refresh()
    assert (find("#log").text, find("#status").text) == (log, status)
