"""Exporting, verifying and replaying a game that had no umpire, with the real programs."""
import copy
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import check_record as page
from cli import Terminal, User
from programs import ROOT
from records import Table, encoded, rechain, reports, rolls, saved, verify

SAID = 'Grüße, "friend" \\ \U0001F319 <b>\u2028'


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two computers' game, with talk, a second device and a restart in it."""
    with Table(tmp_path_factory.mktemp("played"), "--shuffle") as table:
        table.order("raiders", "deploy auto", "say " + SAID, "  TEAM Their sergeant is a pudding")
        table.cat = User(table.folder / "cat")
        table.second_link = table.run("invite", "raiders").stdout.strip()
        table.cat.run("view", table.second_link)
        table.server.restart()
        table.play_out()
        table.record = table.export()
        yield table


@pytest.fixture
def record(played):
    return copy.deepcopy(played.record)


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        yield table


def first_move(record):
    return next(entry for entry in record["entries"] if entry.get("text", "").startswith("move "))


def test_no_seat_gets_the_record_before_the_end(table):
    table.order("raiders", "deploy auto")
    for seat in table.links:
        assert "not over" in table.run("export", seat, "-o", table.folder / "early.json", status=1).stderr
        assert "not over" in table.run("replay", seat, status=1).stderr
    assert not list(table.folder.glob("early*"))


def test_no_hash_of_the_chain_is_sent_before_the_export(server, connect):
    game = connect(server).create(server.host_key)
    clients = [connect(server) for _ in game.secrets]
    for client, seat in zip(clients, game.secrets):
        client.join(game, seat)
    clients[0].order("deploy auto")
    assert clients[1].ask(record={}).HasField("failure")
    clients[0].order("resign")
    for client in clients:
        client.history()
    before = b"".join(message for client in clients for message in client.received)
    whole = clients[2].get("record", record={})
    with sqlite3.connect(server.db) as db:
        hashes = [row[0] for row in db.execute("SELECT chain FROM entries")]
    assert len(set(hashes)) == 5 and all(link in whole.part and link not in before for link in hashes)
    assert "past the end" in clients[2].ask(record=dict(offset=whole.size + 1)).failure.reason


def test_an_honest_record_passes_every_check(played):
    assert "The seed matches" in played.said and "Your contribution went into the dice at entry 2." in played.said
    seen = sum(len(rolls(entry, 0)) for entry in played.record["entries"])
    assert f"{seen} of this seat's {seen}" in played.said and seen > 0
    said = verify(played.folder / "raiders.json", 0)
    assert "Every entry plays out as recorded" in said and said.endswith("The record is sound.\n")
    head = page.blob(played.record["entries"][-1], "chain").hex()
    assert head in said and head in played.said


def test_a_script_written_from_the_page_agrees(played, record, tmp_path):
    def script(path):
        return subprocess.run([sys.executable, "-I", "-S", page.__file__, path], capture_output=True, text=True)

    assert script(played.folder / "raiders.json").returncode == 0
    assert rechain(copy.deepcopy(record)) == record
    entry, face, right = list(page.derived_faces(record))[-1]
    face["face"] = right + 1
    done = script(saved(record, tmp_path))
    assert done.returncode == 1 and f"entry {entry['number']}: a d" in done.stdout and "chain is broken" in done.stdout


def test_the_example_on_the_page_is_right():
    record = {"seed": encoded(bytes(range(32))),
              "entries": [{"kind": "begin", "faces": [{"audience": 1023, "sides": 100}] * 4}]}
    assert [right for _, _, right in page.derived_faces(record)] == [37, 15, 33, 35]


def test_every_seat_gets_the_same_record_whatever_is_said_afterwards(played):
    played.order("picket", "say Good game")
    played.server.restart()
    for seat in ("picket", "spectator"):
        assert played.run("export", seat, "-o", "-").stdout == (played.folder / "raiders.json").read_text()
    assert "another key took this seat" in played.cat.run("export", played.second_link, "-o", "r.json").stdout


def test_the_record_holds_no_key_address_or_team_talk(played):
    text = (played.folder / "raiders.json").read_text()
    keys = [re.search(r"^key (\w+)", seat.read_text(), re.M)[1]
            for seat in played.folder.glob("[ac]*/state/starshell/seats/*/seat")]
    secrets = [link.split("#")[1] for link in [*played.links.values(), played.second_link]]
    for secret in [*keys, *(encoded(bytes.fromhex(key)) for key in keys), *secrets, "127.0.0.1", "pudding"]:
        assert secret not in text
    assert [entry["kind"] for entry in played.record["entries"] if entry.get("withheld")] == ["order", "notice"]
    assert played.record["entries"][3]["text"] == "say " + SAID.rstrip()


@pytest.mark.parametrize("forger", [lambda record: record, rechain], ids=["careless", "with a new chain"])
class TestForgeries:
    def test_a_changed_face_is_named(self, record, tmp_path, forger):
        entry, face, right = list(page.derived_faces(record))[-1]
        face["face"] = right % face["sides"] + 1
        said = verify(saved(forger(record), tmp_path), 1)
        assert re.search(rf"faces +FAILED. Entry {entry['number']} .* as {face['face']} on .* give {right}\.", said)
        assert ("chain       FAILED" in said) == (forger is not rechain)

    def test_a_changed_order_is_named(self, record, tmp_path, forger):
        entry = first_move(record)
        entry["text"] = "end"
        said = verify(saved(forger(record), tmp_path), 1)
        assert f'replay      FAILED. Entry {entry["number"]} (the order "end" from' in said

    def test_a_changed_seed_is_named(self, record, tmp_path, forger):
        record["seed"] = encoded(bytes(32))
        assert "FAILED. The seed does not hash" in verify(saved(forger(record), tmp_path), 1)
        record["commitment"] = encoded(page.H(bytes(32)))
        assert "FAILED. The seed is not the one that was published" in verify(saved(forger(record), tmp_path), 1)

    def test_a_missing_order_is_named(self, record, tmp_path, forger):
        entry = first_move(record)
        record["entries"].remove(entry)
        said = verify(saved(forger(record), tmp_path), 1)
        assert re.search(rf"entries +FAILED. (Entry {entry['number']} is missing|.*entry {entry['number']}:)", said)

    def test_a_changed_report_is_named(self, record, tmp_path, forger):
        entry = first_move(record)
        reports(entry, entry["seat"])[0]["text"] = "Nothing stirs."
        said = verify(saved(forger(record), tmp_path), 1)
        assert f"FAILED. Entry {entry['number']} " in said and "recorded: Nothing stirs." in said

    def test_an_order_cannot_hide_as_private_talk(self, record, tmp_path, forger):
        entry = first_move(record)
        entry.update(withheld=True, text="")
        assert f"replay      FAILED. Entry {entry['number']} " in verify(saved(forger(record), tmp_path), 1)

    def test_a_false_truth_is_named(self, record, tmp_path, forger):
        first_move(record)["truth"]["reports"][0]["text"] = "Nothing stirs."
        assert "not what happened" in verify(saved(forger(record), tmp_path), 1)

    def test_a_record_cut_short_is_refused(self, record, tmp_path, forger):
        record["entries"].pop()
        assert "stops before the end" in verify(saved(forger(record), tmp_path), 1)


@pytest.mark.parametrize("name, pattern, words", [
    ("seat", r"(?<=commitment )\w{4}", "does not match the commitment"),
    ("seat", r"(?<=contribution )\w{4}", "contribution that you made"),
    ("rolls", r"\d+(?=;)", "changed 1 roll that you saw"),
])
def test_export_notices_a_record_that_differs_from_what_was_seen(played, tmp_path, name, pattern, words):
    twin = User(tmp_path / "twin")
    shutil.copytree(played.ann.state, twin.state)
    [file] = twin.state.glob(f"seats/*/{name}")
    file.write_text(re.sub(pattern, lambda found: "0000" if found[0] != "0000" else "1111", file.read_text(), count=1))
    assert words in twin.run("export", played.links["raiders"], "-o", "evidence.json", status=1).stderr
    assert json.loads((twin.home / "evidence.json").read_text()) == played.record


def test_export_says_when_it_cannot_write(played):
    for path in ("missing/record.json", "."):
        assert "Cannot write" in played.run("export", "raiders", "-o", path, status=1).stderr


def test_a_long_game_is_fetched_in_parts(table):
    table.order("raiders", *[f"say {number} " + "la " * 600 for number in range(80)], "resign")
    assert len(table.export()["entries"]) == 83 and table.path.stat().st_size > 2 * 256 * 1024
    verify(table.path, 0)
    assert "after the end" in table.run("export", "picket", "-o", "late.json").stdout


def move_to_the_first_schema(path):
    newer = path.rename(path.with_name("newer.db"))
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript((ROOT / "migrations" / "001-games.sql").read_text())
        db.execute("ATTACH ? AS newer", [str(newer)])
        [(application,)] = db.execute("PRAGMA newer.application_id")
        db.executescript(f"PRAGMA application_id = {application}; PRAGMA user_version = 1")
        for name in ("scenarios", "games", "invitations", "entries"):
            columns = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({name})"))
            db.execute(f"INSERT INTO main.{name} SELECT {columns} FROM newer.{name}")
        # That version stored every state whole.
        whole = b""
        for row, patch, state in db.execute("SELECT id, patch, state FROM newer.entries ORDER BY id").fetchall():
            whole = whole + state if patch else state
            db.execute("UPDATE main.entries SET state = ? WHERE id = ?", [whole, row])


def test_a_game_from_before_the_chain_still_plays_and_exports(table):
    table.order("raiders", "deploy auto")
    table.server.stop()
    move_to_the_first_schema(table.server.db)
    table.server.start()
    table.order("picket", "say Still here", "resign")
    record = table.export()
    assert not list(page.faults(record))
    assert "NOT CHECKED: entries 4 to 6, which go on from a saved game" in verify(table.path, 0)
    said = verify(table.path, 0, "--trust-states")
    assert "NOT CHECKED for the first 3 entries" in said and "as far as it could be checked" in said
    assert "3 entries played out" in said and "NOT CHECKED: entries 1 to 3, made under revision 0" in said
    assert "cannot be shown with the truth" in table.ann.run("replay", table.path, status=1).stderr
    assert "Still here" in table.ann.run("replay", table.path, "--as", "raiders").stdout


def test_a_change_to_the_database_breaks_the_chain(table):
    table.order("raiders", "deploy auto", "resign")
    table.server.stop()
    with closing(sqlite3.connect(table.server.db)) as db, db:
        db.execute("UPDATE entries SET at = at - 60 WHERE number = 3")
    table.server.start()
    table.export()
    assert "chain       FAILED. Entry 3 " in verify(table.path, 1)


@pytest.mark.parametrize("spoil, words", [
    (lambda text: b"", "is not a record"),
    (lambda text: b"SQLite format 3\0", "is not a record"),
    (lambda text: b"{}", "names no format"),
    (lambda text: text[:len(text) // 2], "not a whole record"),
    (lambda text: text.decode().encode("utf-16"), "UTF-16"),
    (lambda text: text.replace(b'"format":1', b'"format":2', 1), "format 2"),
    (lambda text: text.replace(b'"seat":0', b'"seat":77', 1), "no seat of this game"),
    (lambda text: text.replace(b'"viewer":8,"update"', b'"viewer":4000000000,"update"', 1), "does not have"),
    (lambda text: text.replace(b'"viewer":9,"view"', b'"viewer":0,"view"', 1), "opening view"),
    (lambda text: b'{"entries":' + b"[" * 100_000, "not a whole record"),
    (lambda text: b'{"entries":[' + b"{}," * 8_000_000 + b"{}]}", "over the limit"),
])
def test_a_bad_file_is_refused_with_its_cause(played, tmp_path, spoil, words):
    path = tmp_path / "bad.json"
    path.write_bytes(spoil((played.folder / "raiders.json").read_bytes()))
    assert words in verify(path, 1)
    assert words in played.ann.run("replay", path, status=1).stderr


def test_a_huge_or_missing_file_is_refused(tmp_path):
    with open(tmp_path / "huge.json", "wb") as file:
        file.truncate(1 << 40)
    assert "over the limit of 256 MiB" in verify(tmp_path / "huge.json", 1)
    assert "No such file" in verify(tmp_path / "none.json", 1)
    assert "Is a directory" in verify(tmp_path, 1)


def test_a_record_survives_an_editor(record, tmp_path):
    path = tmp_path / "edited.json"
    path.write_text(json.dumps(record, indent=1, ensure_ascii=False), encoding="utf-8-sig", newline="\r\n")
    verify(path, 0)


def test_a_side_replays_its_own_reports_and_the_truth_has_every_order(played):
    path = played.folder / "raiders.json"
    raiders = played.ann.run("replay", path, "--as", "RAID").stdout
    heard = [report["text"] for report in played.ann.json("log", played.links["raiders"])["reports"]
             if report["kind"] not in ("CHAT", "NOTICE")]
    lines = iter(raiders.splitlines())
    assert all(line in lines for text in heard for line in text.splitlines())
    assert "Picket> " not in raiders and "?2" in raiders

    truth = played.ann.run("replay", path).stdout
    lines = iter(truth.splitlines())
    orders = [entry for entry in played.record["entries"][4:] if entry["kind"] == "order" and "text" in entry]
    assert all(f"{('Raiders', 'Picket')[entry['seat']]}> {entry['text']}" in lines for entry in orders)
    assert not re.search(r"\?\d", truth) and "○" in truth
    assert played.run("replay", "spectator", "--as", "truth").stdout == truth
    assert "raiders, picket, spectator and truth" in played.ann.run("replay", path, "--as", "owl", status=1).stderr


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
def test_replay_steps_both_ways_and_changes_eyes_on_a_terminal(played, env):
    terminal = Terminal(played.ann, str(played.folder / "raiders.json"), 120, 40, command="replay", **env)
    try:
        terminal.shows("The truth · deployment")
        terminal.enter("next 2")
        terminal.shows("Raiders> deploy auto")
        terminal.enter("turn 2")
        terminal.shows("The truth · turn 2 of")
        terminal.enter("as picket")
        terminal.shows("Picket · turn 2 of")
        terminal.enter("b")
        terminal.shows("Picket · turn 1 of")
        terminal.enter("turn 99")
        terminal.shows("The game went as far as turn")
        terminal.enter("end")
        terminal.enter("")
        terminal.shows("This is the end.")
        terminal.enter("q")
        terminal.shows("exit 0 echo")
    finally:
        terminal.close()
