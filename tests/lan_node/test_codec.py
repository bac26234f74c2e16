import re
from pathlib import Path
from typing import get_args
from unittest.mock import AsyncMock, Mock

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lan_node.client.connection import HostConnection
from lan_node.protocol import codec, frames
from lan_node.protocol.links import Address, Endpoint, page_link, private_link, read_address
from tests.tables import PEOPLE, Bench
from tichu_core.players.levels import decide
from tichu_core.rules.choices import Choice, Give, Play
from tichu_core.rules.game import Rules
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.view import View, awaited, view
from tichu_core.table import commands, events
from tichu_core.table.events import Began
from tichu_core.table.options import Options
from tichu_core.table.view import SeatView, TableView
from tichu_core.text import Words

DOCS = Path(__file__).parents[2] / "docs"

# Version 1 as another program would write it. These must be read the same way for ever.
PROMISED = [
    ({"type": "seek", "version": 1}, frames.Seek()),
    ({"type": "seek", "version": 1, "plea": b"p", "voted": True}, frames.Seek(plea=b"p", voted=True)),
    ({"type": "hello", "version": 1, "code": "A", "later": [1, {}]}, frames.Hello(code="A")),
    ({"type": "pong"}, frames.Pong()),
    ({"type": "ticket", "version": 1, "ticket": "t", "token": b"k"}, frames.HandIn("t", b"k")),
    ({"type": "redeal"}, frames.Redeal()),
    ({"type": "kept", "offer": 3}, frames.Kept(3)),
    ({"type": "vote", "ballot": b"b"}, frames.CastBallot(b"b")),
    ({"type": "ask", "id": "a", "about": "pick", "cards": [55, 0]}, frames.Ask("a", "pick", 1 << 55 | 1)),
    (
        {
            "type": "request",
            "id": "r",
            "request": {"command": "choose", "decision": 4, "choice": {"choice": "play", "cards": [2, 54]}},
        },
        frames.Request("r", commands.Choose(4, Play(1 << 54 | 4))),
    ),
    (
        {
            "type": "request",
            "id": "r",
            "request": {"command": "choose", "decision": 4, "choice": {"choice": "give", "cards": [9, 3, 5]}},
        },
        frames.Request("r", commands.Choose(4, Give((9, 3, 5)))),
    ),
]


def leaves(data):
    if isinstance(data, dict | list):
        return [leaf for it in (data.values() if isinstance(data, dict) else data) for leaf in leaves(it)]
    return [data]


def refusal(data):
    with pytest.raises(Refusal) as caught:
        codec.from_client(data)
    return caught.value.code.removeprefix("lan.refusal.")


@pytest.mark.parametrize(("plain", "frame"), PROMISED)
def test_a_clients_frame_is_read_as_promised(plain, frame):
    assert codec.from_client(msgpack.packb(plain)) == frame == codec.from_client(codec.encode(frame))


def test_each_update_of_a_round_comes_back_whole_and_holds_no_mask():
    bench = Bench(*PEOPLE).begin()
    while waiting := awaited(bench.table.game):
        seat = waiting[0]
        choice = decide("normal", view(bench.table.game, seat), 0)
        told = bench.order(commands.Act(seat, bench.table.decision, choice))
        update = frames.Update(bench.view("ann"), tuple(told), 0, tuple(bench.table.rounds()))
        data = codec.encode(update)
        assert codec.from_host(data) == update
        assert all(abs(it) <= 1000 for it in leaves(msgpack.unpackb(data)) if isinstance(it, int))
    assert update.rounds


def test_a_kind_of_frame_from_a_later_host_is_passed_over():
    assert codec.from_host(msgpack.packb({"type": "fireworks"})) is None


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "not_msgpack"),
        (b"\xc1", "not_msgpack"),
        ('{"type": "pong"}', "not_msgpack"),
        (msgpack.packb({"type": "pong"}) + b"\0", "not_msgpack"),
        (b"\xdd\xff\xff\xff\xff" * 800, "not_msgpack"),
        (msgpack.packb({"type": "pong", 1: 2}), "not_msgpack"),
        (b"\x91" * 4000 + b"\0", "too_deep"),
        (b"\x82\xa4type\xa4pong\xa1x" + b"\x91" * 8 + b"\0", "too_deep"),
        (msgpack.packb({"type": "pong", "x": "x" * 4096}), "too_large"),
        (msgpack.packb([]), "wrong_shape"),
        (msgpack.packb({"type": "update"}), "wrong_shape"),
        (msgpack.packb({"type": "hello"}), "wrong_shape"),
        (msgpack.packb({"type": "hello", "version": 1, "token": "text"}), "wrong_shape"),
        (msgpack.packb({"type": "ask", "id": "a", "about": "pick", "cards": [56]}), "wrong_shape"),
        (msgpack.packb({"type": "ask", "id": "a", "about": "pick", "cards": 7}), "wrong_shape"),
        (msgpack.packb({"type": "request", "id": "", "request": {"command": "leave"}}), "wrong_shape"),
        (msgpack.packb({"type": "request", "id": "a", "request": {"command": "next_round"}}), "wrong_shape"),
        (msgpack.packb({"type": "hello", "version": 0}), "upgrade_client"),
        (msgpack.packb({"type": "hello", "version": 2, "token": ["of another shape"]}), "upgrade_host"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_what_is_no_frame_is_refused_with_the_reason(data, why):
    assert refusal(data) == why


WORDS = st.sampled_from(sorted({it for plain, _ in PROMISED for it in leaves(plain) if isinstance(it, str)}))
ATOMS = (
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.binary(max_size=20)
    | WORDS
)
ANYTHING = st.recursive(ATOMS, lambda it: st.lists(it, max_size=3) | st.dictionaries(WORDS, it, max_size=3))


def read_or_refused(data):
    try:
        frame = codec.from_client(data)
    except Refusal as refused:
        assert refused.code.startswith("lan.refusal.")
    else:
        assert codec.from_client(codec.encode(frame)) == frame


@settings(max_examples=400)
@given(st.sampled_from(PROMISED), st.data())
def test_damaged_bytes_are_read_or_refused(sample, data):
    packed = bytearray(msgpack.packb(sample[0]))
    start = data.draw(st.integers(0, len(packed)))
    packed[start : start + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=6))
    read_or_refused(bytes(packed))


@settings(max_examples=400)
@given(st.sampled_from(PROMISED), st.data())
def test_any_value_in_any_field_is_read_or_refused(sample, data):
    inner = plain = msgpack.unpackb(msgpack.packb(sample[0]))
    while isinstance(inner[key := data.draw(st.sampled_from(list(inner)))], dict) and data.draw(
        st.booleans()
    ):
        inner = inner[key]
    inner[key] = data.draw(ANYTHING)
    read_or_refused(msgpack.packb(plain))


def test_the_manual_names_every_frame_and_field():
    named = set(
        re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", (DOCS / "protocol.md").read_text("utf-8"))))
    )
    unions = (frames.FromClient, frames.FromHost, commands.Request, events.Event, Choice)
    kinds = [kind for union in unions for kind in get_args(union)]
    kinds += [frames.Wording, TableView, SeatView, View, Options, Rules]
    wanted = {
        name for kind in kinds for name in (kind.__struct_config__.tag, *kind.__struct_fields__) if name
    }
    assert wanted - named == set()


def test_links_hold_their_secrets_in_the_fragment_and_read_back():
    place, token = Endpoint("10.0.0.2", 80), bytes(range(16))
    assert page_link(place, "호 랑&7") == "http://10.0.0.2:80/#code=%ED%98%B8%20%EB%9E%91%267"
    assert read_address(page_link(place, "호 랑&7")) == Address(place, "호 랑&7")
    assert read_address(private_link(place, "t", token)) == Address(place, "", "t", token)
    assert read_address(page_link(Endpoint("fd00::2", 80))) == Address(Endpoint("fd00::2", 80))
    assert read_address("10.0.0.2") == Address(Endpoint("10.0.0.2", 8424))


@pytest.mark.parametrize(
    "text", ["http://", "a:99999", "http://a/#seat=xyz", "http://a/#seat=00", "http://[::1"]
)
def test_what_is_no_address_is_refused(text):
    with pytest.raises(Refusal, match="bad_link"):
        read_address(text)


def test_a_node_ignores_the_events_that_it_does_not_know():
    frame = msgpack.unpackb(codec.encode(frames.Update(Bench("ann").view("ann"), (Began(),))))
    frame["events"].insert(0, {"event": "from_a_later_release", "seat": 1})
    assert codec.from_host(msgpack.packb(frame)).events == (Began(),)


async def test_a_node_that_cannot_follow_its_host_is_sent_to_the_page():
    frame = msgpack.unpackb(codec.encode(frames.Update(Bench("ann").view("ann"))))
    frame["view"]["status"] = "from_a_later_release"
    socket = Mock(receive=AsyncMock(return_value=msgpack.packb(frame)))
    with pytest.raises(Refusal) as refused:
        await HostConnection(socket, Endpoint("192.168.1.7", 8424)).receive()
    assert "Open http://192.168.1.7:8424/ in a browser" in Words("en").refusal(refused.value)
