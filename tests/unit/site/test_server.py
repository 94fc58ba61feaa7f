"""The server prints addresses that can be opened. No test here uses a real socket."""

from unittest.mock import MagicMock

import pytest

from kaluki.site import server


@pytest.fixture
def route(monkeypatch):
    sockets = MagicMock()
    monkeypatch.setattr(server, "socket", sockets)
    return sockets.socket.return_value.__enter__.return_value


def test_on_loopback_there_is_one_address(route):
    assert server.where_to_open("127.0.0.1", 81) == [
        "Serving http://127.0.0.1:81/ until you press Ctrl-C."
    ]
    assert route.method_calls == []


def test_on_every_address_a_phone_is_given_its_own_and_nothing_is_sent(route):
    route.getsockname.return_value = ("198.51.100.7", 50_000)
    here, phone, offline = server.where_to_open("0.0.0.0", 81)
    assert "http://127.0.0.1:81/" in here
    assert "http://198.51.100.7:81/" in phone
    assert "HTTPS" in offline
    assert [name for name, *_ in route.method_calls] == ["connect", "getsockname"]


def test_with_no_network_no_address_is_made_up(route):
    route.connect.side_effect = OSError("Network is unreachable")
    _, phone, _ = server.where_to_open("0.0.0.0", 81)
    assert ("http" in phone, "port 81" in phone) == (False, True)


def test_on_one_address_of_the_network_offline_use_needs_https_too(route):
    here, offline = server.where_to_open("198.51.100.7", 81)
    assert ("http://198.51.100.7:81/" in here, "HTTPS" in offline) == (True, True)
