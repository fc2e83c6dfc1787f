"""A server for the web example, and Chromium's tabs on it."""

from random import Random
from threading import Thread

import optional
import pytest
from web_page import LAPTOP, ready


class Server:
    port, host = 0, "127.0.0.1"

    def start(self):
        """With a new app, which knows nothing of the last. It always listens on this machine only."""
        web = optional.need("black_ice_web", "web")
        app = web.create_app(Random(3), self.host)
        self.server = web.make_server("127.0.0.1", self.port, app, threaded=True)
        self.port = self.server.port
        Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def server():
    server = Server()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def screen():
    return LAPTOP


@pytest.fixture
def context(screen):
    """One browser's profile. It knows this machine as `laptop.test` too, as a phone might."""
    playwright, errors = optional.need("playwright.sync_api", "dev"), []
    flags = [
        "--disable-quic",
        "--no-proxy-server",
        "--host-resolver-rules=MAP laptop.test 127.0.0.1",
    ]
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=optional.chromium(), args=flags)
        context = browser.new_context(reduced_motion="reduce", **screen)
        context.on("weberror", lambda error: errors.append(error.error.message))
        yield context
        browser.close()
    assert not errors


@pytest.fixture
def new_tab(server, context):
    def new_tab(host="127.0.0.1"):
        page = context.new_page()
        page.goto(f"http://{host}:{server.port}/")
        return ready(page)

    return new_tab


@pytest.fixture
def page(new_tab):
    return new_tab()
