"""Kills the server with SIGKILL under load, again and again: python3 kill_rounds.py --rounds 500

Several games are played at once, each with one order in flight. Whatever was not answered is sent again to the next
server. Every order is public, so a seat's sequence number must count them exactly. Exits 1 at the first fault.
"""
import argparse
import asyncio
import os
import random
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import websockets

import table
import wire
from programs import PATIENCE, Server

TURNS = 12
SCENARIO = table.SCENARIO.replace("turns = 3", f"turns = {TURNS}").encode()
SIDES = ["red", "blue"]
BEFORE_PLAY = 3  # updates: the beginning and the two claims


def script():
    """Each side in turn speaks, moves and ends its turn."""
    for turn in range(TURNS):
        for side, marker, x in ("red", 2, 10), ("blue", 22, 190):
            yield from ((side, text) for text in (f"say {turn}", f"move {marker} to {x},{85 + turn % 2 * 5}", "end"))


class Game(wire.Game):
    def __init__(self, created):
        super().__init__(created)
        self.orders = [(side, dict(id=os.urandom(16), text=text)) for side, text in script()]
        self.done = 0
        self.heard = {side: set() for side in SIDES}


class Line:
    def __init__(self, socket, heard):
        self.socket = socket
        self.heard = heard

    async def ask(self, **body):
        await self.socket.send(wire.messages().Request(protocol=1, tag=1, **body).SerializeToString())
        while True:
            response = wire.messages().Response.FromString(await self.socket.recv())
            assert not response.HasField("failure"), (body, response.failure.reason)
            if response.HasField("update"):
                self.heard.add(response.update.SerializeToString())
            if response.tag:
                return response


class Trial:
    def __init__(self, folder, games, seed):
        self.server = Server(folder / "games.db", log_level="warning")
        self.random = random.Random(seed)
        self.playing = [None] * games
        self.games = []
        self.counts = Counter()
        self.sockets = []
        self.fuse = 0
        self.burnt = None

    async def connect(self, heard):
        self.sockets.append(await websockets.connect(self.server.url.replace("http", "ws"), ping_interval=None,
                                                     max_queue=None, open_timeout=PATIENCE))
        return Line(self.sockets[-1], heard)

    async def sit(self, game):
        lines = {}
        for side in SIDES:
            lines[side] = await self.connect(game.heard[side])
            join = dict(game=game.name, invitation=game.secrets[side], key=game.keys[side])
            view = (await lines[side].ask(join=join)).view
        assert view.sequence >= BEFORE_PLAY + game.done, "an acknowledged order is lost"
        assert view.sequence <= BEFORE_PLAY + game.done + 1, "an order was played twice"
        return lines

    async def play_on(self, game):
        lines = await self.sit(game)
        for side, order in game.orders[game.done:]:
            answer = await lines[side].ask(order=order)
            game.done += 1
            assert answer.accepted.sequence == BEFORE_PLAY + game.done, "an order is lost, or was played twice"
            self.counts.update(["orders"] if answer.HasField("update") else ["orders", "found done"])
            self.fuse -= 1
            if self.fuse <= 0:
                self.burnt.set()

    async def keep_table(self, place):
        with suppress(websockets.WebSocketException, OSError, EOFError):
            while True:
                if not self.playing[place]:
                    answer = await (await self.connect(set())).ask(create=dict(host_key=self.key, file=SCENARIO))
                    self.playing[place] = Game(answer.created)
                    self.games.append(self.playing[place])
                await self.play_on(self.playing[place])
                self.playing[place] = None

    async def round(self):
        """The kill comes after some number of answers and a moment more, whatever the machine's speed."""
        self.server.start()
        self.key = self.server.host_key
        self.fuse, self.burnt = self.random.randint(1, 10 * len(self.playing)), asyncio.Event()
        tables = [asyncio.create_task(self.keep_table(place)) for place in range(len(self.playing))]
        waiting = asyncio.create_task(self.burnt.wait())
        await asyncio.wait([waiting, *tables], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.sleep(self.random.random() * 0.003)
        alive = self.server.process.poll() is None
        self.server.kill()
        waiting.cancel()
        for outcome in await asyncio.gather(*tables, return_exceptions=True):
            if outcome:
                raise outcome
        await self.hang_up()
        assert alive and self.burnt.is_set(), f"the server stopped or stalled by itself:\n{self.server.log()}"

    async def hang_up(self):
        sockets, self.sockets = self.sockets, []
        await asyncio.gather(*(socket.close() for socket in sockets))

    async def audit(self):
        """Every game has all of its orders once, and all that its seats ever heard."""
        self.server.start()
        for game in self.games:
            for side, line in (await self.sit(game)).items():
                stored = (await line.ask(history=dict(after=0))).updates.updates
                assert game.heard[side] <= {update.SerializeToString() for update in stored}, "news was taken back"
            await self.hang_up()
        assert self.server.stop() == 0
        with closing(sqlite3.connect(self.server.db)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    def run(self, rounds, after_each=lambda: None):
        async def all_rounds():
            for _ in range(rounds):
                await self.round()
                after_each()
            await self.audit()

        try:
            asyncio.run(all_rounds())
        finally:
            self.server.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--games", type=int, default=8, help="at once")
    parser.add_argument("--seed", type=int, default=1, help="of when the kills come")
    options = parser.parse_args()
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder), options.games, options.seed)
        trial.run(options.rounds)
    print(f"{options.rounds} kills in {time.monotonic() - began:.0f} s, over {len(trial.games)} games. "
          f"{trial.counts['orders']} orders were acknowledged; none was lost or played twice.\n"
          f"{trial.counts['found done']} were saved but unanswered at a kill, and were answered when sent again.")


if __name__ == "__main__":
    main()
