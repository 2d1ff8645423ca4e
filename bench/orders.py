#!/usr/bin/python3
"""Durable orders per CPU-second of the server, over real WebSockets and with a real database.

Each game is night-skirmish with 30 markers a side, 12 of them real. The sides stand just beyond each other's spot
radius and take turns to move every marker 5 cm and end the turn. A game has one order in flight.
"""
import argparse
import json
import os
import selectors
import socket
import statistics
import sys
import tempfile
import time
from pathlib import Path

from websockets.client import ClientConnection
from websockets.frames import OP_BINARY, Frame
from websockets.uri import parse_uri

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))
import programs  # noqa: E402
import wire  # noqa: E402

SIDES = ["west", "east"]
MARKERS = 30
REAL = 12


def marker(side, index, turn):
    """A marker's number, and where it stands after that turn: in three files of ten, marching down and up."""
    x = 54 - 12 * (index % 3) if side == 0 else 66 + 12 * (index % 3)
    return 1 + 100 * side + index, x, 6 + 11 * (index // 3) + 5 * (turn % 2)


def scenario(turns):
    text = (f'title = "Drill"\nrules = "night-skirmish"\nturns = {turns + 1}\n'
            '[conditions]\nnight = "half-moon"\n[table]\nwidth = 120\nheight = 120\n')
    for side, name in enumerate(SIDES):
        real, false = [], []
        for index in range(MARKERS):
            placed = "marker = {}, at = [{}, {}]".format(*marker(side, index, 0))
            if index % 5 < 5 * REAL // MARKERS:
                real.append(f'{{ name = "Private {name} {chr(65 + len(real))}", weapon = "musket", {placed} }}')
            else:
                false.append(f"{{ {placed} }}")
        text += (f'[[sides]]\nid = "{name}"\nname = "{name}"\nfalse_markers = [{", ".join(false)}]\n'
                 f'[[sides.sections]]\nname = "Section"\nfigures = [{", ".join(real)}]\n')
    return text.encode()


def frame(**body):
    request = wire.messages().Request(tag=1, **body)
    return Frame(OP_BINARY, request.SerializeToString()).serialize(mask=True)


class Line:
    """A WebSocket with as little Python as may be on the path of an order, so that the server is kept busy."""

    def __init__(self, server):
        self.socket = socket.create_connection(("127.0.0.1", server.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        handshake = ClientConnection(parse_uri(server.url.replace("http", "ws")))
        self.socket.sendall(handshake.connect().serialize())
        assert self.socket.recv(4096).startswith(b"HTTP/1.1 101")
        self.pending = b""
        self.bytes = 0

    def messages(self):
        """Reads once, and gives the whole messages that have come. The server neither masks nor splits them."""
        data = self.socket.recv(1 << 16)
        assert data, "the server hung up"
        self.bytes += len(data)
        self.pending += data
        while len(self.pending) >= 2:
            start, size = 2, self.pending[1]
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(self.pending[2:start], "big")
            if len(self.pending) < start + size:
                return
            is_binary = self.pending[0] & 0x0F == OP_BINARY
            message, self.pending = self.pending[start:start + size], self.pending[start + size:]
            if is_binary:
                yield wire.messages().Response.FromString(message)

    def ask(self, **body):
        self.socket.sendall(frame(protocol=1, **body))
        while True:
            for response in list(self.messages()):
                assert not response.HasField("failure"), response.failure.reason
                if response.tag:
                    return response


class Game:
    def __init__(self, server, turns):
        self.lines = [Line(server) for _ in SIDES]
        created = self.lines[0].ask(create=dict(host_key=server.host_key, file=scenario(turns))).created
        self.joins = [dict(game=created.game, invitation=invitation.secret, key=os.urandom(32))
                      for invitation in created.invitations[:len(SIDES)]]
        for line, join in zip(self.lines, self.joins):
            line.ask(join=join)
        for line in self.lines:
            line.ask(ping={})
            line.bytes = 0
        self.sent_at = 0

    def write_script(self, turns):
        script = []
        for turn in range(1, turns + 1):
            for side, line in enumerate(self.lines):
                texts = ["move {} to {},{}".format(*marker(side, index, turn)) for index in range(MARKERS)] + ["end"]
                script += [(line.socket, frame(order=dict(id=os.urandom(16), text=text))) for text in texts]
        self.script = iter(script)

    def send_next(self):
        """False when the script has run out."""
        line, order = next(self.script, (None, None))
        if line:
            self.sent_at = time.perf_counter()
            line.sendall(order)
        return line is not None

    def check(self, server, turns):
        """Each side's view has every marker where the script left it."""
        places = sorted((10 * x, 10 * y) for side in range(len(SIDES)) for index in range(MARKERS)
                        for _, x, y in [marker(side, index, turns)])
        for join in self.joins:
            line = Line(server)
            view = line.ask(join=join).view
            line.socket.close()
            assert view.status.turn == turns + 1
            assert sorted((piece.at.x, piece.at.y) for piece in view.pieces) == places


def cpu_seconds(server):
    """User and system time, on all of its threads."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def play(games):
    """Returns how long each order waited for its answer."""
    waits = []
    selector = selectors.DefaultSelector()
    for game in games:
        for line in game.lines:
            selector.register(line.socket, selectors.EVENT_READ, (game, line))
    playing = sum(game.send_next() for game in games)
    while playing:
        ready = selector.select(programs.PATIENCE)
        assert ready, "the server stopped answering"
        for key, _ in ready:
            game, line = key.data
            for response in line.messages():
                if response.tag:
                    assert response.HasField("accepted"), response.failure.reason
                    waits.append(time.perf_counter() - game.sent_at)
                    playing -= not game.send_next()
    return waits


def measure(server, game_count, turns):
    games = [Game(server, turns) for _ in range(game_count)]
    for game in games:
        game.write_script(turns)
    cpu, start = cpu_seconds(server), time.perf_counter()
    waits = play(games)
    cpu, seconds = cpu_seconds(server) - cpu, time.perf_counter() - start
    received = sum(line.bytes for game in games for line in game.lines)

    server.restart()  # by SIGKILL, so what is checked is what was saved
    for game in games:
        game.check(server, turns)
    server.stop()
    percentiles = statistics.quantiles(waits, n=100)
    return {"games": game_count,
            "orders": len(waits),
            "orders_per_cpu_second": round(len(waits) / max(cpu, 0.01)),
            "orders_per_second": round(len(waits) / seconds),
            "bytes_per_order": round(received / len(waits)),
            "stored_bytes_per_order": round(server.db.stat().st_size / len(waits)),
            "answer_p50_ms": round(1000 * percentiles[49], 2),
            "answer_p99_ms": round(1000 * percentiles[98], 2)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
                                     epilog="The server is $STARSHELL_BIN/starshell-server, or else in build/bin.")
    parser.add_argument("--games", type=int, default=50, help="played at once (50)")
    parser.add_argument("--turns", type=int, default=20, help="of 62 orders each (20)")
    parser.add_argument("--dir", default=".", help="where the database goes; /tmp is often not a disk (.)")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    options = parser.parse_args()
    if options.games < 1 or options.turns < 1:
        parser.error("--games and --turns must be at least 1")
    if not (programs.BIN / "starshell-server").exists():
        parser.error(f"there is no starshell-server in {programs.BIN}; run scripts/build")

    with tempfile.TemporaryDirectory(prefix="bench-", dir=options.dir) as folder:
        server = programs.Server(Path(folder) / "bench.db", log_level="info")
        try:
            server.start()
            figures = measure(server, options.games, options.turns)
        finally:
            server.kill()
    if options.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name.replace('_', ' '):24}{value:>10,}")


if __name__ == "__main__":
    main()
