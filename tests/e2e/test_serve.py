"""Starting and stopping `starshell-server serve`, its files, and its plain HTTP."""
import http.client
import ipaddress
import os
import resource
import signal
import sqlite3
import stat
import subprocess

import pytest

from programs import BIN, PATIENCE


def run(*arguments, **options):
    return subprocess.run([BIN / "starshell-server", *arguments], capture_output=True, text=True, timeout=PATIENCE,
                          **options)


def fetch(server, path, method="GET", **options):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request(method, path, **options)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_its_files_are_private_to_their_owner(server, connect):
    connect(server).create(server.host_key)
    for ending in "", "-wal", "-shm", ".host":
        assert stat.S_IMODE(server.db.with_name(server.db.name + ending).stat().st_mode) == 0o600, ending
    assert str(server.host_file) in server.log()


def test_the_host_link_keeps_its_key_and_follows_the_address(start_server, connect):
    first = start_server()
    key = first.host_key
    assert first.host_link == f"{first.url}/#{key}"
    first.stop()
    second = start_server("--public-url", "https://Games.Example.org/", db=first.db)
    assert second.host_link == f"https://games.example.org/#{key}"
    assert connect(second).create(key).name


def test_deleting_the_host_file_changes_the_host_key_and_keeps_the_games(server, connect, pb):
    old_key = server.host_key
    game = connect(server).create(old_key)
    server.host_file.unlink()
    server.restart()
    client = connect(server)
    assert client.get("failure", create=dict(host_key=old_key, shipped="old-mill")).code == pb.Failure.NOT_ALLOWED
    assert client.join(game, "raiders").title == "The Old Mill"


def test_a_wildcard_address_is_never_put_in_a_link(start_server):
    server = start_server(host="0.0.0.0")
    assert not ipaddress.ip_address(server.url.split("/")[2].rsplit(":", 1)[0]).is_unspecified
    assert server.host_link.startswith(server.url + "/#")
    assert fetch(server, "/")[0] == 200


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(server, connect, how):
    client = connect(server)
    client.join(client.create(server.host_key), "raiders")
    assert server.stop(how) == 0
    assert client.receive() is None
    assert client.socket.close_code == 1001  # going away
    assert not server.db.with_name(server.db.name + "-wal").exists()


@pytest.mark.parametrize("arguments, words", [
    ([], "serve"),
    (["serf"], "serf"),
    (["serve", "--listen", "127.0.0.1:99999"], "65535"),
    (["serve", "--listen", "http://127.0.0.1:80"], "HOST:PORT"),
    (["serve", "--public-url", "games.example.org"], "--public-url"),
    (["serve", "--log-level", "loud"], "debug"),
    (["check"], "SCENARIO"),
    (["simulate", "old-mill", "--games", "0"], "--games"),
])
def test_bad_usage_exits_2_and_makes_no_file(tmp_path, arguments, words):
    result = run(*arguments, cwd=tmp_path)
    assert result.returncode == 2
    assert words in result.stderr
    assert not list(tmp_path.iterdir())


def test_what_keeps_it_from_starting_is_named(server, tmp_path):
    link = server.host_link
    (tmp_path / "damaged.db.host").write_text("not a link")
    for db, port, words in [(tmp_path / "new.db", server.port, "port is in use"),
                            (server.db, 0, "Another server"),
                            (tmp_path / "missing" / "games.db", 0, "No such file or directory"),
                            (tmp_path, 0, "Is a directory"),
                            (tmp_path / "damaged.db", 0, "does not hold a host link")]:
        result = run("serve", "--db", db, "--listen", f"127.0.0.1:{port}")
        assert (result.returncode, result.stdout) == (1, "")
        assert words in result.stderr
    assert server.host_link == link
    assert not (tmp_path / "new.db").exists()


def test_a_log_whose_database_has_been_moved_is_kept(server, connect, tmp_path):
    game = connect(server).create(server.host_key)
    server.kill()
    moved = server.db.rename(tmp_path / "moved.db")
    result = run("serve", "--db", server.db, "--listen", "127.0.0.1:0")
    assert result.returncode == 1 and "Put the database back" in result.stderr and not server.db.exists()
    moved.rename(server.db)
    server.start()
    connect(server).join(game, "raiders")
    assert server.log().count("is a new, empty database") == 1


def test_orders_wait_while_the_database_is_away_from_a_running_server(server, connect, pb, tmp_path):
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "raiders")
    moved = server.db.rename(tmp_path / "moved.db")
    assert client.order("say gone").failure.code == pb.Failure.NOT_SAVED
    server.db.write_bytes(moved.read_bytes())
    assert client.order("say replaced").failure.code == pb.Failure.NOT_SAVED
    status, text = fetch(server, "/healthz")
    assert status == 503 and "moved or deleted" in text and "put it back" in server.log()

    moved.rename(server.db)
    assert client.order("say back").HasField("accepted")
    server.restart()
    client = connect(server)
    client.join(game, "raiders")
    assert client.chat() == ["back"]


def test_deleting_the_log_of_a_running_server_loses_no_acknowledged_order(server, connect, pb):
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "raiders")
    assert client.order("say before").HasField("accepted")
    os.remove(f"{server.db}-wal")
    assert client.order("say after").failure.code == pb.Failure.NOT_SAVED
    assert "restart the server" in server.log()

    server.kill()
    server.start()
    client = connect(server)
    client.join(game, "raiders")
    assert client.chat() == ["before"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_run_by_root_leaves_the_host_link_to_the_databases_owner(server):
    server.stop()
    os.chown(server.db, 4321, 4321)
    server.start()
    assert server.host_file.stat().st_uid == 4321


def test_a_browser_gets_the_client_or_is_told_why_not(server):
    for path in "/", "/g/abc123", "/g/abc123/?from=mail":
        status, text = fetch(server, path)
        assert status == 200 and ("/assets/app.js" in text or "built without Node.js" in text)
    assert fetch(server, "/", "HEAD") == (200, "")
    assert fetch(server, "/g/abc/def")[0] == 404
    assert fetch(server, "/", "DELETE")[0] == 405
    assert fetch(server, "/", headers={"Padding": "x" * 9000})[0] == 400


def test_with_the_disk_full_orders_are_turned_away_and_then_play_resumes(start_server, connect, pb):
    server = start_server(log_level="off")  # the limit would hold for the log's file too
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "raiders")
    assert client.order("say before").HasField("accepted")
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, room[1]))
    answer = client.order("say during", id=b"12345678")
    assert answer.failure.code == pb.Failure.NOT_SAVED and not answer.HasField("update")
    assert client.chat() == ["before"]

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    assert client.order("say during", id=b"12345678").HasField("accepted")
    server.restart()
    client = connect(server)
    client.join(game, "raiders")
    assert client.chat() == ["before", "during"]


def test_with_the_database_locked_orders_are_turned_away_and_then_play_resumes(server, connect, pb):
    client = connect(server)
    client.join(client.create(server.host_key), "raiders")
    other = sqlite3.connect(server.db)
    other.execute("BEGIN IMMEDIATE")
    assert client.order("say hello", id=b"12345678").failure.code == pb.Failure.NOT_SAVED
    assert "database is locked" in server.log()
    other.close()
    assert client.order("say hello", id=b"12345678").HasField("accepted")
    assert client.chat() == ["hello"]
