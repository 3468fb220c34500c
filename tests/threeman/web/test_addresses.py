"""The link: which address it names, and how long it lasts."""

import os
import socket
import time
from unittest.mock import MagicMock

import ifaddr
import pytest

from threeman.errors import UserError
from threeman.evening.connections import Connections
from threeman.storage import links
from threeman.storage.people import EVENING_SECONDS
from threeman.web.addresses import choose_link, likeliest_address


@pytest.fixture(autouse=True)
def _adapters(monkeypatch):
    found = [ifaddr.IP(address, 24, "net") for address in ("169.254.3.4", "10.0.0.7", "192.168.56.1")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("net", "net", found)])


def test_the_default_route_beats_a_virtual_machines_network(monkeypatch):
    monkeypatch.setattr(socket, "socket", made := MagicMock())
    probe = made().__enter__()
    probe.getsockname.return_value = "10.0.0.7", 50000
    assert likeliest_address() == "10.0.0.7"
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]  # nothing is sent
    probe.connect.side_effect = OSError("no route")
    assert likeliest_address() == "192.168.56.1"


def test_a_link_is_private_and_lasts_the_evening(home, monkeypatch):
    links.keep(first := choose_link(True, 4000, "10.0.0.7", renew=False))
    assert os.name == "nt" or {kept.stat().st_mode & 0o777 for kept in home.iterdir()} == {0o600}
    assert choose_link(True, None, None, renew=False) == first
    assert choose_link(True, None, None, renew=True).secret != first.secret
    assert Connections().as_earlier().share
    assert not Connections(web=True).as_earlier().share
    assert not Connections(web=False).as_earlier().has_page

    later = time.time() + EVENING_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert choose_link(True, None, None, renew=False).secret != first.secret
    assert not Connections().as_earlier().has_page


@pytest.mark.parametrize("text", ["", "\xff", '{"port": 1, "secret": "", "shared": true}'])
def test_a_damaged_link_is_replaced(home, text):
    (home / "link.json").write_text(text, "latin-1")
    assert len(choose_link(True, None, None, renew=False).secret) == 16


def test_an_address_must_be_this_computers_own():
    with pytest.raises(UserError, match=r"not an address of this computer, which has 169\.254\.3\.4"):
        choose_link(True, None, "10.0.0.8", renew=False)
