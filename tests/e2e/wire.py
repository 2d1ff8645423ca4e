"""A client that speaks the wire protocol directly, and keeps every byte that it is sent."""
import asyncio
import functools
import importlib
import os
import subprocess
import sys
import tempfile
import threading

import websockets

from programs import PATIENCE, ROOT


@functools.cache
def messages():
    """The module for session.proto, generated into a temporary folder."""
    sources = sorted((ROOT / "proto").rglob("*.proto"))
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["protoc", "-I", ROOT / "proto", f"--python_out={folder}", *sources], check=True)
        sys.path.insert(0, folder)
        try:
            return importlib.import_module("starshell.v1.session_pb2")
        finally:
            sys.path.remove(folder)


@functools.cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def wait_for(awaitable):
    """Runs it on the thread that serves all of the tests' WebSockets."""
    async def run():
        return await asyncio.wait_for(awaitable(), PATIENCE)
    return asyncio.run_coroutine_threadsafe(run(), _loop()).result()


class Game:
    """A game's name and invitations, and the keys with which its seats have been claimed."""

    def __init__(self, created):
        self.name = created.game
        self.secrets = {invitation.seat: invitation.secret for invitation in created.invitations}
        self.keys = {seat: os.urandom(32) for seat in self.secrets}


class Client:
    def __init__(self, origin, path="/"):
        url = origin.replace("http", "ws", 1) + path
        self.socket = wait_for(lambda: websockets.connect(url, max_size=None, max_queue=None, ping_interval=None))
        self.received = []  # every message, as bytes
        self.updates = []
        self.tag = 0

    def close(self):
        wait_for(self.socket.close)

    def send_raw(self, message):
        wait_for(lambda: self.socket.send(message))

    def send(self, **body):
        self.tag += 1
        self.send_raw(messages().Request(protocol=1, tag=self.tag, **body).SerializeToString())

    def receive(self):
        """The next Response, or None if the connection has closed."""
        try:
            self.received.append(wait_for(self.socket.recv))
        except websockets.ConnectionClosed:
            return None
        response = messages().Response.FromString(self.received[-1])
        if response.HasField("update"):
            self.updates.append(response.update)
        return response

    def ask(self, **body):
        """Sends a request, given as its field of Request, and returns the Response that answers it."""
        self.send(**body)
        while True:
            response = self.receive()
            assert response is not None, "the server hung up"
            if response.tag == self.tag:
                return response

    def get(self, field, **body):
        """The same, for a request that must be answered with that field."""
        response = self.ask(**body)
        assert response.WhichOneof("body") == field, response
        return getattr(response, field)

    def create(self, host_key, **options):
        if "file" not in options:
            options.setdefault("shipped", "old-mill")
        return Game(self.get("created", create=dict(host_key=host_key, **options)))

    def join(self, game, seat):
        """Claims the seat or comes back to it, and returns the view."""
        return self.get("view", join=dict(game=game.name, invitation=game.secrets[seat], key=game.keys[seat],
                                          contribution=os.urandom(32)))

    def order(self, text, id=None, **fields):
        return self.ask(order=dict(id=id or os.urandom(16), text=text, **fields))

    def history(self):
        """Every update that the seat has had."""
        updates = []
        while True:
            page = self.get("updates", history=dict(after=updates[-1].sequence if updates else 0))
            updates += page.updates
            if not page.more:
                return updates

    def chat(self):
        """All that the seat has heard said, without the speakers."""
        return [report.text.split(": ", 1)[-1] for update in self.history() for report in update.reports
                if report.kind == report.CHAT]
