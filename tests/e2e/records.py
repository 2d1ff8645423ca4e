"""Finished games for the tests of records, and a forger who knows the format."""
import json
import subprocess
from base64 import b64encode

from google.protobuf import json_format

import check_record as page
import wire
from cli import User
from programs import BIN, PATIENCE, Server


class Table:
    """A game on a server of its own. Ann has the raiders and Bob the other seats."""

    def __init__(self, folder, *options, scenario="old-mill"):
        self.folder = folder
        self.server = Server(folder / "games.db")
        self.server.start()
        self.ann, self.bob = User(folder / "ann"), User(folder / "bob")
        self.links = self.ann.json("new", scenario, "--host", self.server.host_link, *options)["links"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ann.leave()
        self.bob.leave()
        self.server.kill()

    def run(self, command, seat, *words, **options):
        return (self.ann if seat == "raiders" else self.bob).run(command, self.links[seat], *words, **options)

    def order(self, seat, *orders):
        return self.run("order", seat, *orders).stdout

    def play_out(self):
        picket = self.bob.start("bot", "--quiet", self.links["picket"])
        self.run("bot", "raiders", "--quiet")
        assert picket.wait(PATIENCE) == 0

    def export(self, seat="raiders"):
        self.path = self.folder / f"{seat}.json"
        self.said = self.run("export", seat, "-o", self.path).stdout
        return json.loads(self.path.read_text())


def verify(path, status, *flags):
    """All that it printed."""
    command = [BIN / "starshell-server", "verify", *flags, path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def saved(record, folder):
    path = folder / "changed.json"
    path.write_text(json.dumps(record))
    return path


def encoded(data):
    return b64encode(data).decode()


def reports(entry, viewer):
    return [report for told in entry.get("told", []) if told["viewer"] == viewer
            for report in told["update"].get("reports", [])]


def rolls(entry, viewer):
    return [roll for report in reports(entry, viewer) for roll in report.get("rolls", [])]


def rechain(record):
    """Makes every hash agree with whatever has been done to the record."""
    previous = b""
    for number, entry in enumerate(record["entries"], 1):
        entry["number"] = number
        told = b""
        for item in [] if entry.get("withheld") else entry.get("told", []):
            response = json_format.ParseDict({"update": item["update"]}, wire.messages().Response())
            told += page.n64(item["viewer"]) + page.text(response.SerializeToString())
        entry["toldHash"] = encoded(page.H(told))
        previous = page.chain_after(previous, entry, record)
        entry["chain"] = encoded(previous)
    return record
