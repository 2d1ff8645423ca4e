"""Two `starshell bot` clients play The Old Mill to the end through recording proxies, and the server is killed
three times on the way."""
import asyncio
import os
import sqlite3
import subprocess
import tomllib
from types import SimpleNamespace

import pytest
import websockets

import wire
from programs import BIN, PATIENCE, ROOT, Server

SCENARIO = tomllib.loads((ROOT / "scenarios" / "old-mill.toml").read_text())
SIDES = [side["id"] for side in SCENARIO["sides"]]
FIGURES = {side["id"]: [figure["name"] for section in side["sections"] for figure in section["figures"]]
           for side in SCENARIO["sides"]}

# The server is killed when the first side's nth order has just been sent, has been saved but its answer is held
# back, and has been acknowledged.
KILL_WHEN_SENT, KILL_WHEN_SAVED, KILL_WHEN_ACKNOWLEDGED = 3, 5, 7


class Proxy:
    """Passes one side's WebSockets on to the server, and records them."""

    def __init__(self, server, kills):
        self.server = server
        self.kills = kills
        self.orders = []  # ids, each once
        self.received = []  # every message that the side was sent
        self.accepted = {}  # by order id
        self.held_back = None
        self.restarts = 0
        self.listener = wire.wait_for(lambda: websockets.serve(self.relay, "127.0.0.1", 0, max_size=None))
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"

    def due(self, order_id, moment):
        if moment not in self.kills or self.orders.index(order_id) + 1 < moment:
            return False
        self.kills.remove(moment)
        return True

    def restart_server(self):
        self.server.restart()
        self.restarts += 1

    async def relay(self, client):
        order_ids = {}  # by tag

        async def requests():
            async for message in client:
                request = wire.messages().Request.FromString(message)
                if request.HasField("order"):
                    order_ids[request.tag] = request.order.id
                    if request.order.id not in self.orders:
                        self.orders.append(request.order.id)
                await upstream.send(message)
                if request.HasField("order") and self.due(request.order.id, KILL_WHEN_SENT):
                    return self.restart_server()

        async def responses():
            async for message in upstream:
                response = wire.messages().Response.FromString(message)
                order_id = order_ids[response.tag] if response.HasField("accepted") else None
                if order_id and self.due(order_id, KILL_WHEN_SAVED):
                    self.held_back = (order_id, response.accepted)
                    return self.restart_server()
                self.received.append(message)
                if order_id:
                    self.accepted[order_id] = response.accepted
                await client.send(message)
                if order_id and self.due(order_id, KILL_WHEN_ACKNOWLEDGED):
                    return self.restart_server()

        async with websockets.connect(self.server.url.replace("http", "ws") + client.path, max_size=None) as upstream:
            pumps = [asyncio.create_task(requests()), asyncio.create_task(responses())]
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            for pump in pumps:
                pump.cancel()
            await asyncio.gather(*pumps, return_exceptions=True)

    def close(self):
        async def close():
            self.listener.close()
            await self.listener.wait_closed()
        wire.wait_for(close)


def varints(blob):
    numbers, number, shift = [], 0, 0
    for byte in blob:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            numbers.append(number)
            number = shift = 0
    return numbers


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole-game")
    server = Server(folder / "games.db")
    proxies, bots, clients = {}, [], []
    try:
        server.start()
        clients.append(wire.Client(server.url))
        game = clients[0].create(server.host_key)
        further = {}
        # The test takes each seat first, so that it can read its history; the bots come in as team-mates.
        for side in SIDES:
            clients.append(wire.Client(server.url))
            clients[-1].join(game, side)
            further[side] = clients[-1].get("invitation", invite={}).secret
        first_views = {side: wire.messages().Response.FromString(client.received[0]).view
                       for side, client in zip(SIDES, clients[1:])}

        for side, kills in zip(SIDES, [{KILL_WHEN_SENT, KILL_WHEN_SAVED, KILL_WHEN_ACKNOWLEDGED}, set()]):
            proxies[side] = Proxy(server, kills)
            link = f"{proxies[side].url}/g/{game.name}#{further[side]}"
            bots.append(subprocess.Popen([BIN / "starshell", "bot", link], stdout=subprocess.DEVNULL,
                                         env={**os.environ, "XDG_STATE_HOME": str(folder / side)}))
        assert [bot.wait(3 * PATIENCE) for bot in bots] == [0, 0]

        histories = {}
        for side in SIDES:
            clients.append(wire.Client(server.url))
            clients[-1].join(game, side)
            histories[side] = clients[-1].history()
        server.stop()
        database = sqlite3.connect(server.db)
        entries = [SimpleNamespace(seat=seat, order_id=order_id, sequences=varints(sequences))
                   for seat, order_id, sequences in database.execute(
                       "SELECT seat, order_id, sequences FROM entries WHERE number IS NOT NULL ORDER BY number")]
        database.close()
        return SimpleNamespace(proxies=proxies, first_views=first_views, histories=histories, entries=entries,
                               log=server.log())
    finally:
        for bot in bots:
            bot.kill()
            bot.wait()
        for line in clients + list(proxies.values()):
            line.close()
        server.kill()


def updates_in(response):
    return [response.update] * response.HasField("update") + list(response.updates.updates)


def test_the_game_reaches_a_result_despite_three_kills(played):
    assert played.proxies[SIDES[0]].restarts == 3
    for history in played.histories.values():
        assert [update.sequence for update in history] == list(range(1, len(history) + 1))
        assert history[-1].status.HasField("result")


def test_no_acknowledged_order_is_lost_and_none_is_applied_twice(played, pb):
    for seat, side in enumerate(SIDES):
        proxy = played.proxies[side]
        stored = [entry for entry in played.entries if entry.seat == seat and entry.order_id]
        assert [entry.order_id for entry in stored] == list(proxy.accepted)
        assert [entry.sequences[seat] for entry in stored] == [answer.sequence for answer in proxy.accepted.values()]
        heard = [update for message in proxy.received for update in updates_in(pb.Response.FromString(message))]
        assert len(heard) > KILL_WHEN_ACKNOWLEDGED
        assert heard == [played.histories[side][update.sequence - 1] for update in heard]

    order_id, lost_answer = played.proxies[SIDES[0]].held_back
    assert played.proxies[SIDES[0]].accepted[order_id] == lost_answer


def turned_over(played, side):
    """For each of a side's figures, its owner's sequence number when it first stopped being a marker."""
    markers = {piece.id: piece.name for piece in played.first_views[side].pieces if piece.name in FIGURES[side]}
    moments = {}
    for update in played.histories[side]:
        markers.update({piece.id: piece.name for piece in update.pieces if piece.name in FIGURES[side]})
        in_the_open = [piece.id for piece in update.pieces if piece.symbol == piece.FIGURE]
        for piece in in_the_open + list(update.pieces_gone):
            if piece in markers and update.status.phase != "deployment":
                moments.setdefault(markers[piece], update.sequence)
    assert set(markers.values()) == set(FIGURES[side])
    return moments


def test_no_message_names_an_enemy_figure_before_it_is_spotted(played, pb):
    """When a figure was spotted is judged from what its own side was told, not from the messages under test."""
    named = set()
    for seat, side in enumerate(SIDES):
        enemy = SIDES[1 - seat]
        spotted_at = turned_over(played, enemy)
        enemy_sequence = {}  # by this side's
        for entry in played.entries:
            enemy_sequence.setdefault(entry.sequences[seat], entry.sequences[1 - seat])
        last = played.histories[side][-1].sequence

        sequence = messages_with_secrets = 0
        for message in played.proxies[side].received:
            response = pb.Response.FromString(message)
            sequence = max(sequence, response.view.sequence, *(update.sequence for update in updates_in(response)))
            if sequence == last:
                break  # the result lays everything open
            now = enemy_sequence.get(sequence, 0)
            hidden = [name for name in FIGURES[enemy] if spotted_at.get(name, now + 1) > now]
            assert [name for name in hidden if name.encode() in message] == [], response
            messages_with_secrets += bool(hidden)
            named |= {name for name in FIGURES[enemy] if name.encode() in message}
        assert messages_with_secrets >= 10
    assert named


def test_the_log_of_a_whole_game_names_no_figure(played):
    assert " debug: " in played.log
    assert [name for names in FIGURES.values() for name in names if name in played.log] == []
