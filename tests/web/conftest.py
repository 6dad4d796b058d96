import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from hexcrawl.web.server import listen, make_server
from hexcrawl.web.shelf import Shelf


@dataclass
class Site:
    address: str
    games: Path
    client: httpx.Client

    def post(self, path, body, **query):
        return self.client.post(f"/api/{path}", json=body, params=query)

    def get(self, path, **query):
        return self.client.get(f"/api/{path}", params=query)

    def upload(self, text, name="mine.toml", **query):
        return self.client.post("/api/maps", content=text, params={"name": name, **query})

    def wait_for_dice(self):
        while self.get("status").json()["dice"] != "ready":
            time.sleep(0.05)


@contextmanager
def running(shelf, games, **options):
    with listen(0) as listener:
        host, port = listener.getsockname()
        server = make_server(shelf, port=port, games=games, **options)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=f"http://{host}:{port}", trust_env=False, timeout=240) as client:
                site = Site(f"http://{host}:{port}/", games, client)
                site.wait_for_dice()
                yield site
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A server of our own on this machine, with the bundled maps."""
    games = tmp_path_factory.mktemp("site") / "games"
    games.mkdir()
    with running(Shelf(), games) as site:
        yield site


@pytest.fixture
def own_site():
    """Start another server: with own_site(shelf, folder) as site."""
    return running


# Playwright keeps an event loop running in this thread, so it must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    from browsers import launch
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


class Visit:
    """A user at the page, with the errors that the browser has logged."""

    def __init__(self, context, address):
        self.context, self.errors = context, []
        context.set_default_timeout(20_000)
        context.on("console", self._log)
        context.on("weberror", lambda it: self.errors.append(str(it.error)))
        self.open(address)

    def _log(self, message):
        if message.type in ("error", "warning"):
            self.errors.append(f"{message.text} at {message.location['url']}")

    def open(self, address):
        self.page = self.context.new_page()
        self.page.goto(address)
        self.page.wait_for_selector("canvas[aria-busy=false]")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("canvas[aria-busy=false]")

    def at(self, where):
        """Return the point of the window where a place or a hex is."""
        return self.page.evaluate(
            """where => {
              const { view } = document.getElementById("map"), box = view.canvas.getBoundingClientRect();
              const [x, y] = view.screenOf(view.world.find(where));
              return [box.x + x, box.y + y];
            }""",
            where,
        )

    def click(self, *places, **options):
        for where in places:
            self.page.mouse.click(*self.at(where), **options)

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def view(self, expression):
        return self.page.evaluate(f"document.getElementById('map').view.{expression}")

    def expect_refusal(self):
        """Accept the line that the browser itself logs for an answer of 400."""
        assert any("status of 400" in it for it in self.errors)
        self.errors[:] = [it for it in self.errors if "status of 400" not in it]


@pytest.fixture
def visit(browser, site):
    """Open the page: visit("#map=valley"). The test fails if the browser logs any error."""
    visits = []

    def start(fragment="", at=site, **options):
        context = browser.new_context(**{"viewport": {"width": 1300, "height": 800}, **options})
        visits.append(Visit(context, at.address + fragment))
        return visits[-1]

    yield start
    for it in visits:
        it.context.close()
    assert [error for it in visits for error in it.errors] == []
