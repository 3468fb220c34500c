"""Sound on its way from a phone: over real HTTPS, and from a real browser to the real recogniser."""

import ssl
import sys
from types import SimpleNamespace

import httpx
import numpy as np
import pytest
from cryptography import x509

from simulation import chromium
from simulation.devices import PHONE, SMALL_PHONE, TV, until
from simulation.pads import Served, hosted
from simulation.table import ROOT
from threeman.evening.sound import SoundSystem
from threeman.web.certificate import certificate_for
from threeman.web.microphones import MOST_PHONES
from voice import files
from voice.audio import RATE
from voice.microphones.chooser import Flaw
from voice.microphones.live import PhoneState

PIECE = np.full(800, 2**14, "<i2").tobytes()
# As WebKit does, it grants the lock only in answer to a tap.
LOCK_NEEDS_A_TAP = """
    let isTapped = false;
    addEventListener("click", () => { isTapped = true; setTimeout(() => isTapped = false); }, true);
    WakeLock.prototype.request = async () => {
        if (!isTapped) throw new DOMException("", "NotAllowedError");
        return Object.assign(new EventTarget(), { release() {} });
    };"""


@pytest.fixture
def table():
    pieces = []
    listener = SimpleNamespace(receive=pieces.append, states={})
    with hosted(["Sam", "Alex", "Tom"], shared=True, phones=listener) as game:
        trusting = ssl.create_default_context(cafile=certificate_for("127.0.0.1"))
        with httpx.Client(verify=trusting, trust_env=False) as client:

            def send(content=PIECE, url=game.secure_url, headers=None, **label):
                label = {"phone": "a", "seat": "Sam", "rate": RATE, "start": 0} | label
                return client.post(f"{url}sound", params=label, content=content, headers=headers)

            yield SimpleNamespace(game=game, send=send, pieces=pieces, states=listener.states, client=client)


def test_sound_reaches_the_listener_with_its_seat_and_its_place(table):
    assert (table.send(start=1600).text, table.send(seat="Nobody").text) == ("", "")
    assert [(piece.owner, piece.start) for piece in table.pieces] == [("Sam", 1600), ("", 0)]
    assert list(table.pieces[0].samples) == [0.5] * 800


def test_the_owner_of_a_bad_stream_is_told(table):
    table.states["a"] = PhoneState("Sam", Flaw.LATE)
    assert "too late" in table.send().text
    assert table.send(phone="b").text == ""


@pytest.mark.parametrize(
    ("sending", "status"),
    [
        (lambda table: table.send(url=table.game.url), 403),
        (lambda table: table.send(url=table.game.secure_url.replace("sss", "sst")), 403),
        (lambda table: table.send(headers={"origin": "https://example.com"}), 403),
        (lambda table: table.send(bytes(RATE + 2)), 413),
        (lambda table: table.send(b"odd"), 400),
        (lambda table: table.send(b""), 400),
        (lambda table: table.send(rate=10**6), 400),
        (lambda table: table.send(start="soon"), 400),
    ],
    ids=["unencrypted", "no secret", "another site", "too long", "odd", "empty", "rate", "start"],
)
def test_other_sound_is_refused(table, sending, status):
    assert (sending(table).status_code, table.pieces) == (status, [])


def test_a_phone_may_not_send_much_faster_than_sound_is_made(table):
    assert 429 in [table.send(bytes(RATE)).status_code for _ in range(30)]
    assert table.send(phone="b").status_code == 200


def test_there_is_room_for_a_phone_at_every_seat_and_no_more(table, monkeypatch):
    monkeypatch.setattr("threeman.web.microphones.GONE_S", 600)
    statuses = [table.send(phone=number).status_code for number in range(MOST_PHONES + 1)]
    assert statuses == [200] * MOST_PHONES + [409]


def test_both_links_serve_the_pad(table):
    for url in (table.game.url, table.game.secure_url):
        assert table.client.get(f"{url}link").json()["secure_url"] == table.game.secure_url


def test_the_certificate_is_made_once_and_again_only_for_a_new_address_or_damage():
    first = (path := certificate_for("192.168.1.5")).read_bytes()
    assert certificate_for("192.168.1.5").read_bytes() == first
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    made = x509.load_pem_x509_certificate(first)
    assert (made.not_valid_after_utc - made.not_valid_before_utc).days <= 825

    second = certificate_for("10.0.0.7").read_bytes()
    assert first != second == certificate_for("192.168.1.5").read_bytes()
    path.write_bytes(second[:-40])
    ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(certificate_for("10.0.0.7"))


def test_a_phone_listens_only_once_asked_and_says_when_its_screen_may_lock(table, tmp_path):
    files.save(tmp_path / "phone.wav", np.random.default_rng(0).normal(0, 0.01, RATE))
    table.game.type("change the table", "yes")
    with chromium.launched(*chromium.with_a_microphone(tmp_path / "phone.wav")) as browser:
        phone = browser.open(table.game.url, SMALL_PHONE | {"ignore_https_errors": True})
        phone.page.add_init_script(LOCK_NEEDS_A_TAP)

        def come_to_the_choice():
            phone.press("Use my phone as a microphone")
            with phone.page.expect_navigation():
                phone.press("Go on")
            phone.shows("#sheet-body", "Listen from the middle")
            assert not phone.each("#own-microphone")

        come_to_the_choice()
        phone.press("Listen from the middle of the table")
        phone.shows("#own-microphone", "Your phone is listening")
        assert table.pieces
        phone.reload()
        phone.shows("#own-microphone.troubled", "only until the screen locks")
        phone.press("Stay on")
        phone.shows("#own-microphone:not(.troubled)", "Your phone is listening")
        phone.page.goto(table.game.url)
        come_to_the_choice()
        assert not phone.close()


def test_a_phone_that_is_left_out_does_not_count_as_listening():
    states = {"a": PhoneState("Sam", Flaw.SILENT), "b": PhoneState("Tom", None)}
    sound = SimpleNamespace(_input=None, phones=SimpleNamespace(states=states, level=0))
    assert SoundSystem.microphone(sound).phones == ("Tom",)


@pytest.mark.skipif(sys.platform != "linux", reason="it hides the sound card from ALSA")
def test_a_phone_is_the_microphone_of_a_computer_that_has_none(home, model, tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text("pcm.default { type pulse }")
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    call = np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")))
    sound = np.pad(call, (2 * RATE, 5 * RATE))
    files.save(tmp_path / "phone.wav", sound + np.random.default_rng(0).normal(0, 0.001, len(sound)))
    flags = ["--share", "--address", "127.0.0.1", "--port", 0, "--players", "Sam,Alex,Tom", "--model", model]
    with (
        Served(home, "play", *flags) as game,
        chromium.launched(*chromium.with_a_microphone(tmp_path / "phone.wav")) as browser,
    ):
        tv, phone = browser.open(game.url, TV), browser.open(game.url, PHONE)
        tv.shows("#connection", "Not listening")
        phone.press("Dismiss", phone.seat("Alex"), "This is me", "More", "Use my phone as a microphone")
        phone.shows("#sheet-body", "will warn")
        phone.press("Go on")
        for step in ("#details-button", "#proceed-link"):  # the browser's own warning
            phone.page.click(step)
        assert not tv.each(".seat .tag")
        phone.page.get_by_role("button", name="Listen in front of me").click()
        phone.shows("#own-microphone", "Your phone is listening")
        until(lambda: phone.each("#own-level", "each.value")[0])
        tv.shows_all(".seat:has(.tag) .name", ["Alex"])
        tv.shows("#calls", "Rolled four and five")

        phone.reload()
        phone.shows("#own-microphone", "Your phone is listening")
        chromium.lock(phone)
        tv.shows_all(".seat:has(.tag) .name", [])
        chromium.lock(phone, False)
        tv.shows("#connection", "Listening: 1 phone")
        phone.press("Stop")
        tv.shows("#connection", "Not listening")
        assert not phone.each("#own-microphone")
        assert not tv.close() + phone.close()
    assert {path.suffix for path in home.rglob("*.*")} <= {".jsonl", ".db", ".pem", ".json", ".lock"}
