"""Saves what the built server stores, for every later version to open: python3 make_fixture.py NAME

tests/fixtures/README.md says when to run it.
"""
import argparse
import json
import lzma
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from google.protobuf import json_format

import wire
from cli import User
from programs import ROOT, Server

FIXTURES = ROOT / "tests" / "fixtures"
ONE_OF_EACH = ["old-mill", "henderson-ridge", "night-post", "white-pass", "orchard-ridge"]
SCENARIO = ROOT / "scenarios" / "sentry-go.toml"


class Party:
    """A connection to each seat of one game."""

    def __init__(self, server, game):
        self.game = game
        self.clients = {seat: wire.Client(server.url) for seat in game.secrets}
        self.views = {seat: client.join(game, seat) for seat, client in self.clients.items()}
        self.sides = [seat for seat in game.secrets if seat not in ("spectator", "umpire")]
        self.last = None

    def order(self, seat, text, **fields):
        id = os.urandom(16)
        answer = self.clients[seat].order(text, id=id, **fields)
        assert answer.HasField("accepted"), (text, answer)
        self.last = dict(seat=seat, id=id.hex(), after=answer.accepted.after, sequence=answer.accepted.sequence)

    def play(self, orders):
        """The computer's advice is taken that many times. Gives how many there were before nobody had any."""
        for played in range(orders):
            for seat in self.sides:
                advice = self.clients[seat].get("advice", advice={})
                if advice.order:
                    self.order(seat, advice.order, go=advice.go)
                    break
            else:
                return played
        return orders

    def close(self):
        for client in self.clients.values():
            client.close()


def seen_by(server, game, seat):
    """What a later version must still show the seat. Wording that is made afresh with each view is left out."""
    with closing(wire.Client(server.url)) as client:
        view = client.join(game, seat)
        return dict(sequence=view.sequence, turn=view.status.turn, go=view.status.go, phase=view.status.phase,
                    pieces=[[piece.id, piece.side, piece.label, piece.at.x, piece.at.y] for piece in view.pieces],
                    history=[json_format.MessageToDict(update) for update in client.history()])


def start(server, orders, **options):
    with closing(wire.Client(server.url)) as client:
        party = Party(server, client.create(server.host_key, **options))
    assert party.play(orders) == orders
    return party


def fill(server, work, folder):
    parties = {name: start(server, 40, shipped=name) for name in ONE_OF_EACH}
    parties["timed"] = start(server, 4, shipped="old-mill", turn_seconds=30 * 24 * 60 * 60,
                             house_rules=b'[conditions]\nnight = "half-moon"\n')
    parties["umpired"] = umpired = start(server, 20, shipped="old-mill", umpire=True)
    for ruling in "rewind", "tell raiders A dog barks.", "next roll 1":
        umpired.order("umpire", ruling)
    umpired.play(10)
    parties["finished"] = finished = start(server, 80, file=SCENARIO.read_bytes(), shuffle=True)
    finished.order(finished.sides[0], "team Enough.")
    finished.order(finished.sides[0], "resign")

    link = f"{server.url}/g/{finished.game.name}#{finished.game.secrets['spectator']}"
    User(work / "onlooker").run("export", link, "-o", work / "record.json")
    (folder / "record.json.xz").write_bytes(lzma.compress((work / "record.json").read_bytes()))
    shutil.copy(SCENARIO, folder / "scenario.toml")

    games = {}
    for label, party in parties.items():
        party.close()
        game = party.game
        games[label] = dict(name=game.name, secrets=game.secrets, last_order=party.last,
                            keys={seat: key.hex() for seat, key in game.keys.items()},
                            seen={seat: seen_by(server, game, seat) for seat in game.secrets})
    (folder / "games.json.xz").write_bytes(lzma.compress(json.dumps(games).encode()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("NAME", help="of the new folder in tests/fixtures, such as version-9")
    folder = FIXTURES / parser.parse_args().NAME
    if folder.exists():
        parser.error(f"{folder} is there already, and a fixture is never made again")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "fixture").mkdir()
        server = Server(work / "games.db")
        server.start()
        try:
            fill(server, work, work / "fixture")
        finally:
            status = server.stop()
        assert status == 0
        (work / "fixture" / "games.db.xz").write_bytes(lzma.compress(server.db.read_bytes()))
        with closing(sqlite3.connect(server.db)) as database:
            version, = database.execute("PRAGMA user_version").fetchone()
        shutil.copytree(work / "fixture", folder)
    print(f"{folder}: database version {version}, {sum(file.stat().st_size for file in folder.iterdir())} bytes")


if __name__ == "__main__":
    main()
