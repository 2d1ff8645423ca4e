"""What the server gives a browser: its files, and the requests that only a browser makes."""
import gzip
import http.client
import os
import subprocess

import pytest

from programs import BIN, PATIENCE
from wire import messages


@pytest.fixture
def site(start_server, tmp_path):
    folder = tmp_path / "web"
    folder.mkdir()
    (folder / "index.html").write_text("<title>Page</title>")
    (folder / "app.js").write_text(f"// {os.urandom(2_000_000).hex()}")  # more than a socket's buffer
    (folder / "notes.txt").write_text("not for the web")
    (tmp_path / "outside.js").write_text("not for the web")
    return start_server("--web-root", folder), folder


def fetch(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    return response, response.read()


def test_a_games_address_gives_the_page_under_a_strict_policy(site):
    for path in "/", "/g/abc123", "/g/abc123/?from=mail":
        response, body = fetch(site[0], path)
        assert (response.status, body) == (200, b"<title>Page</title>")
        policy = response.getheader("Content-Security-Policy")
        assert policy.startswith("default-src 'none';") and "unsafe" not in policy and "*" not in policy
        assert response.getheader("Referrer-Policy") == "no-referrer"


def test_a_file_comes_whole_packed_if_that_is_accepted_and_not_again_if_unchanged(site):
    server, folder = site
    script = (folder / "app.js").read_bytes()
    response, body = fetch(server, "/assets/app.js")
    assert body == script and response.getheader("Content-Type") == "text/javascript; charset=utf-8"
    assert gzip.decompress(fetch(server, "/assets/app.js", Accept_Encoding="br, GZIP;q=0.5")[1]) == script
    assert fetch(server, "/assets/app.js", Accept_Encoding="gzip; q=0.0")[1] == script
    assert fetch(server, "/assets/app.js", If_None_Match=response.getheader("ETag"))[0].status == 304
    assert fetch(server, "/", If_None_Match=response.getheader("ETag"))[0].status == 200


@pytest.mark.parametrize("path", ["/assets/notes.txt", "/assets/../outside.js", "/assets/..%2Foutside.js", "/app.js"])
def test_nothing_else_is_served(site, path):
    assert fetch(site[0], path)[0].status == 404


def test_a_web_root_without_a_page_is_refused(tmp_path):
    done = subprocess.run([BIN / "starshell-server", "serve", "--db", tmp_path / "games.db", "--web-root", tmp_path],
                          capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1 and "holds no index.html" in done.stderr


def news(client, field):
    """What has come unasked since the last call. A ping's answer is behind all of it."""
    client.ask(ping={})
    responses = [messages().Response.FromString(message) for message in client.received]
    client.received.clear()
    return [getattr(response, field) for response in responses if response.HasField(field) and response.tag == 0]


@pytest.fixture
def seats(server, connect):
    game = connect(server).create(server.host_key)

    def sit(seat):
        client = connect(server)
        client.view = client.join(game, seat)
        return client

    return sit


def test_those_who_attend_hear_who_comes_and_goes(seats):
    raiders = seats("raiders")
    assert [seat.side for seat in raiders.get("presence", attend={}).seats] == [0]
    picket = seats("picket")
    seats("picket").close()  # a second device is no news
    assert [[seat.side for seat in now.seats] for now in news(raiders, "presence")] == [[0, 1]]
    assert news(picket, "presence") == []
    picket.close()
    assert [seat.side for seat in raiders.receive().presence.seats] == [0]


def test_a_signal_reaches_ones_own_seat_unless_it_is_for_all(seats, pb):
    sender, friend, enemy, spectator = everyone = [seats(s) for s in ("raiders", "raiders", "picket", "spectator")]
    for client in everyone:
        client.get("presence", attend={})
    sender.get("pong", signal={"points": [dict(x=1, y=2)], "from": dict(name="Umpire")})
    sender.get("pong", signal=dict(points=[dict(x=3), dict(x=4)], to_all=True))
    heard = news(friend, "signal")
    assert [signal.points[0].x for signal in heard] == [1, 3]
    assert getattr(heard[0], "from") == sender.view.seat
    assert news(enemy, "signal") == news(spectator, "signal") == heard[1:]
    assert news(sender, "signal") == []
    assert spectator.get("failure", signal=dict(points=[{}])).code == pb.Failure.NOT_ALLOWED
    assert "1 to 32 points" in sender.get("failure", signal=dict(points=[{}] * 33)).reason


def test_signals_are_limited(seats):
    client = seats("raiders")
    for _ in range(60):
        client.send(signal=dict(points=[{}]))
    reasons = {client.receive().failure.reason for _ in range(60)}
    assert reasons == {"", "The limit is 5 signals a second."}


def test_any_seat_may_read_the_rules(seats):
    assert "spot radius" in seats("spectator").get("rules", rules={})


def test_a_side_is_shown_the_reach_of_its_own_pieces_alone(seats):
    raiders, picket = seats("raiders"), seats("picket")
    for client in raiders, picket:
        client.order("deploy auto")
    pieces = seats("raiders").view.pieces
    for piece in pieces:
        areas = raiders.get("areas", survey=dict(piece=piece.id)).areas
        assert any(area.look == area.REACH for area in areas) == (piece.side == 0)
        assert any(area.look == area.SIGHT for area in areas) == (piece.side == 0 and piece.name != "")


def test_the_computer_can_be_given_a_side_from_the_start(server, connect):
    client = connect(server)
    game = client.create(server.host_key, computer=["Raiders"])
    assert set(game.secrets) == {"picket", "spectator"}
    client.join(game, "picket")
    assert client.get("presence", attend={}).computer == [0]
    client.order("deploy auto")
    while not any(update.status.turn == 1 and update.status.awaited == [1] for update in client.updates):
        client.receive()
    assert "The computer now plays" in str(client.history())
    refused = client.get("failure", create=dict(host_key=server.host_key, shipped="old-mill", computer=["umpire"]))
    assert "raiders or picket" in refused.reason


def test_the_umpire_alone_may_survey_through_another_seat(server, connect, pb):
    game = connect(server).create(server.host_key, umpire=True)
    picket, raiders, umpire = clients = [connect(server) for _ in range(3)]
    for client, seat in zip(clients, ["picket", "raiders", "umpire"]):
        client.join(game, seat)
    own = picket.get("areas", survey={})
    assert len(own.areas) == 6  # one for each man
    assert umpire.get("areas", survey=dict(as_seat="picket")) == own
    assert raiders.get("failure", survey=dict(as_seat="picket")).code == pb.Failure.NOT_ALLOWED


def test_a_draft_is_checked_and_shown_for_the_host(server, connect, pb):
    client = connect(server)
    assert client.get("failure", draft=dict(shipped="old-mill")).code == pb.Failure.NOT_ALLOWED
    mill = client.get("drafted", draft=dict(host_key=server.host_key, shipped="old-mill"))
    assert not mill.mistakes and "Owl" in [piece.name for piece in mill.view.pieces]
    wrong = mill.file.replace("turns = 12", "turns = 0") + "#" * 20_000
    drafted = client.get("drafted", draft=dict(host_key=server.host_key, file=wrong.encode()))
    assert [mistake.line for mistake in drafted.mistakes] == [wrong.splitlines().index("turns = 0") + 1]
    assert drafted.mistakes[0].cause.startswith('"turns"') and not drafted.HasField("view")
