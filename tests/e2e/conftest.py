"""Fixtures for tests of the real programs, which are looked for in $STARSHELL_BIN, or else build/bin."""
import pytest

import mail_servers
import programs
import table
import wire
from cli import User
from relay import Relay


@pytest.fixture(scope="session")
def bin_dir():
    return programs.BIN


@pytest.fixture(scope="session")
def pb():
    """The protobuf classes of session.proto."""
    return wire.messages()


@pytest.fixture
def start_server(tmp_path):
    """start_server(*flags, db=...) gives a running programs.Server. Each is ended when the test is."""
    servers = []

    def start(*flags, db=None, **options):
        server = programs.Server(db or tmp_path / f"games-{len(servers)}.db", *flags, **options)
        servers.append(server)
        server.start()
        return server

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def server(start_server):
    """A server on loopback with an empty database, logging at its most verbose."""
    return start_server()


@pytest.fixture
def connect():
    """connect(server, ...) gives a wire.Client. Each is closed when the test ends."""
    clients = []

    def open_client(server, *args, **options):
        clients.append(wire.Client(server.url, *args, **options))
        return clients[-1]

    yield open_client
    for client in clients:
        client.close()


@pytest.fixture
def ann(tmp_path):
    """A cli.User. Whatever she has started is ended when the test is."""
    user = User(tmp_path / "ann")
    yield user
    user.leave()


@pytest.fixture
def bob(tmp_path):
    """Another."""
    user = User(tmp_path / "bob")
    yield user
    user.leave()


@pytest.fixture
def links(ann, server):
    """Those of a new game of The Old Mill, by seat. None is claimed."""
    return ann.new_game(server)


@pytest.fixture
def umpired(server, tmp_path):
    """A table.Table with an umpire."""
    game = table.Table(server, tmp_path, umpire=True)
    yield game
    game.leave()


@pytest.fixture
def alone(server, tmp_path):
    """A table.Table without one."""
    game = table.Table(server, tmp_path, umpire=False)
    yield game
    game.leave()


@pytest.fixture
def mail():
    """A mail_servers.MailServers, running, with empty mailboxes."""
    servers = mail_servers.MailServers()
    try:
        servers.start()
        yield servers
    finally:
        servers.close()


@pytest.fixture
def relay(server):
    """A relay.Relay in front of the server."""
    relay = Relay(server)
    yield relay
    wire.wait_for(relay.close)
