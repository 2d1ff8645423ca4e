"""Turn notices to a listener on loopback, and time limits as the CLI gives and shows them."""
import http.server
import json
import queue
import subprocess
import threading
import time

import pytest

import table
from cli import eventually
from programs import BIN, PATIENCE


class Listener(http.server.ThreadingHTTPServer):
    """Keeps each POST. It answers with the next of `answers`, and then 200; for None it says nothing."""

    def __init__(self):
        self.posts = queue.Queue()
        self.answers = []
        self.closing = threading.Event()
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def next(self):
        """Its path, headers and body."""
        return self.posts.get(timeout=PATIENCE)


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        status = self.server.answers.pop(0) if self.server.answers else 200
        self.server.posts.put((self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if status is None:
            self.server.closing.wait()
            return
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *words):
        pass


@pytest.fixture
def listener():
    listener = Listener()
    yield listener
    listener.closing.set()
    listener.shutdown()


@pytest.fixture
def game(start_server, listener, tmp_path, monkeypatch):
    monkeypatch.setattr(table, "SCENARIO", table.SCENARIO.replace("The Ford", r'@everyone `*Gué*` <!here> & \"co\"'))
    server = start_server("--webhook-host", listener.host, "--webhook-host", "localhost:1",
                          "--public-url", "https://games.example")
    server.host_file.write_text(f"{server.url}/#{server.host_key}")
    game = table.Table(server, tmp_path, umpire=False)
    yield game
    game.leave()


def hook(seat, url, status=0):
    return seat.user.run("webhook", seat.link, url, status=status)


def test_each_service_is_told_of_the_turn_in_its_own_form_with_the_title_as_plain_text(game, listener):
    def turn_notice(path):
        hook(game.blue, f"http://{listener.host}{path}")
        assert "you will be told here" in listener.next()[2]
        game.red.order("say Not for the webhook", "end")
        posted, headers, body = listener.next()
        assert posted == path
        game.blue.order("end")
        return headers, body

    link = f"https://games.example/g/{game.game}"
    headers, body = turn_notice("/api/webhooks/1/key?thread_id=2")
    assert headers["Content-Type"] == "application/json"
    assert json.loads(body) == {"content": f"`@everyone '*Gué*' <!here> & \"co\"`: your turn. {link}",
                                "allowed_mentions": {"parse": []}, "flags": 4}
    headers, body = turn_notice("/services/T1/B1/key")
    assert json.loads(body) == {"text": f'@everyone `*Gué*` &lt;!here&gt; &amp; "co": your turn. {link}',
                                "mrkdwn": False, "unfurl_links": False}
    headers, body = turn_notice("/topic")
    assert (headers["Click"], body) == (link, f'@everyone `*Gué*` <!here> & "co": your turn. {link}')
    assert "the game is over" in listener.next()[2]


def test_only_the_operators_hosts_are_allowed_and_none_by_default(game, listener, alone_elsewhere):
    port = listener.server_port
    for url in (f"http://localhost:{port}/topic", "http://127.0.0.1/topic", f"http://localhost:2#@{listener.host}/x"):
        assert f"only to {listener.host} and localhost:1" in hook(game.blue, url, status=1).stderr
    for url in (f"ftp://{listener.host}/topic", f"{listener.host}/topic", f"http://me:pw@{listener.host}/topic"):
        assert "begins with https://" in hook(game.blue, url, status=1).stderr
    assert "only the host" in hook(game.blue, f"http://{listener.host}", status=1).stderr
    assert "1000 bytes" in hook(game.blue, f"http://{listener.host}/{'x' * 1000}", status=1).stderr
    hook(game.spectator, f"http://{listener.host}/topic", status=1)
    assert "--webhook-host" in hook(alone_elsewhere.blue, f"http://{listener.host}/topic", status=1).stderr
    assert listener.posts.empty()


@pytest.fixture
def alone_elsewhere(server, tmp_path):
    """On a server with no list of hosts."""
    (tmp_path / "elsewhere").mkdir()
    return table.Table(server, tmp_path / "elsewhere", umpire=False)


@pytest.mark.parametrize("host", ["*.example", "example.org/topic", "ftp://example.org", ""])
def test_the_server_does_not_start_with_a_host_that_is_not_one(tmp_path, host):
    done = subprocess.run([BIN / "starshell-server", "serve", "--db", tmp_path / "x.db", "--listen", "127.0.0.1:0",
                           "--webhook-host", host], capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2 and "--webhook-host" in done.stderr


def test_a_failed_notice_outlives_a_crash_and_a_redirect_is_not_followed(game, listener):
    listener.answers = [307, 503]
    hook(game.blue, f"http://{listener.host}/s3cret")
    listener.next()
    game.red.order("end")
    assert "your turn" in listener.next()[2]
    eventually(game.server.log, lambda log: "(HTTP 503) and will be tried again" in log)
    game.server.restart()
    path, _, body = listener.next()
    assert path == "/s3cret" and "your turn" in body
    assert "(HTTP 307) and is given up" in game.server.log() and "s3cret" not in game.server.log()


def test_a_host_that_never_answers_holds_up_neither_play_nor_stopping(game, listener):
    listener.answers = [None]
    hook(game.blue, f"http://{listener.host}/topic")
    listener.next()
    game.red.order("end")
    game.blue.order("end")
    assert game.server.stop() == 0
    assert "webhook" not in game.server.log()


@pytest.mark.parametrize("how", ["off", "hand over"])
def test_a_webhook_ends_when_it_is_turned_off_or_the_seat_changes_hands(game, listener, how):
    hook(game.blue, f"http://{listener.host}/blue")
    listener.next()
    if how == "off":
        hook(game.blue, "OFF")
    else:
        game.seat(game.blue.order("hand over to a friend").split()[-1]).view()
    game.red.order("end")
    hook(game.red, f"http://{listener.host}/red")
    assert listener.next()[0] == "/red"


def test_a_time_limit_is_shown_to_each_seat(alone):
    user = alone.host
    new = ("new", "ford.toml", "--host", alone.server.host_link, "--turn-time")
    assert "a number and its unit" in user.run(*new, "2", status=2).stderr
    links = user.json(*new, "1,5 days")["links"]
    assert "time for a turn 1 day 12 hours" in user.run("view", links["red"]).stdout
    before = int(time.time())
    user.run("view", links["blue"])
    deadline = int(user.json("view", links["red"])["clock"]["deadline"])
    assert before <= deadline - 36 * 3600 <= time.time()
    user.env["TZ"] = "JST-9"
    shown = time.strftime("%Y-%m-%d %H:%M JST", time.gmtime(deadline + 9 * 3600))
    assert shown in user.run("view", links["red"]).stdout
    assert f"your turn until {shown}" in user.run("games").stdout
