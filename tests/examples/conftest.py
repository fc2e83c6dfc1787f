"""A server for the web example, and Chromium's tabs on it."""

from random import Random
from threading import Thread

import optional
import pytest
from web_page import LAPTOP, ready


class Server:
    """It listens on this machine only, and holds one port throughout.

    So a restart is played, not real: a port that is given up cannot be relied on to be free again.
    """

    host = "127.0.0.1"

    def __init__(self):
        self.web = optional.need("black_ice_web", "web")
        self.listener = self.web.make_server("127.0.0.1", 0, None, threaded=True)
        self.port = self.listener.port

    def start(self):
        """Answer with a new app, which knows nothing of the last."""
        self.listener.app = self.web.create_app(Random(3), self.host)
        self.listener.verify_request = lambda *_: True

    def stop(self):
        """Close each connection unanswered."""
        self.listener.verify_request = lambda *_: False


@pytest.fixture
def server():
    server = Server()
    server.start()
    Thread(target=server.listener.serve_forever, daemon=True).start()
    yield server
    server.listener.shutdown()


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
