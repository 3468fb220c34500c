"""The pad's server, over real connections to loopback."""

import json
import socket
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from itertools import count

import httpx
import ifaddr
import psutil
import pytest
from msgspec.structs import replace

from simulation.pads import Hosted, busy_evening, showing
from threeman.referee.call import Reply
from threeman.storage.links import Link
from threeman.web import access, feed, server, site, taps
from threeman.web.addresses import LOOPBACK
from threeman.web.server import WebPad

PLAYING, OVER = busy_evening(rolls=5)


def tap(intent, **fields):
    return {
        "id": "1",
        "phone": "phone-1",
        "words": "a tap",
        "step": 2,
        "seen": 1,
        "command": {"intent": intent, **fields},
    }


UNDO = tap("undo")


def numbered(throw, **changes):
    return PLAYING._replace(pad=replace(PLAYING.pad, throw=throw, **changes))


class Referee(list):
    """Keeps what reaches it."""

    def hear(self, call):
        self.append(call)
        answer = Future()
        answer.set_result(Reply("", []))
        return answer


@contextmanager
def serving(hear, shared=False):
    with (
        showing(hear, shared) as web,
        httpx.Client(base_url=web.url, trust_env=False, verify=False) as client,
    ):
        yield web, client


@contextmanager
def following(client):
    with client.stream("GET", "events") as stream:
        yield (
            json.loads(line.removeprefix("data: "))
            for line in stream.iter_lines()
            if line.startswith("data: ")
        )


@pytest.fixture
def referee():
    return Referee()


@pytest.fixture
def local(referee):
    with serving(referee.hear) as served:
        yield served


@pytest.fixture
def shared(referee, monkeypatch):
    home_network = ifaddr.Adapter("net", "net", [ifaddr.IP("192.168.1.20", 24, "net")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [home_network])
    with serving(referee.hear, shared=True) as served:
        yield served


def test_a_pad_that_is_not_shared_listens_on_loopback_alone(local):
    _, client = local
    listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert [address.ip for address in listening if address.port == client.base_url.port] == [LOOPBACK]


def test_the_page_may_load_only_its_own_files(local):
    page = local[1].get("")
    assert "Three Man" in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")


def test_the_shared_link_works_until_the_host_changes_it(shared):
    web, client = shared
    assert set(web.invitation.partition("\n")[2]) == set(" ▀▄█\n")
    assert client.post("tap", json=UNDO).status_code == 204
    new = client.post("link").json()["url"]
    assert client.get("").status_code == 403
    assert client.get(new).status_code == 200
    assert new in web.invitation


def test_a_guest_cannot_change_the_link(shared, monkeypatch):
    monkeypatch.setattr(
        server, "own_addresses", lambda: ["192.168.1.20"]
    )  # so that loopback stands for a guest
    assert shared[1].post("link").status_code == 403
    assert shared[1].get("link").json()["may_change"] is False


@pytest.mark.parametrize("pad", ["local", "shared"])
def test_without_the_secret_everything_is_forbidden(request, pad, referee):
    _, client = request.getfixturevalue(pad)
    secret = client.base_url.path.strip("/")
    for root in ("", "/wrong", "/sécret", f"/{secret[:-1]}", f"/{secret}x"):
        for path in ("", "pad.js", "events", "tap", "preview", "menu/table", "link", "qr.svg"):
            url = client.base_url.copy_with(path=f"{root}/{path}")
            assert client.get(url).status_code == client.post(url, json=UNDO).status_code == 403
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


def test_a_tap_is_played_once_however_often_it_is_sent():
    with Hosted(["Sam", "Alex", "Tom"]) as game, serving(game.inbox.post) as (_, client):
        sent = tap("roll", dice=[4, 5]) | {"step": game.pad.step}
        assert [client.post("tap", json=sent).status_code for _ in range(2)] == [204, 204]
        assert (game.snapshot.game.rolls, len(game.pad.calls)) == (1, 1)


def test_a_tap_after_the_ending_is_told_so(local, referee):
    web, client = local
    web.show(OVER)
    with following(client) as pads:
        next(pads)
    assert "the game is over" in client.post("tap", json=UNDO).text
    assert not referee


@pytest.mark.parametrize("path", ["tap", "preview"])
@pytest.mark.parametrize("nest", [b"[" * 4000, b"[" * 1990 + b"]" * 1990, b'{"a":' * 790])
def test_deeply_nested_json_is_refused(local, path, nest):
    assert local[1].post(path, content=b'{"command":{"a":' + nest + b"}}").status_code == 400


def test_a_bad_tap_never_reaches_the_referee(local, referee, monkeypatch):
    monkeypatch.setattr(access, "TAP_COST", 0)
    _, client = local
    for body in (b"", b"[]", b'{"words": "undo"}', b'{"words": "\xff", "phone": "phone-1"}'):
        assert client.post("tap", content=body).status_code == 400
    for line in ("", "undo\n", "\x1b[2J", "x" * (taps.LONGEST_LINE + 1), 7):
        assert client.post("tap", json=tap("line") | {"words": line}).status_code == 400
    for body in [
        UNDO | {"phone": "voice"},
        UNDO | {"step": None},
        tap("undo", steps=10**9),
        tap("tick", seconds=5),
        tap("roll", dice=[0, 7]),
        tap("total", number=99),
        tap("off_table", dice=50),
        tap("rule_broken", player="Sam", count=-3),
        tap("set_group", players=["Sam", "Sam"], group=1),
        tap("set_limit", limit=0),
        tap("set_manner", setting="unit", on=True),
        tap("join", player="Bo\u202e"),
        tap("teach_rule", lesson={"rule": {"when": {}, "then": [{"do": "race", "text": "\x1b"}]}}),
    ]:
        assert client.post("tap", json=body).status_code == 400, body
    assert client.post("tap", content=iter([b" " * site.LARGEST_BODY] * 2)).status_code == 413
    assert not referee


def test_a_flood_of_taps_is_cut_short(local, referee, monkeypatch):
    monkeypatch.setattr(access, "ALLOWANCE_PER_SECOND", 0)
    allowed = access.FULL_ALLOWANCE // access.TAP_COST
    answers = [local[1].post("tap", json=UNDO | {"id": str(n)}) for n in range(allowed + 1)]
    assert answers[-1].status_code == 429
    assert len(referee) == allowed


def test_a_slow_referee_may_still_answer(monkeypatch):
    monkeypatch.setattr(site, "REFEREE_SECONDS", 0.01)
    counted = Future()
    with serving(lambda *_: counted) as (_, client):
        assert client.post("tap", json=UNDO).status_code == 503
    assert not counted.cancelled()


def test_a_page_starts_from_the_newest_pad_and_follows(local):
    web, client = local
    web.show(PLAYING)
    web.show(numbered(2))
    with following(client) as pads:
        assert next(pads)["throw"] == 2
        web.show(numbered(3))
        assert next(pads)["throw"] == 3


def test_a_quiet_table_keeps_a_pulse(local, monkeypatch):
    monkeypatch.setattr(feed, "PULSE_SECONDS", 0.01)
    web, client = local
    web.show(PLAYING)
    with client.stream("GET", "events") as stream:
        assert "event: pulse" in stream.iter_lines()


def test_a_stalled_page_holds_nobody_up_and_skips_ahead(local):
    web, client = local
    last = 300
    with following(client) as stalled, following(client) as lively:
        for step in range(1, last + 1):
            web.show(numbered(step, said="long " * 10_000))
            assert next(lively)["throw"] == step
        backlog = next(seen for seen in count(1) if next(stalled)["throw"] == last)
    assert backlog < last / 2


def test_streams_are_limited_and_a_closed_one_frees_its_place(local):
    _, client = local
    with ExitStack() as pages:
        streams = [pages.enter_context(client.stream("GET", "events")) for _ in range(site.MOST_PAGES + 1)]
        assert [stream.status_code for stream in streams] == [200] * site.MOST_PAGES + [503]
        assert "Too many pages" in client.get("events/room").text
    with client.stream("GET", "events") as stream:
        assert stream.status_code == 200


def test_connections_that_never_show_the_secret_are_closed(local, monkeypatch):
    monkeypatch.setattr(server, "STRANGER_SECONDS", 1)
    web, client = local
    with following(client) as pads, ExitStack() as strangers:
        address = LOOPBACK, client.base_url.port
        idle = [strangers.enter_context(socket.create_connection(address, 15)) for _ in range(20)]
        idle[0].sendall(b"GET /")
        assert {each.recv(1) for each in idle} == {b""}
        assert client.get("").status_code == 200
        web.show(numbered(7))
        assert next(pads)["throw"] == 7


def test_closing_sends_the_last_pad_then_hangs_up_in_silence(capfd, caplog):
    with httpx.Client(trust_env=False) as client, ExitStack() as page:
        with showing() as web:
            client.base_url = web.url
            pads = page.enter_context(following(client))
            web.show(PLAYING)
            web.show(OVER)
        assert [*pads][-1]["phase"] == "over"
    web.show(OVER)
    assert capfd.readouterr() == ("", "")
    assert not caplog.records


def test_a_busy_port_is_named():
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(OSError, match=rf"^Cannot serve the pad on port {port}: .*(in use|one usage).*$"):
            WebPad(None, Link(port, "s" * 16, shared=False))


def test_a_busy_port_is_named_in_windows_words_too(monkeypatch):
    def refuse(*_):
        raise OSError(10048, "Only one usage of each socket address is normally permitted")

    monkeypatch.setattr(socket.socket, "bind", refuse)
    with pytest.raises(OSError, match=r"port 3333: Only one usage .* permitted\. Choose another"):
        WebPad(None, Link(3333, "s" * 16, shared=False))
