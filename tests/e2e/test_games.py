"""`games` and `new-host-key`, with the server running and with it stopped."""
import datetime
import json
import re
import sqlite3
import stat
from contextlib import closing, contextmanager

import pytest

import table
from cli import User, eventually
from mail_servers import ANN
from make_fixture import Party, seen_by
from programs import PATIENCE
from test_backup import NOTICE, back_up, names_in, upkeep
from test_fixtures import assert_sound
from test_play_by_mail import next_with
from test_serve import run
from test_webhooks import listener  # noqa: F401

running_or_stopped = pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])


@contextmanager
def as_asked(server, running):
    if not running:
        server.kill()
    yield
    if not running:
        server.start()


def listed(server):
    return json.loads(upkeep(server, "games", "--json"))["games"]


def bytes_of(server):
    return b"".join(path.read_bytes() for path in server.db.parent.glob(server.db.name + "*") if path.is_file())


def party_of(server, connect, orders, **options):
    party = Party(server, connect(server).create(server.host_key, **options))
    party.play(orders)
    return party


@running_or_stopped
def test_the_list_has_each_games_title_state_and_size_and_does_not_count_secret_orders(server, connect, running):
    assert "holds no games" in upkeep(server, "games") and listed(server) == []
    began = datetime.datetime.now(datetime.timezone.utc).date().isoformat()
    odd = table.SCENARIO.replace("The Ford", r'Le \"Gué\" \\ \u001b[2J').encode()
    mill, ford, ended = (party_of(server, connect, 0, **options) for options in ({}, dict(file=odd), {}))
    ended.order("picket", "resign")
    before = listed(server)
    mill.order("raiders", "deploy draft")
    for party in mill, ford, ended:
        party.close()
    with as_asked(server, running):
        games, text = listed(server), upkeep(server, "games", "list")
    assert [game["entries"] for game in before] == [game["entries"] for game in games] == [50, 50, 4]
    assert [(game["game"], game["id"], game["rules"], game["state"]) for game in games] == [
        (mill.game.name, 1, "night-skirmish", "deployment"), (ford.game.name, 2, "night-skirmish", "play"),
        (ended.game.name, 3, "night-skirmish", "over")]
    assert games[1]["title"].startswith('Le "Gué" \\') and "\x1b" not in text
    assert all(began <= game["created"] <= game["active"] for game in games)
    assert re.search(rf"^{ford.game.name} +2  turn 1 .* 50  Le ", text, re.M)


def test_a_game_that_cannot_be_opened_is_listed_and_can_be_deleted(server, connect):
    game = connect(server).create(server.host_key)
    server.stop()
    with closing(sqlite3.connect(server.db)) as database, database:
        database.execute("UPDATE scenarios SET scenario = x'21'")
    assert [game["state"] for game in listed(server)] == ["unreadable"]
    assert game.name in upkeep(server, "restore", back_up(server))
    upkeep(server, "games", "delete", game.name, "--force")
    assert listed(server) == []


def test_nothing_is_removed_unless_every_game_named_is_there_and_over(server, connect, tmp_path):
    ended, playing = (party_of(server, connect, 0) for _ in range(2))
    ended.order("picket", "resign")
    name = ended.game.name
    for arguments, why in [(["delete", name, playing.game.name], "is not over. Add --force"),
                           (["delete", name, "nosuchgame"], 'no game "nosuchgame"'),
                           (["delete", server.host_link], "given by its name"),
                           (["archive", name, "--to", tmp_path / "absent"], "no folder")]:
        said = upkeep(server, "games", *arguments, status=1)
        assert why in said and server.host_key not in said
    assert len(listed(server)) == 2
    link = f"{server.url}/g/{name}"
    assert upkeep(server, "games", "delete", f" {name.upper()}\r", link, link + "#secret").count("Deleted") == 1
    playing.order("raiders", "say still here")
    for party in ended, playing:
        party.close()


@running_or_stopped
@pytest.mark.parametrize("command", ["delete", "archive"])
def test_a_removed_game_leaves_no_trace(mail, listener, start_server, tmp_path, running, command):  # noqa: F811
    server = start_server("--mail", mail.config(), "--webhook-host", listener.host)
    user = User(tmp_path / "user")
    (user.home / "ford.toml").write_text(table.SCENARIO)
    game = user.json("new", "ford.toml", "--host", server.host_link, "--turn-time", "2d")
    user.run("mail", "join", game["links"]["red"], ANN)
    mail.reply(mail.next(ANN), "yes")
    next_with(mail, ANN, "This address now plays")
    user.run("webhook", game["links"]["blue"], f"http://{listener.host}/private-hook")
    user.run("order", game["links"]["blue"], "team the password is swordfish")
    user.run("order", game["links"]["blue"], "nonsense haddock", status=1)
    traces = [ANN.encode(), b"private-hook", b"swordfish", b"haddock", b"Sentry", game["game"].encode()]
    assert all(trace in bytes_of(server) for trace in traces)

    with as_asked(server, running):
        said = upkeep(server, "games", command, game["game"], "--force", *["--to", user.home] * (command == "archive"))
        assert len(said.splitlines()) == 1
        assert [trace for trace in traces if trace in bytes_of(server)] == []
    with closing(sqlite3.connect(server.db)) as database:
        tables = [name for name, in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        filled = {name for name in tables if database.execute(f"SELECT 1 FROM {name}").fetchone()}
    assert filled <= {"bookmarks", "heartbeat", "highest_removed", "listing", "sqlite_sequence"}
    assert "no such game" in user.run("view", game["links"]["red"], status=1).stderr

    if command == "archive":
        upkeep(server, "games", "bring-back", *user.home.glob("*.db"))
        mail.reply(next_with(mail, ANN, NOTICE), "move 2 to 12,90")
        next_with(mail, ANN, "12,90")


def test_a_delete_that_a_reader_keeps_from_being_thorough_says_so_and_compact_finishes_it(server, connect):
    game = connect(server).create(server.host_key)
    with closing(sqlite3.connect(server.db)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        assert "still in its files" in upkeep(server, "games", "delete", game.name, "--force")
    assert "is now" in upkeep(server, "games", "compact")
    assert game.name.encode() not in bytes_of(server)


def test_a_player_who_is_connected_to_a_deleted_game_is_told_and_stops(alone):
    bot = alone.blue.user.start("bot", alone.blue.link)
    alone.red.order("end")
    eventually(alone.red.status, lambda status: status["turn"] == 2)
    upkeep(alone.server, "games", "delete", alone.game, "--force")
    assert "archived or deleted" in bot.communicate(timeout=PATIENCE)[1] and bot.returncode == 1


@running_or_stopped
def test_archived_games_come_back_as_they_were_and_an_unfinished_one_as_a_restored_game(server, connect, tmp_path,
                                                                                        running):
    ended, playing = party_of(server, connect, 80), party_of(server, connect, 12, umpire=True)
    ended.order("picket", "resign")
    before = {seat: seen_by(server, playing.game, seat) for seat in playing.game.secrets}
    onlooker = User(tmp_path / "onlooker")

    def record_of(game):
        onlooker.run("export", f"{server.url}/g/{game.name}#{game.secrets['spectator']}", "-o", tmp_path / "game.json")
        assert_sound(tmp_path / "game.json")
        return (tmp_path / "game.json").read_text()

    record = record_of(ended.game)
    for party in ended, playing:
        party.close()
    attic = tmp_path / "attic"
    attic.mkdir()
    with as_asked(server, running):
        upkeep(server, "games", "archive", ended.game.name, playing.game.name, "--force", "--to", attic)
        assert listed(server) == [] and len(names_in(attic)) == 2
        for file in list(attic.iterdir()):
            assert stat.S_IMODE(file.stat().st_mode) == 0o600
            upkeep(server, "games", "bring-back", file)
            assert "already" in upkeep(server, "games", "bring-back", file, status=1)
    assert not list(tmp_path.glob("*draft*"))

    assert record_of(ended.game) == record
    for seat, was in before.items():
        now = seen_by(server, playing.game, seat)
        assert (now["pieces"], now["history"][:-1]) == (was["pieces"], was["history"])
        assert NOTICE in now["history"][-1]["reports"][0]["text"]
    with closing(Party(server, playing.game)) as again:
        again.order("umpire", "rewind")
        assert again.play(5) == 5
        again.order("picket", "resign")
        again.order("umpire", "finish")
    record_of(playing.game)


def test_one_game_can_be_brought_back_out_of_a_backup_and_the_computer_plays_on(server, connect):
    client = connect(server)
    game, other = client.create(server.host_key, file=table.SCENARIO.encode(), computer=["blue"]), client.create(
        server.host_key)
    copy = back_up(server)
    upkeep(server, "games", "delete", game.name, "--force")
    assert "several games" in upkeep(server, "games", "bring-back", copy, status=1)
    assert "no game" in upkeep(server, "games", "bring-back", copy, "mistyped", status=1)
    upkeep(server, "games", "bring-back", copy, game.name)
    assert [one["game"] for one in listed(server)] == [other.name, game.name]
    client.join(game, "red")
    client.order("end")
    eventually(client.history, lambda updates: any(update.status.turn == 2 for update in updates))


def test_an_order_that_was_archived_still_gets_its_first_answer(server, connect, tmp_path):
    client = connect(server)
    game = client.create(server.host_key)
    go = client.join(game, "raiders").status.go
    first = client.order("say once", id=b"12345678", go=go).accepted
    (tmp_path / "old").mkdir()
    upkeep(server, "games", "archive", game.name, "--force", "--to", tmp_path / "old")
    upkeep(server, "games", "bring-back", *(tmp_path / "old").iterdir())
    client = connect(server)
    client.join(game, "raiders")
    assert client.order("say once", id=b"12345678", go=go).accepted == first
    assert client.chat() == ["once"]


def test_listing_a_backup_leaves_it_as_it_was(server, connect, tmp_path):
    game = connect(server).create(server.host_key)
    copy = back_up(server)
    before, beside = copy.read_bytes(), names_in(copy.parent)
    assert game.name in run("games", "--db", copy, cwd=tmp_path).stdout
    assert (copy.read_bytes(), names_in(copy.parent)) == (before, beside)


@running_or_stopped
def test_a_new_host_key_ends_the_old_one_and_no_game(server, connect, pb, running):
    old = server.host_key
    game = connect(server).create(old)
    with as_asked(server, running):
        said = upkeep(server, "new-host-key")
    new = server.host_key
    assert new != old and new not in said + server.log() and server.host_link == f"{server.url}/#{new}"
    assert stat.S_IMODE(server.host_file.stat().st_mode) == 0o600
    client = connect(server)
    assert client.get("failure", create=dict(host_key=old, shipped="old-mill")).code == pb.Failure.NOT_ALLOWED
    client.create(new)
    client.join(game, "raiders")


def test_the_socket_is_private_is_found_by_any_path_and_goes_with_the_server(start_server, tmp_path):
    deep = tmp_path / ("long" * 30)
    deep.mkdir()
    server = start_server(db=deep / "games.db")
    assert stat.S_IMODE((deep / "games.db.socket").stat().st_mode) == 0o600
    (tmp_path / "alias.db").symlink_to(server.db)
    assert run("games", "--db", "alias.db", cwd=tmp_path).returncode == 0
    server.restart()
    assert listed(server) == []
    assert server.stop() == 0
    assert not (deep / "games.db.socket").exists()


def test_a_server_that_cannot_make_its_socket_serves_and_the_commands_say_to_stop_it(start_server, tmp_path):
    (tmp_path / "games.db.socket").write_text("mine")
    server = start_server(db=tmp_path / "games.db")
    key = server.host_key
    assert "need the server stopped" in server.log()
    for command in "games", "new-host-key":
        assert "Stop it" in upkeep(server, command, status=1)
    server.stop()
    assert (server.host_key, (tmp_path / "games.db.socket").read_text()) == (key, "mine")


@pytest.mark.parametrize("arguments, status", [
    (["games"], 1), (["games", "delete", "abc"], 1), (["games", "compact"], 1), (["new-host-key"], 1),
    (["backup"], 2), (["backup", ""], 2), (["restore"], 2), (["games", "delete"], 2), (["games", "archive", "abc"], 2),
    (["games", "remove", "abc"], 2), (["games", "bring-back", "file", "one", "two"], 2), (["games", "--db", ""], 2),
])
def test_a_missing_database_or_bad_usage_makes_no_file(tmp_path, arguments, status):
    done = run(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, names_in(tmp_path)) == (status, "", [])
    assert status == 2 or "no database starshell.db. Say where it is with --db" in done.stderr
