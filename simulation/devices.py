"""A page, used as a person would, in any browser."""

import math
import re
import time
from abc import ABC, abstractmethod
from typing import NamedTuple

PATIENCE_SECONDS = 15
DOUBLE_TAP_SECONDS = 0.55
NEAR = 30  # pixels

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}  # an iPhone SE, less Safari's bars
NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 480}}
SIDEWAYS_PHONE = PHONE | {"viewport": {"width": 667, "height": 331}}
TV = {"viewport": {"width": 1920, "height": 1080}}
UPRIGHT_TV = {"viewport": {"width": 1080, "height": 1920}}
SMALL_TV = {"viewport": {"width": 800, "height": 600}}

_VISIBLE = "selector => [...document.querySelectorAll(selector)].filter(each => each.getClientRects().length)"
_MIDDLE = f"""(selector, pattern) => {{
    const sheet = document.querySelector("dialog[open]") ?? document;
    const label = each => (each.getAttribute("aria-label") ?? each.textContent).trim();
    const found = ({_VISIBLE})(selector).find(each =>
        sheet.contains(each) && !each.matches(":disabled") && new RegExp(pattern).test(label(each)));
    if (!found) return null;
    const middle = (box = found.getBoundingClientRect()) => [box.x + box.width / 2, box.y + box.height / 2];
    const isOnTop = () => (found.closest("button") ?? found).contains(document.elementFromPoint(...middle()));
    if (!isOnTop()) found.scrollIntoView({{ block: "center" }});
    return isOnTop() && middle();
}}"""
_SET = """(selector, value) => {
    const field = document.querySelector(selector);
    field.value = value;
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
}"""


class Target(NamedTuple):
    selector: str
    label: str = ""  # a pattern


def until(look, accepts=bool):
    """What `look` gives, once it is acceptable."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not accepts(seen := look()):
        assert time.monotonic() < deadline, f"Still {seen!r}"
        time.sleep(0.04)
    return seen


class Device(ABC):
    def __init__(self):
        self._last_tap = 0, 0, -math.inf

    @abstractmethod
    def run(self, function, *arguments):
        """Calls a JavaScript function in the page."""

    @abstractmethod
    def click(self, x, y, times=1): ...

    @abstractmethod
    def keys(self, *keys): ...

    @abstractmethod
    def resize(self, kind): ...

    @abstractmethod
    def reload(self): ...

    @abstractmethod
    def screenshot(self): ...

    @abstractmethod
    def close(self):
        """Gives the page's faults: what it threw, and where it broke its policy."""

    @staticmethod
    def seat(player):
        return Target(".seat .name, .guest .name", f"^{re.escape(player)}$")

    @staticmethod
    def key(first, second):
        """The label of a roll's key."""
        return f"{max(first, second)} and {min(first, second)}"

    def middle(self, target):
        """Of an uncovered target, or the button with that label, in the sheet if one is open."""
        if not isinstance(target, Target):
            target = Target("button", getattr(target, "pattern", None) or f"^{re.escape(target)}$")
        return until(lambda: self.run(_MIDDLE, *target) or target, lambda found: found is not target)

    def press(self, *targets, times=1):
        """Each too slowly to be taken for the second half of a double tap."""
        for target in targets:
            *last, at = self._last_tap
            if math.dist(last, self.middle(target)) < NEAR:
                time.sleep(max(at + DOUBLE_TAP_SECONDS - time.monotonic(), 0))
            self.click(*(middle := self.middle(target)), times)
            self._last_tap = *middle, time.monotonic()

    def roll(self, first, second):
        self.press(self.key(first, second))

    def fill(self, selector, value):
        """A box or a list of choices."""
        self.wait_for(selector)
        self.run(_SET, selector, value)

    def each(self, selector, read="each.textContent"):
        """Something about each visible element."""
        return self.run(f"selector => ({_VISIBLE})(selector).map(each => {read})", selector)

    def wait_for(self, selector):
        until(lambda: self.each(selector, "true"))

    def shows(self, selector, words):
        until(lambda: self.each(selector), lambda texts: any(words in text for text in texts))

    def shows_all(self, selector, wanted, read="each.textContent"):
        until(lambda: self.each(selector, read), list(wanted).__eq__)

    def shows_table(self, rolling, drinks):
        self.shows_all(".token", (f"{count} drinks" for count in drinks))
        self.shows_all(".rolling .name", [rolling])

    def shows_calls(self, *heard):
        """All that the page lists, oldest first."""
        self.shows_all("#calls q", reversed(heard))
