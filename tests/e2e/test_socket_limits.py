"""The limits on connections and on what they send or leave unread, with the server's memory capped."""
import contextlib
import os
import resource
import select
import socket
from pathlib import Path

import pytest
from websockets.frames import OP_PING, Frame

from cli import eventually
from programs import PATIENCE
from shipping import as_shipped
from sockets import (UPGRADE, figure, frame, frame_header, next_response, open_websocket, raw_socket, read_to_end,
                     upgrade)

MIB = 1 << 20


def refusals(server, limit):
    return figure(server, f'starshell_limit_refusals_total{{limit="{limit}"}}')


@pytest.fixture
def capped(start_server, connect):
    """capped(room, *flags) gives a server that can take only so many more bytes of memory, and a seated player."""
    def start(room, *flags):
        server = start_server("--metrics-listen", "127.0.0.1:0", *flags)
        player = connect(server)
        player.join(player.create(server.host_key), "raiders")
        process = Path(f"/proc/{server.process.pid}")
        # A sanitizer keeps what has been freed, so there a cap would measure the sanitizer.
        if b"san_init" not in (process / "exe").read_bytes():
            used = int((process / "status").read_text().split("VmData:")[1].split()[0]) * 1024
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (used + room, used + room))
        return server, player
    return start


def test_a_message_that_is_too_long_is_refused_from_its_header(capped):
    server, player = capped(8 * MIB, "--max-upload-bytes", 100000)
    for length in 100001, 1 << 30, (1 << 64) - 1:
        with open_websocket(server) as line:
            line.sendall(frame_header(length))
            assert "100000 bytes" in next_response(line).failure.reason
            with contextlib.suppress(ConnectionError):
                line.sendall(bytes(32 * MIB))
    with open_websocket(server) as line:
        longest = next(request for size in range(99900, 100000)
                       if len(request := frame(create=dict(host_key="wrong", file=bytes(size)))) == 14 + 100000)
        line.sendall(longest)
        assert next_response(line).tag == 1
    assert refusals(server, "request_bytes") == 3
    assert player.order("say still here").HasField("accepted")


def test_many_uploads_at_once_fit_in_the_memory_of_sixteen(capped):
    server, player = capped(48 * MIB)
    lines = [open_websocket(server) for _ in range(64)]
    for line in lines:
        with contextlib.suppress(ConnectionError):
            line.sendall(frame_header(2 * MIB) + bytes(2 * MIB - 1))
    eventually(lambda: refusals(server, "uploads"), lambda count: count == 64 - 16)
    assert player.order("say still here").HasField("accepted")
    for line in lines:
        line.close()


def test_one_address_cannot_take_every_place_for_an_upload(server):
    lines = [open_websocket(server, source="127.0.0.2") for _ in range(5)]
    for line in lines:
        line.sendall(frame_header(MIB))
    (refused,), _, _ = select.select(lines, [], [], PATIENCE)
    assert "4 long messages at a time from one address" in next_response(refused).failure.reason
    with open_websocket(server, source="127.0.0.3") as other:
        other.sendall(frame(create=dict(host_key="wrong", file=bytes(MIB))))
        assert next_response(other).tag == 1
    for line in lines:
        line.close()


def test_pongs_that_are_never_read_do_not_pile_up(capped):
    server, player = capped(8 * MIB, "--max-unread-bytes", 100000)
    with open_websocket(server, narrow=True) as line, pytest.raises(ConnectionError):
        for _ in range(1000):
            line.sendall(Frame(OP_PING, bytes(125)).serialize(mask=True) * 1000)
    assert "at most 100000 bytes are kept for one connection" in server.log()
    assert player.order("say still here").HasField("accepted")


def test_slow_readers_together_are_kept_sixteen_times_what_one_is(capped):
    server, player = capped(16 * MIB, "--max-unread-bytes", 200000)
    lines = [open_websocket(server, narrow=True) for _ in range(40)]
    pings = Frame(OP_PING, bytes(125)).serialize(mask=True) * 100
    for _ in range(1000):
        if "all connections together" in server.log():
            break
        for line in lines:
            with contextlib.suppress(ConnectionError):
                line.sendall(pings)
        assert figure(server, "starshell_unread_bytes") <= 16 * 200000
    assert "at most 3200000 bytes are kept for all connections together" in server.log()
    assert player.order("say still here").HasField("accepted")
    for line in lines:
        line.close()
    eventually(lambda: figure(server, "starshell_unread_bytes"), lambda kept: kept == 0)


def test_a_slow_reader_within_the_limit_gets_every_byte_in_order(start_server):
    server = start_server("--metrics-listen", "127.0.0.1:0")
    with open_websocket(server, narrow=True) as line:
        asked = 0
        while figure(server, "starshell_unread_bytes") < 20000:
            line.sendall(b"".join(frame(tag=asked + tag + 1, ping={}) for tag in range(2000)))
            asked += 2000
        assert [next_response(line).tag for _ in range(asked)] == list(range(1, asked + 1))


def test_one_address_has_its_share_of_connections_and_localhost_is_not_counted(capped):
    server, player = capped(8 * MIB, "--max-connections-per-address", 3)
    lines = [open_websocket(server, source="127.0.0.2") for _ in range(3)]
    for _ in range(200):
        answer = read_to_end(raw_socket(server, "127.0.0.2"))
        assert answer.startswith(b"HTTP/1.1 429") and b"3 connections from one address" in answer
    assert refusals(server, "connections_per_address") == 200
    lines += [open_websocket(server, source="127.0.0.3"), *(open_websocket(server) for _ in range(5))]
    lines.pop(0).close()
    eventually(lambda: figure(server, "starshell_sockets"), lambda count: count == len(lines) + 1)
    lines.append(open_websocket(server, source="127.0.0.2"))
    assert player.order("say still here").HasField("accepted")
    for line in lines:
        line.close()


def test_a_forwarded_address_counts_only_from_a_trusted_proxy(start_server):
    server = start_server("--max-connections-per-address", 1, "--trusted-proxy", "127.0.0.8/30")
    with contextlib.ExitStack() as lines:
        def status(source, forwarded):
            return upgrade(lines.enter_context(raw_socket(server, source)), f"X-Forwarded-For: {forwarded}\r\n")

        assert status("127.0.0.9", "192.0.2.1") == 101
        assert status("127.0.0.9", "192.0.2.2") == 101
        assert status("127.0.0.10", "192.0.2.3, 192.0.2.1") == 429
        assert status("127.0.0.9", "2001:db8::1") == 101
        assert status("127.0.0.9", "2001:db8::2") == 429
        assert status("127.0.0.2", "192.0.2.4") == 101
        assert status("127.0.0.2", "192.0.2.5") == 429
    assert "from 192.0.2.2" in server.log() and "192.0.2.4" not in server.log()


def test_a_connection_that_shows_no_key_is_sent_away_however_much_it_says(start_server, connect):
    server = start_server("--join-timeout", 3)
    host = connect(server)
    game = host.create(server.host_key)
    player = connect(server)
    player.join(game, "spectator")
    idler = connect(server)
    idler.get("scenarios", scenarios={})
    idler.get("failure", create=dict(host_key="wrong", shipped="old-mill"))
    idler.get("failure", join=dict(game=game.name, key=os.urandom(32)))
    assert "join a game or show the host key within 3 seconds" in idler.receive().failure.reason
    assert idler.receive() is None
    host.get("pong", ping={})
    player.get("pong", ping={})


def test_a_run_of_uploads_does_not_put_off_showing_a_key(start_server):
    server = start_server("--join-timeout", 1)
    upload = frame(create=dict(host_key="wrong", file=bytes(20000)))
    with open_websocket(server) as line:
        def finish_one_and_begin_the_next():
            line.sendall(upload[100:] + upload[:100])
            return next_response(line).failure.reason

        line.sendall(upload[:100])
        eventually(finish_one_and_begin_the_next, lambda reason: "within 1 second" in reason)


def test_a_request_may_come_a_byte_at_a_time_or_along_with_the_handshake(server):
    whole = UPGRADE + b"\r\n" + frame(tag=7, ping={})
    for pieces in [whole], [whole[at:at + 1] for at in range(len(whole))]:
        with raw_socket(server) as line:
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for piece in pieces:
                line.sendall(piece)
            head = b""
            while not head.endswith(b"\r\n\r\n"):
                head += line.recv(1)
            assert next_response(line).tag == 7


@as_shipped  # UBSan needs a pipe to check an object's type
def test_with_no_files_left_it_waits_and_then_takes_connections_again(server, connect):
    player = connect(server)
    player.get("pong", ping={})
    before = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (3, before[1]))
    with raw_socket(server) as line:
        eventually(server.log, lambda log: "cannot take a connection" in log)
        player.get("pong", ping={})
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, before)
        assert upgrade(line) == 101
