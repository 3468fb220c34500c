"""Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager
from os import environ
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from simulation.devices import PHONE, Device

IN_FIREFOX = environ.get("THREEMAN_BROWSER") == "firefox"


@contextmanager
def launched(*flags):
    """The system's Chromium, or else Playwright's own. Debian's Firefox can stand in, over WebDriver BiDi."""
    with sync_playwright() as playwright:
        if IN_FIREFOX:
            browser = playwright.firefox.launch(
                executable_path=shutil.which("firefox-esr"), channel="moz-firefox"
            )
        else:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        with browser:
            yield Chromium(browser)


def with_a_microphone(wav):
    """Flags for a browser whose microphone plays that file, over and over, and asks no permission."""
    return (
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-audio-capture={wav}",
    )


def lock(device, locked=True):
    """Hides the page as a locked screen does. Playwright keeps every page visible by itself."""
    device.run(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        locked,
    )


class Chromium:
    def __init__(self, browser):
        self._browser = browser

    def open(self, url, kind=PHONE):
        """A `kind` holds any options of a Playwright context."""
        options = {"viewport": kind["viewport"]} if IN_FIREFOX else kind | {"reduced_motion": "reduce"}
        return ChromiumDevice(self._browser.new_context(**options).new_page(), url, options.get("has_touch"))


class ChromiumDevice(Device):
    """`page` is there for what only Playwright can do."""

    def __init__(self, page, url, has_touch):
        super().__init__()
        self.page, self._has_touch, self._faults = page, has_touch, []
        host = urlsplit(url).hostname
        page.on("pageerror", lambda error: self._faults.append(error))
        page.on("console", lambda message: "Policy" in message.text and self._faults.append(message.text))
        page.on(
            "request", lambda asked: urlsplit(asked.url).hostname == host or self._faults.append(asked.url)
        )
        page.goto(url)
        self.wait_for("main")

    def run(self, function, *arguments):
        return self.page.evaluate(f"given => ({function})(...given)", list(arguments))

    def click(self, x, y, times=1):
        if self._has_touch and times == 1:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y, click_count=times)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def resize(self, kind):
        self.page.set_viewport_size(kind["viewport"])

    def reload(self):
        self.page.reload()
        self.wait_for("main")

    def screenshot(self):
        return self.page.screenshot()

    def close(self):
        self.page.context.close()
        return self._faults
