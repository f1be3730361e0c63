import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rigs.phones import PATIENT, PHONE, launch

expect.set_options(timeout=45_000)


class Phone:
    """A page in a browser of its own. It may not log an error, as asking another host would."""

    def __init__(self, browser, expect=None, **options):
        options = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"} | options
        self.page, self.problems = browser.new_context(**options).new_page(), []
        self.page.set_default_timeout(45_000)
        self.page.add_init_script(PATIENT)
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))

        def on_console(message):
            if message.type == "error" and not (expect and expect in message.text):
                self.problems.append(message.text)

        self.page.on("console", on_console)

    def wipe(self, url):
        """It keeps only its cache, which saves two thirds of the work of loading a page."""
        self.page.goto(f"{url}/healthz")
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.context.clear_cookies()


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def _spare_phones():
    return []


@pytest.fixture
def phone(browser, _spare_phones, server):
    """Gives pages. One with no options is lent, so ask for a `new` one to add scripts or routes."""
    lent, own = [], []

    def take(*, new=False, **options):
        if new or options:
            own.append(Phone(browser, **options))
            return own[-1].page
        lent.append(_spare_phones.pop() if _spare_phones else Phone(browser))
        page = lent[-1].page
        page.add_init_script = page.route = page.route_web_socket = None
        return page

    yield take
    for each in own:
        each.page.context.close()
    for each in reversed(lent):
        each.wipe(server.url)
    assert [problem for each in lent + own for problem in each.problems] == []
    _spare_phones += reversed(lent)


@pytest.fixture
def page(phone):
    """One page, whose edits and files the server may refuse."""
    return phone(expect="400")
