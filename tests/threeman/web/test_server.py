"""The pad's server, over real connections to loopback."""

import socket
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from itertools import count

import httpx
import ifaddr
import msgspec
import psutil
import pytest
from msgspec.structs import replace

from simulation.browser import busy_pad
from threeman.views.pad import Pad
from threeman.web import access, feed, server, site
from threeman.web.addresses import LOOPBACK, own_addresses
from threeman.web.server import WebPad

PAD = busy_pad()
UNDO = {"line": "undo", "step": 0}


class Referee(list):
    """Keeps the lines that count. Each one moves the game on a step."""

    def __call__(self, line, step):
        counted = Future()
        counted.set_result(step == len(self))
        if counted.result():
            self.append(line)
        return counted


@contextmanager
def serving(referee, share=False):
    with WebPad(referee, share=share, port=0) as web:
        url = httpx.URL(web.url).copy_with(host=LOOPBACK)
        with httpx.Client(base_url=url, trust_env=False, verify=False) as client:
            yield web, client


@contextmanager
def following(client):
    with client.stream("GET", "events") as stream:
        lines = (line for line in stream.iter_lines() if line.startswith("data: "))
        yield (msgspec.json.decode(line.removeprefix("data: "), type=Pad) for line in lines)


def adapters(*addresses):
    return lambda: [ifaddr.Adapter("net", "net", [ifaddr.IP(address, 24, "net") for address in addresses])]


@pytest.fixture
def referee():
    return Referee()


@pytest.fixture
def local(referee):
    with serving(referee) as served:
        yield served


@pytest.fixture
def shared(referee, monkeypatch):
    """Shared in every way, except that a test never opens a port to the network."""
    monkeypatch.setattr(server, "EVERY_INTERFACE", LOOPBACK)
    monkeypatch.setattr(ifaddr, "get_adapters", adapters("192.168.1.20"))
    with serving(referee, share=True) as served:
        yield served


def test_a_pad_that_is_not_shared_listens_on_loopback_alone(local):
    _, client = local
    listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert [address.ip for address in listening if address.port == client.base_url.port] == [LOOPBACK]


def test_the_page_may_load_only_its_own_files(local):
    page = local[1].get("")
    assert "Three Man" in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")


def test_the_shared_link_names_the_home_network_and_a_new_secret(shared, referee):
    web, client = shared
    assert httpx.URL(web.url).host == "192.168.1.20"
    assert client.get("").status_code == 200
    assert client.post("tap", json=UNDO).status_code == 204
    assert set(web.qr) == set(" ▀▄█\n")
    with serving(referee, share=True) as (_, other):
        assert other.base_url.path != client.base_url.path


def test_the_address_that_a_phone_can_reach_comes_first(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", adapters("169.254.3.4", "172.17.0.1", "192.168.1.20"))
    assert own_addresses() == ["192.168.1.20", "172.17.0.1", "169.254.3.4", LOOPBACK]


def test_without_the_secret_everything_is_forbidden(shared, referee):
    _, client = shared
    secret = client.base_url.path.strip("/")
    for root in ("", "/wrong", "/sécret", f"/{secret[:-1]}", f"/{secret}x"):
        for method, path in (("GET", ""), ("GET", "pad.js"), ("GET", "events"), ("POST", "tap")):
            url = client.base_url.copy_with(path=f"{root}/{path}")
            assert client.request(method, url, json=UNDO).status_code == 403
    assert not referee


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 204),
        ({"Host": "192.168.1.20:1"}, 204),
        ({"Host": "party.example"}, 403),
        ({"Host": "127.0.0.1.party.example"}, 403),
        ({"Origin": "http://party.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_this_computers_own_page_may_tap(shared, referee, headers, status):
    assert shared[1].post("tap", json=UNDO, headers=headers).status_code == status
    assert len(referee) == (status == 204)


def test_two_taps_on_one_step_count_once(local, referee):
    first, second = (local[1].post("tap", json={"line": "rolled 4 and 5", "step": 0}) for _ in range(2))
    assert (first.status_code, second.status_code) == (204, 409)
    assert referee == ["rolled 4 and 5"]


def test_a_bad_tap_never_reaches_the_referee(local, referee):
    _, client = local
    for body in (b"", b"[]", b'{"line": "undo"}', b'{"line": "\xff", "step": 0}'):
        assert client.post("tap", content=body).status_code == 400
    for line in ("", "undo\n", "\x1b[2J", "x" * (site.LONGEST_LINE + 1), 7):
        assert client.post("tap", json={"line": line, "step": 0}).status_code == 400
    assert client.post("tap", content=iter([b" " * site.LARGEST_BODY] * 2)).status_code == 413
    assert not referee


def test_a_flood_of_taps_is_cut_short(local, referee, monkeypatch):
    monkeypatch.setattr(access, "ALLOWANCE_PER_SECOND", 0)
    allowed = access.FULL_ALLOWANCE // access.TAP_COST
    taps = [local[1].post("tap", json=UNDO | {"step": step}) for step in range(allowed + 1)]
    assert taps[-1].status_code == 429
    assert len(referee) == allowed


def test_a_slow_referee_may_still_answer(monkeypatch):
    monkeypatch.setattr(site, "REFEREE_SECONDS", 0.01)
    counted = Future()
    with serving(lambda *_: counted) as (_, client):
        assert client.post("tap", json=UNDO).status_code == 503
    assert not counted.cancelled()


def test_a_page_starts_from_the_newest_pad_and_follows(local):
    web, client = local
    web.show(PAD)
    web.show(replace(PAD, step=2))
    with following(client) as pads:
        assert next(pads).step == 2
        web.show(replace(PAD, step=3))
        assert next(pads) == replace(PAD, step=3)


def test_a_quiet_table_keeps_a_pulse(local, monkeypatch):
    monkeypatch.setattr(feed, "PULSE_SECONDS", 0.01)
    web, client = local
    web.show(PAD)
    with client.stream("GET", "events") as stream:
        assert "event: pulse" in stream.iter_lines()


def test_a_stalled_page_holds_nobody_up_and_skips_ahead(local):
    web, client = local
    last = 300
    with following(client) as stalled, following(client) as lively:
        for step in range(1, last + 1):
            web.show(replace(PAD, step=step, said="long " * 10_000))
            assert next(lively).step == step
        backlog = next(seen for seen in count(1) if next(stalled).step == last)
    assert backlog < last / 2


def test_streams_are_limited_and_a_closed_one_frees_its_place(local):
    _, client = local
    with ExitStack() as pages:
        streams = [pages.enter_context(client.stream("GET", "events")) for _ in range(site.MOST_PAGES + 1)]
        assert [stream.status_code for stream in streams] == [200] * site.MOST_PAGES + [503]
    with client.stream("GET", "events") as stream:
        assert stream.status_code == 200


def test_closing_sends_the_last_pad_then_hangs_up_in_silence(referee, capfd, caplog):
    with httpx.Client(trust_env=False) as client, ExitStack() as page:
        with WebPad(referee, share=False, port=0) as web:
            client.base_url = web.url
            pads = page.enter_context(following(client))
            web.show(PAD)
        assert next(pads) == PAD
        with pytest.raises(httpx.TransportError):
            next(pads)
    web.show(PAD)
    assert capfd.readouterr() == ("", "")
    assert not caplog.records


def test_a_busy_port_is_named(referee):
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(OSError, match=rf"^Cannot serve the pad on port {port}: .*in use.*$"):
            WebPad(referee, share=False, port=port)
