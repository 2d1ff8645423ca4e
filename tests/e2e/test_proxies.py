"""A game over TLS through real proxies, set up by the files in deploy/ with only names, ports and paths changed.

scripts/test unpacks Debian's caddy and nginx in build/proxies. Set STARSHELL_PROXIES to use another such folder.
"""
import os
import socket
import ssl
import subprocess
from pathlib import Path

import pytest

from mail_servers import reserved_port, wait_until
from programs import PATIENCE, ROOT
from shipping import DEPLOY, play_to_the_end, self_signed
from sockets import UPGRADE

PROXIES = Path(os.environ.get("STARSHELL_PROXIES") or ROOT / "build" / "proxies").resolve()

# Without these, Caddy would open other ports and add its authority to the machine's.
AROUND_CADDYFILE = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
}
import shipped
"""

AROUND_NGINX_CONF = """daemon off; master_process off; pid pid; error_log stderr;
events {}
http {
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; scgi_temp_path .; uwsgi_temp_path .;
    access_log off;
    include shipped;
}
"""


def adapted(name, changes):
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def caddy(folder, port, upstream):
    """Its command, and the certificate to trust."""
    (folder / "shipped").write_text(adapted("Caddyfile", {"games.example.org": f"localhost:{port}",
                                                          ":7827": f":{upstream}"}))
    (folder / "Caddyfile").write_text(AROUND_CADDYFILE)
    return [PROXIES / "usr/bin/caddy", "run"], folder / ".local/share/caddy/pki/authorities/local/root.crt"


def nginx(folder, port, upstream):
    chain, _ = self_signed(folder)
    (folder / "shipped").write_text(adapted("nginx.conf", {
        "listen 443": f"listen 127.0.0.1:{port}", "[::]:443": f"127.0.0.2:{port}", ":7827": f":{upstream}",
        "/etc/letsencrypt/live/games.example.org": str(folder), "games.example.org": "localhost"}))
    (folder / "nginx.conf").write_text(AROUND_NGINX_CONF)
    return [PROXIES / "usr/sbin/nginx", "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"], chain


def secure_socket(port, trusted, source):
    line = socket.create_connection(("127.0.0.1", port), PATIENCE, (source, 0))
    return ssl.create_default_context(cafile=trusted).wrap_socket(line, server_hostname="localhost")


@pytest.fixture(params=[caddy, nginx])
def proxied(request, start_server, tmp_path):
    """The server, the proxy's port, and the certificate to trust."""
    with reserved_port() as holder:
        port = holder.getsockname()[1]
        server = start_server("--public-url", f"https://localhost:{port}", "--trusted-proxy", "127.0.0.1")
        command, trusted = request.param(tmp_path, port, server.port)
        proxy = subprocess.Popen(command, cwd=tmp_path, env={"HOME": str(tmp_path)})

        def answers():
            assert proxy.poll() is None
            try:
                secure_socket(port, trusted, "127.0.0.1").close()
            except OSError:
                return False
            return True

        try:
            wait_until(answers, "the proxy")
            yield server, port, trusted
        finally:
            proxy.kill()
            proxy.wait()


def test_a_game_is_played_through_the_proxy_and_the_server_learns_the_true_address(proxied, tmp_path):
    server, port, trusted = proxied
    _, link = play_to_the_end(tmp_path, server.host_link, STARSHELL_CA_FILE=str(trusted))
    assert link.startswith(f"https://localhost:{port}/g/")

    with secure_socket(port, trusted, "127.0.0.5") as line:
        line.sendall(UPGRADE.replace(b"Host: x", b"Host: localhost") + b"X-Forwarded-For: 127.0.0.6\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 101"
    wait_until(lambda: "from 127.0.0.5" in server.log(), "the client's address in the log")
    assert "127.0.0.6" not in server.log()
