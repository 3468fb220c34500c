import pytest

from simulation.browser import PHONE, Device, launched, served_game


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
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
