"""What people do that no page asks for: a double tap, the Back button, a link in the wrong box."""

import time

import pytest
from playwright.sync_api import expect

from tests.rigs.phones import add_bots, seat


class Finger:
    """Each tap says when it was made, so a stall of the machine changes nothing."""

    def __init__(self, page, kind="pen"):
        self.page, self.kind, self.time = page, kind, time.time()
        self.input = page.context.new_cdp_session(page)

    def tap(self, control, after=9):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._press(after, 1)

    def again(self):
        """A pen stands for an iPhone, where the second tap is counted as a first."""
        self._press(0.2, 2 if self.kind == "mouse" else 1)

    def _press(self, after, count):
        self.time += after
        press = {"button": "left", "clickCount": count, "pointerType": self.kind, **self.at}
        for half in ("mousePressed", "mouseReleased"):
            self.input.send(
                "Input.dispatchMouseEvent", {"type": half, "timestamp": self.time, **press}
            )


@pytest.mark.parametrize("kind", ["pen", "mouse"])
def test_a_double_tap_does_not_press_what_has_come_under_the_finger(server, phone, kind):
    page = phone()
    seat(server, page)
    add_bots(page, 3)
    finger, members = Finger(page, kind), page.locator(".members li")
    finger.tap(members.nth(1).locator("button"))
    expect(members).to_have_count(3)
    finger.again()
    finger.tap(page.locator("#own .sit"))
    expect(page.locator("#own .sit")).to_have_text("Take a seat")
    expect(members).to_have_count(3)
    finger.again()
    add_bots(page, 1)  # by its answer, the server has dealt with every tap
    expect(page.locator("#own .sit")).to_have_text("Take a seat")
    finger.tap(page.locator("#own .sit"))
    expect(page.locator("#own .sit")).to_have_text("Just watch")


def test_a_button_that_stays_put_takes_two_quick_taps(server, phone):
    page = phone()
    page.goto(f"{server.url}/scorepad")
    for name in "AB":
        page.fill("#player", name)
        page.press("#player", "Enter")
    page.select_option("#scoring", "jedisjeux")
    page.select_option("#scoring", "wins")
    finger = Finger(page)
    finger.tap(page.locator("#undo"))
    finger.again()
    expect(page.locator("#scoring")).to_have_value("booklet")
