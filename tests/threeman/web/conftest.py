import shutil

import pytest

from simulation.browser import PHONE, Device, launched, served_game

NO_FIREFOX = pytest.mark.skipif(not shutil.which("firefox-esr"), reason="firefox-esr is not installed")


def pytest_generate_tests(metafunc):
    """A test that asks for `also_in_firefox` runs in both browsers."""
    if "browser" in metafunc.fixturenames:
        firefox = [pytest.param("firefox-esr", marks=NO_FIREFOX)] * (
            "also_in_firefox" in metafunc.fixturenames
        )
        metafunc.parametrize("browser", ["chromium", *firefox], indirect=True, scope="module")


@pytest.fixture
def also_in_firefox():
    pass


@pytest.fixture(scope="module")
def browser(request):
    with launched(request.param) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. No page may throw, break its policy or ask another server."""
    devices = []

    def visit(url, kind=PHONE):
        devices.append(Device(browser, url, kind))
        return devices[-1]

    yield visit
    for device in devices:
        device.page.context.close()
    assert not [fault for device in devices for fault in device.faults]


@pytest.fixture
def game(home):
    """Sam has the hat, and rolls."""
    with served_game(home, ["Sam", "Alex", "Tom"]) as game:
        yield game
