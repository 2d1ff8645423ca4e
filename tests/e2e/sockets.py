"""Bare sockets to the server, for clients that do what no library would."""
import http.client
import socket
import struct

from websockets.frames import OP_BINARY, Frame

import wire
from programs import PATIENCE

UPGRADE = (b"GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
           b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n")


def raw_socket(server, source="127.0.0.1", narrow=False):
    """Any address in 127/8 is this machine's. A narrow one takes so little that the server must keep the rest."""
    line = socket.socket()
    line.settimeout(PATIENCE)
    if narrow:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
    line.bind((source, 0))
    line.connect(("127.0.0.1", server.port))
    return line


def read_exactly(line, size):
    read = b""
    while len(read) < size:
        more = line.recv(size - len(read))
        assert more, "the server hung up"
        read += more
    return read


def read_to_end(line):
    with line:
        return b"".join(iter(lambda: line.recv(1 << 16), b""))


def upgrade(line, headers=""):
    """Asks for a WebSocket, and returns the HTTP status."""
    line.sendall(UPGRADE + headers.encode() + b"\r\n")
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        head += read_exactly(line, 1)
    return int(head.split()[1])


def open_websocket(server, headers="", **options):
    """It answers no ping and reads nothing unless asked to."""
    line = raw_socket(server, **options)
    assert upgrade(line, headers) == 101
    return line


def frame(tag=1, **body):
    request = wire.messages().Request(protocol=1, tag=tag, **body)
    return Frame(OP_BINARY, request.SerializeToString()).serialize(mask=True)


def frame_header(length):
    """Of a message of 64 KiB or more, with a mask that changes nothing."""
    return b"\x82\xff" + struct.pack(">Q", length) + bytes(4)


def next_response(line):
    """Pings are passed over."""
    while True:
        kind, length = read_exactly(line, 2)
        if length >= 126:
            length = int.from_bytes(read_exactly(line, 2 if length == 126 else 8), "big")
        payload = read_exactly(line, length)
        if kind != 0x89:
            assert kind == 0x82, (kind, payload)
            return wire.messages().Response.FromString(payload)


def get(port, path, method="GET", tls=None, **options):
    """The status and the text. `tls` is an SSLContext."""
    connection = (http.client.HTTPSConnection("127.0.0.1", port, timeout=PATIENCE, context=tls) if tls
                  else http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE))
    connection.request(method, path, **options)
    response = connection.getresponse()
    return response.status, response.read().decode()


def metrics_port(server):
    return int(server.log().split("Metrics are at ")[-1].split("/metrics")[0].rsplit(":", 1)[1])


def figure(server, name):
    """One of the metrics of a server that was started with --metrics-listen, by its name and labels."""
    lines = get(metrics_port(server), "/metrics")[1].splitlines()
    return float(dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))[name])
