"""The real server's answers to clients that are careless, slow, many or mistaken."""
import os
import random
import select

import pytest
import websockets

from programs import PATIENCE, ROOT
from sockets import frame, open_websocket, raw_socket, read_to_end

MAX_SCENARIO_BYTES = 2 << 20


def assert_dismissed(client, words):
    response = client.receive()
    assert (response.tag, response.failure.code) == (0, response.failure.BAD_REQUEST)
    assert words in response.failure.reason
    assert client.receive() is None


def deaf_client(server, **request):
    line = open_websocket(server)
    line.sendall(frame(**request))
    return line


@pytest.mark.parametrize("message, words", [
    (b"\xff\xff\xff", "not a Starshell request"),
    (b"\x08\x01\x10\x01\x52\x01\xff", "not a Starshell request"),  # odds for text that is not UTF-8
    ("hello", "binary"),
    (b"\x08\x02\x10\x01\x22\x00", "speaks protocol 1"),  # a ping in protocol 2
    (b"\x00" * (3 * MAX_SCENARIO_BYTES), str(MAX_SCENARIO_BYTES)),
    ([b"\x00" * 1000] * 3000, str(MAX_SCENARIO_BYTES)),  # one message in many frames
], ids=["garbage", "bad text", "text frame", "version", "huge", "huge in pieces"])
def test_a_bad_message_is_named_and_ends_only_its_own_connection(server, connect, message, words):
    bystander = connect(server)
    bystander.join(bystander.create(server.host_key), "raiders")
    client = connect(server)
    try:
        client.send_raw(message)
    except (websockets.ConnectionClosed, websockets.InvalidState):
        pass  # it was refused before it had all been sent
    assert_dismissed(client, words)
    assert bystander.order("say still here").HasField("accepted")


def test_damaged_requests_are_each_answered_or_dismissed(server, connect, pb):
    game = connect(server).create(server.host_key)
    bodies = [dict(order=dict(id=b"12345678", text="move 1 to 10,10 via 5,5", go=0)), dict(history=dict(after=1)),
              dict(odds="shoot 21 with 1"), dict(peek=dict(game=game.name, invitation="x")), dict(advice={})]
    chance = random.Random(1)
    client = None
    answered = dismissed = 0
    for _ in range(300):
        if not client:
            client = connect(server)
            client.join(game, "raiders")
        message = bytearray(pb.Request(tag=1, **chance.choice(bodies)).SerializeToString())
        message[chance.randrange(len(message))] = chance.randrange(256)
        client.send_raw(bytes(message))
        response = client.receive()
        if response.tag:
            answered += 1
        else:
            assert response.failure.code == pb.Failure.BAD_REQUEST and client.receive() is None
            dismissed += 1
            client = None
    assert answered > 50 and dismissed > 50


def test_a_scenario_may_be_as_long_as_the_limit_and_no_longer(server, connect):
    text = (ROOT / "scenarios" / "old-mill.toml").read_bytes().ljust(MAX_SCENARIO_BYTES, b"\n")
    client = connect(server)
    for _ in range(20):  # more than may be on their way in at once
        failure = client.get("failure", create=dict(host_key=server.host_key, file=text + b"\n"))
        assert str(MAX_SCENARIO_BYTES) in failure.reason
    assert client.join(client.create(server.host_key, file=text), "picket").title == "The Old Mill"


def test_only_sixteen_long_messages_may_be_on_their_way_in(server, connect, pb):
    lines = [deaf_client(server, ping={}) for _ in range(17)]
    for line in lines:
        line.recv(100)  # the pong
        line.sendall(frame(tag=2, create=dict(file=b"x" * 40000))[:30000])
    (refused,), _, _ = select.select(lines, [], [], PATIENCE)
    assert b"16 long messages" in refused.recv(1000)
    assert connect(server).create(server.host_key).name  # short ones still get through
    for line in lines:
        line.close()


def test_a_scenario_s_mistake_comes_back_with_its_file_and_line(server, connect):
    failure = connect(server).get("failure", create=dict(host_key=server.host_key, file=b"\n\ntitle = ",
                                                         file_name="mine.toml"))
    assert failure.reason.startswith("mine.toml:3:")


def test_wrong_keys_open_nothing(server, connect, pb):
    game = connect(server).create(server.host_key)
    other = connect(server).create(server.host_key)
    connect(server).join(game, "raiders")
    client = connect(server)
    for body in [dict(create=dict(host_key=game.secrets["raiders"], shipped="old-mill")),
                 dict(join=dict(game=game.name, invitation=game.secrets["raiders"], key=os.urandom(32))),
                 dict(join=dict(game=game.name, invitation=server.host_key, key=os.urandom(32))),
                 dict(join=dict(game=game.name, key=os.urandom(32))),
                 dict(join=dict(game=other.name, key=game.keys["raiders"])),
                 dict(join=dict(game=other.name, invitation=game.secrets["picket"], key=os.urandom(32))),
                 dict(order=dict(id=b"12345678", text="resign"))]:
        assert client.get("failure", **body).code == pb.Failure.NOT_ALLOWED
    client.join(game, "spectator")
    assert client.order("resign").failure.code == pb.Failure.NOT_ALLOWED


def test_connections_past_the_limit_are_turned_away_until_there_is_room(start_server, connect):
    server = start_server("--max-connections", 2)
    first, second = connect(server), connect(server)
    assert b"it takes 2 connections" in read_to_end(raw_socket(server))
    first.close()
    second.get("pong", ping={})
    connect(server).get("pong", ping={})


def test_silent_connections_are_dropped_and_one_that_answers_pings_is_kept(start_server, connect, pb):
    server = start_server("--first-message-timeout", 2, "--idle-timeout", 3)
    listener = connect(server)
    listener.get("pong", ping={})
    no_http, no_request, deaf = raw_socket(server), connect(server), deaf_client(server, ping={})
    assert read_to_end(no_http) == b""
    assert_dismissed(no_request, "first request must come within 2 seconds")
    assert read_to_end(deaf).endswith(b"\x89\x00")  # the ping that it left unanswered
    listener.get("pong", ping={})


def test_a_client_that_does_not_read_is_dropped_and_the_game_goes_on(server, connect, pb):
    player = connect(server)
    game = player.create(server.host_key)
    player.join(game, "raiders")
    for _ in range(100):
        assert player.order("say " + "x" * 300).HasField("accepted")
    with deaf_client(server, join=dict(game=game.name, invitation=game.secrets["spectator"])) as deaf:
        with pytest.raises(ConnectionError):
            for _ in range(5000):
                deaf.sendall(frame(tag=2, history={}))
                player.history()  # keeps pace with the server, so that it is not the requests that pile up
    assert "not reading" in server.log()
    assert player.order("say still here").HasField("accepted")


def test_many_games_at_once_survive_a_kill_with_each_order_applied_once(server, connect):
    lobby = connect(server)
    games = [lobby.create(server.host_key) for _ in range(30)]
    lines = 20

    def send_all():
        seated = {game.name: connect(server, f"/g/{game.name}") for game in games}
        for game in games:
            seated[game.name].join(game, "raiders")
        for line in range(lines):
            for name, client in seated.items():
                client.send(order=dict(id=b"%08d" % line, text=f"say {name} {line}"))
        return seated

    first = send_all()
    assert first[games[0].name].receive().HasField("accepted")
    server.restart()
    acknowledged = {name: {response.tag: response.accepted for response in iter(client.receive, None)}
                    for name, client in first.items()}

    for name, client in send_all().items():
        answers = {response.tag: response for response in (client.receive() for _ in range(lines))}
        for tag, accepted in acknowledged[name].items():
            assert answers[tag].accepted == accepted and not answers[tag].HasField("update")
        assert client.chat() == [f"{name} {line}" for line in range(lines)]


def test_the_most_verbose_log_holds_no_secret(server, connect):
    raiders, picket = connect(server), connect(server)
    game = raiders.create(server.host_key, umpire=True)
    views = [raiders.join(game, "raiders"), picket.join(game, "picket"), connect(server).join(game, "umpire")]
    further = raiders.get("invitation", invite={}).secret
    for order in "deploy auto", "say swordfish", "haddock 7":
        raiders.order(order)
        raiders.ask(odds=order)
    stranger = connect(server, f"/g/{game.name}?{further}")
    stranger.get("failure", join=dict(game=game.name, invitation=game.secrets["picket"], key=b"k" * 32))
    stranger.get("failure", create=dict(host_key=server.host_key, file=b"mackerel = ", file_name="herring.toml"))
    stranger.send_raw(b"\xffturbot")
    assert_dismissed(stranger, "")
    server.stop()

    log = server.log_file.read_bytes()
    assert log.count(b" debug: ") >= 8
    names = {piece.name for view in views for piece in view.pieces if piece.name}
    assert "Sergeant Brack" in names and "Garrity" in names
    secrets = [*names, "deploy", "swordfish", "haddock", "mackerel", "herring", "turbot", server.host_key, further,
               game.name, *game.secrets.values(), *(key.hex() for key in game.keys.values())]
    log = log.replace(bytes(server.host_file), b"")
    assert [secret for secret in secrets if secret.encode() in log] == []
    assert [key for key in game.keys.values() if key in log] == []


def test_the_shipped_scenarios_are_listed(server, connect):
    listed = {entry.name: entry for entry in connect(server).get("scenarios", scenarios={}).scenarios}
    assert [side.id for side in listed["old-mill"].sides] == ["raiders", "picket"]
