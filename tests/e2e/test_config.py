"""`serve --config`, and the log as JSON."""
import json
import re
import subprocess

import pytest

from programs import BIN, PATIENCE


@pytest.fixture
def check(tmp_path):
    """check(text, *flags, status=...) saves etc/server.toml, checks it from another folder and gives the errors."""
    (tmp_path / "etc").mkdir()

    def run(text, *flags, status=0):
        (tmp_path / "etc" / "server.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        done = subprocess.run([BIN / "starshell-server", "serve", "--config", "etc/server.toml", "--check-config",
                               *flags], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == status, done
        return done.stderr
    return run


def test_a_check_warns_of_a_folder_that_cannot_hold_the_database(check):
    assert "cannot keep a database in /no/such: No such file" in check('db = "/no/such/games.db"')
    assert check('db = "games.db"') == ""


def test_the_file_sets_what_flags_do_not(start_server, connect, tmp_path):
    config = tmp_path / "server.toml"
    config.write_text('max-games = 1\nmax-chat-length = 3\nmax-request-bytes = "19.5 kB"\nlog-level = "off"\n')
    server = start_server("--max-chat-length", 5, "--config", config)
    client = connect(server)
    client.join(client.create(server.host_key), "raiders")
    assert "at most 1 game," in client.get("failure", create=dict(host_key=server.host_key, shipped="old-mill")).reason
    assert "may be 5 characters" in client.order("say 123456").failure.reason
    client.send(odds="x" * 20000)
    assert "19500 bytes" in client.receive().failure.reason
    assert "game 1 is created" in server.log()


def test_a_flag_replaces_a_list_and_completes_a_pair(check):
    check('webhook-host = ["not a host"]', status=2)
    check('webhook-host = ["not a host"]', "--webhook-host", "ntfy.example")
    assert "etc/chain.pem" in check('tls-cert = "chain.pem"', "--tls-key", "key.pem", status=1)


def test_paths_are_taken_from_the_files_folder(check, tmp_path):
    assert "etc/mail.toml" in check('mail = "mail.toml"', status=1)
    assert "etc/" not in check('mail = "mail.toml"', "--mail", "mail.toml", status=1)
    assert "etc/" not in check(f'mail = "{tmp_path}/mail.toml"', status=1)


def test_checking_opens_neither_port_nor_database(check, server, tmp_path):
    check(f'db = "new.db"\nlisten = "127.0.0.1:{server.port}"')
    assert not list(tmp_path.rglob("new.db*"))


def test_every_flag_is_a_key(check):
    usage = subprocess.run([BIN / "starshell-server", "serve", "--help"], capture_output=True, text=True).stdout
    flags = set(re.findall(r"^  --([a-z-]+)", usage, re.M)) - {"config", "check-config"}
    listed = check("qqqqqqqq = 1", status=2).split("The keys are ")[1]
    assert set(re.findall(r"[a-z-]+", listed)) - {"and"} == flags
    assert {"db", "max-orders-per-second"} < flags


@pytest.mark.parametrize("text", [
    'Max_Games = "1,000"', '"--max-games" = 1_000', 'idle-timeout = 90', 'idle-timeout = "1 min 30 s"',
    'max-upload-bytes = "1,5 MiB"', 'max-upload-bytes = "64k"', 'log-format = " JSON "', 'listen = 7827', "",
    'webhook-host = "ntfy.example"', 'webhook-host = ["ntfy.example", "chat.example"]', "webhook-host = []",
    "lan = false", b'\xef\xbb\xbfmax-games = 5\r\n', "max-games = 5\r\n".encode("utf-16")])
def test_settings_are_read_as_people_write_them(check, text):
    check(text)


@pytest.mark.parametrize("line, cause", [
    ("max-game = 5", 'Unknown key "max-game". Did you mean "max-games"?'),
    ("chat-length = 5", 'Did you mean "max-chat-length"?'),
    ('config = "other.toml"', 'Unknown key "config"'),
    ("[limits]", "no sections"),
    ("log_level = 'info'", "given twice"),
    ('log-format = "jsno"', 'is not text or json. Did you mean "json"?'),
    ("max-games = 0", "not a whole number from 1 to"),
    ("max-games = -1", "not a whole number from 1 to"),
    ("max-games = 2.5", "not a whole number from 1 to"),
    ("max-unread-bytes = 99999999999", "a number so large needs quotes"),
    ('max-games = "99999999999999999999"', "not a whole number from 1 to"),
    ("max-games = [1, 2]", "not a list"),
    ("max-games = true", "not true or false"),
    ('lan = "yes"', "true or false, without quotes"),
    ('max-upload-bytes = "1.000 MB"', "not a size from 16 KiB to 64 MiB"),
    ('max-upload-bytes = "1 GiB"', "not a size from 16 KiB to 64 MiB"),
    ('idle-timeout = "500ms"', "not a time from 1 second to 1 day"),
    ("idle-timeout = 30s", "needs quotes"),
    ("db = 5", "needs quotes"),
    ('db = ""', "--db needs the name of a file"),
    ('listen = "127.0.0.1:99999"', "between 0 and 65535"),
    ('public-url = "https://games.example/starshell"', "with no path"),
    ('tls-cert = "chain.pem"', "go together"),
])
def test_a_mistake_is_refused_with_its_file_line_and_cause(check, line, cause):
    errors = check(f'# The club\nlog-level = "info"\n{line}\n', status=2)
    assert errors.startswith("etc/server.toml:3: ") and cause in errors


def test_a_json_log_is_one_object_a_line(start_server, connect, tmp_path):
    server = start_server("--log-format", "json", db=tmp_path / 'a "quoted\\" name.db')
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "raiders")
    client.order("say the password is swordfish")
    assert server.stop() == 0

    lines = [json.loads(line) for line in server.log().splitlines()]
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", line["time"]) for line in lines)
    by_event = {line["event"]: line for line in lines}
    assert (by_event["game_is_created"]["game"], by_event["game_is_created"]["level"]) == (1, "info")
    assert any(line.get("connection") == 1 for line in lines)
    assert any(line["event"] == "notice" and str(server.host_file) in line["message"] for line in lines)
    assert not any(secret in server.log() for secret in [game.name, server.host_key, "swordfish", "raiders"])
