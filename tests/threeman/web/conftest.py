import pytest

from simulation import chromium, webkit
from simulation.devices import PHONE
from simulation.pads import hosted

NO_WEBKIT = pytest.mark.skipif(not webkit.is_installed(), reason="needs webkit2gtk-driver and xvfb")


@pytest.fixture(
    scope="module",
    params=[pytest.param(chromium, id="chromium"), pytest.param(webkit, id="webkit", marks=NO_WEBKIT)],
)
def browser(request):
    """For one engine alone, mark a test `parametrize("browser", [chromium], indirect=True)`."""
    with request.param.launched() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. No page may throw, break its policy or ask another server."""
    devices = []

    def visit(url, kind=PHONE):
        devices.append(browser.open(url, kind))
        return devices[-1]

    yield visit
    assert not [fault for device in devices for fault in device.close()]


@pytest.fixture
def game():
    """Sam has the hat, and rolls."""
    with hosted(["Sam", "Alex", "Tom"]) as game:
        yield game
