"""The server's other doors: /healthz, the port for metrics, and the club's network with its QR codes."""
import json
import re
import resource
import signal
import socket
import sqlite3

import pytest
from pyzbar import pyzbar

from cli import User, eventually
from programs import PATIENCE
from sockets import figure, frame, get, metrics_port, next_response, open_websocket, raw_socket, upgrade


def scanned(text):
    """What a phone would read in each code, drawn in light on a dark terminal."""
    shapes = {"█": ["#", "#"], "▀": ["#", " "], "▄": [" ", "#"], " ": [" ", " "]}
    read = []
    for code in re.findall(r"(?m)(?:^[█▀#][█▀▄# ]+\n)+", text):
        lines = code.splitlines()
        rows = ([line[::2] for line in lines] if "#" in code
                else ["".join(shapes[letter][half] for letter in line) for line in lines for half in (0, 1)])
        pixels = b"".join(b"".join(b"\xff" * 4 if light == "#" else bytes(4) for light in row) * 4 for row in rows)
        read += [found.data.decode() for found in pyzbar.decode((pixels, len(rows[0]) * 4, len(rows) * 4))]
    return read


@pytest.fixture
def ann(tmp_path):
    return User(tmp_path / "ann")


def test_it_is_unhealthy_from_a_failed_commit_until_it_can_save_again(start_server, connect, pb):
    server = start_server(log_level="off")  # the limit would hold for the log's file too
    client = connect(server)
    client.join(client.create(server.host_key), "raiders")
    assert get(server.port, "/healthz") == (200, "ok\n")
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, room[1]))
    assert client.order("say hello").failure.code == pb.Failure.NOT_SAVED
    status, text = get(server.port, "/healthz")
    assert status == 503 and re.match("The server cannot save: .*disk", text)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    assert client.order("say hello").HasField("accepted")
    assert get(server.port, "/healthz", "HEAD") == (200, "")


def test_while_it_stops_it_says_so_lets_nobody_in_and_answers_the_order_under_way(server, connect):
    client = connect(server)
    client.join(client.create(server.host_key), "raiders")
    lingerer = open_websocket(server)  # the server waits a little for its goodbye
    lingerer.sendall(frame(ping={}))
    next_response(lingerer)
    other = sqlite3.connect(server.db)
    other.execute("BEGIN IMMEDIATE")
    client.send(order=dict(id=b"12345678", text="say goodbye"))
    client.get("pong", ping={})
    server.process.send_signal(signal.SIGTERM)
    eventually(server.log, lambda log: "stopping" in log)
    assert get(server.port, "/healthz") == (503, "The server is stopping.\n")
    with raw_socket(server) as late:
        assert upgrade(late) == 503
    other.close()
    lingerer.close()
    assert [response.tag for response in iter(client.receive, None)] == [client.tag - 1]
    assert server.process.wait(PATIENCE) == 0


def test_sighup_does_not_stop_a_server_that_has_no_terminal(server):
    server.process.send_signal(signal.SIGHUP)
    eventually(server.log, lambda log: "no certificate" in log)
    assert get(server.port, "/healthz")[0] == 200


def test_metrics_are_on_their_own_port_and_nothing_else_is(start_server):
    server = start_server("--metrics-listen", "127.0.0.1:0", "--max-connections", 2)
    port = metrics_port(server)
    assert get(server.port, "/metrics")[0] == 404
    assert [get(port, path)[0] for path in ("/metrics", "/healthz", "/", "/assets/app.js")] == [200, 200, 404, 404]
    assert get(port, "/", headers={"Connection": "Upgrade", "Upgrade": "websocket"})[0] == 404
    eventually(lambda: figure(server, "starshell_sockets"), lambda count: count == 0)
    with open_websocket(server) as line, open_websocket(server):
        received, sent = figure(server, "starshell_received_bytes_total"), figure(server, "starshell_sent_bytes_total")
        line.sendall(frame(ping={}))
        pong = next_response(line)
        assert figure(server, "starshell_received_bytes_total") - received == len(frame(ping={}))
        assert figure(server, "starshell_sent_bytes_total") - sent == 2 + pong.ByteSize()
        assert figure(server, "starshell_sockets") == 2
    assert figure(server, "starshell_sockets_accepted_total") == 3


def test_lan_opens_every_address_and_its_code_holds_no_key(start_server):
    server = start_server("--lan", "--public-url", "http://club.test:7827")
    with socket.create_connection(("127.0.0.2", server.port), timeout=PATIENCE) as line:
        assert upgrade(line) == 101
    assert scanned(server.log()) == ["http://club.test:7827/"]
    assert server.host_key not in server.log()


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_each_seat_s_code_holds_its_link(server, ann, locale):
    ann.env["LANG"] = locale
    out = ann.run("new", "old-mill", "--host", server.host_file, "--qr").stdout
    links = re.findall(r"http://\S+", out)
    assert len(links) == 3 and scanned(out) == links
    out = ann.run("invite", links[0], "--qr").stdout
    assert scanned(out) == [out.split()[0]]


def test_each_link_that_only_this_machine_can_open_comes_with_a_warning(server, ann):
    made = ann.run("new", "old-mill", "--host", server.host_file, "--umpire", "--json")
    game = json.loads(made.stdout)
    for done in (made, ann.run("invite", game["links"]["raiders"]),
                 ann.run("reissue", game["game"], "umpire", "--host", server.host_file),
                 ann.run("order", game["links"]["raiders"], "hand over to a friend")):
        assert "only on this machine" in done.stderr and "only on this machine" not in done.stdout
    ann.env["STARSHELL_NETWORK_WARNINGS"] = "off"
    assert ann.run("invite", game["links"]["picket"]).stderr == ""
