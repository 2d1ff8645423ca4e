"""TLS between the real server and the real client, with certificates made by openssl."""
import re
import shutil
import signal
import ssl
import subprocess

import pytest

from cli import User, eventually
from programs import BIN, PATIENCE, ROOT
from sockets import frame, get, next_response, raw_socket, read_to_end, upgrade


class Authority:
    """A root, and under it the authority that signs servers' certificates, as public ones have."""

    def __init__(self, folder):
        self.folder = folder
        self.root = self.make("root", ["basicConstraints=critical,CA:true"])[0]
        self.make("middle", ["basicConstraints=critical,CA:true"], signer="root")

    def openssl(self, *words):
        subprocess.run(["openssl", *map(str, words)], cwd=self.folder, check=True, capture_output=True)

    def make(self, name, extensions, signer=None, days=2):
        (self.folder / "extensions").write_text("\n".join(extensions))
        self.openssl("req", "-new", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                     f"/CN={name}", "-keyout", f"{name}.key", "-out", "request")
        signing = ["-CA", f"{signer}.pem", "-CAkey", f"{signer}.key"] if signer else ["-signkey", f"{name}.key"]
        self.openssl("x509", "-req", "-in", "request", "-days", days, "-extfile", "extensions", *signing,
                     "-out", f"{name}.pem")
        return self.folder / f"{name}.pem", self.folder / f"{name}.key"

    def issue(self, name, hosts="IP:127.0.0.1", signer="middle", **options):
        """The chain and the key."""
        chain, key = self.make(name, [f"subjectAltName={hosts}"], signer, **options)
        if signer:
            chain.write_text(chain.read_text() + (self.folder / f"{signer}.pem").read_text())
        return chain, key

    def context(self):
        return ssl.create_default_context(cafile=self.root)


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("certificates"))


@pytest.fixture
def secure(start_server, authority):
    """secure(*flags, hosts=..., ...) gives a server with a new certificate, whose two files are `files`."""
    def start(*flags, **options):
        files = authority.issue("server", **options)
        server = start_server("--tls-cert", files[0], "--tls-key", files[1], *flags)
        server.files = files
        return server
    return start


@pytest.fixture
def ann(tmp_path):
    user = User(tmp_path / "ann")
    yield user
    user.leave()


def secure_line(server, authority, **options):
    return authority.context().wrap_socket(raw_socket(server, **options), server_hostname="127.0.0.1")


def served_name(server, authority):
    with secure_line(server, authority) as line:
        return line.getpeercert()["subject"][0][0][1]


def test_a_game_is_played_over_https(secure, authority, ann):
    server = secure()
    assert server.host_link.startswith(f"https://127.0.0.1:{server.port}/#")
    (ann.home / "long.toml").write_bytes((ROOT / "scenarios" / "old-mill.toml").read_bytes().ljust(1 << 20, b"\n"))
    links = ann.json("--ca-file", authority.root, "new", "long.toml", "--host", server.host_file)["links"]
    assert links["raiders"].startswith(server.url + "/g/")
    ann.run("order", links["raiders"], "say can you hear me", "--ca-file", authority.root)
    ann.env["STARSHELL_CA_FILE"] = str(authority.root)
    assert ann.times_heard(links["picket"], "can you hear me") == 1
    assert get(server.port, "/healthz", tls=authority.context()) == (200, "ok\n")
    assert server.stop() == 0


def test_the_system_s_authorities_are_trusted(secure, authority, ann):
    ann.env["SSL_CERT_FILE"] = str(authority.root)
    assert ann.new_game(secure())


def test_links_use_the_name_in_the_certificate_and_it_may_be_its_own_authority(secure, ann):
    server = secure(hosts="DNS:*.club.test,DNS:localhost", signer=None)
    assert server.host_link.startswith("https://localhost:")
    ann.env["STARSHELL_CA_FILE"] = str(server.files[0])
    assert ann.new_game(server)


@pytest.mark.parametrize("options, trusted, host, words", [
    ({}, False, "127.0.0.1", "signed by nobody that this machine knows.*--ca-file"),
    (dict(signer=None), True, "127.0.0.1", "signed only by itself.*--ca-file"),
    (dict(days=-1), True, "127.0.0.1", r"expired on 2\d\d\d-.*renew"),
    (dict(hosts="DNS:club.test,IP:127.0.0.2"), True, "127.0.0.1",
     'not for 127.0.0.1. It is for "club.test" and "127.0.0.2"'),
    ({}, True, "localhost", 'not for localhost. It is for "127.0.0.1"'),
])
def test_the_client_says_what_is_wrong_with_a_certificate_and_sends_nothing(
        secure, authority, ann, options, trusted, host, words):
    server = secure(**options)
    trust = ["--ca-file", authority.root] if trusted else []
    said = ann.run("scenarios", "--host", f"https://{host}:{server.port}/#{server.host_key}", *trust, status=3).stderr
    assert re.search(words, said) and "Gave up" not in said
    assert "is open" not in server.log()


def test_the_list_of_games_tells_a_bad_certificate_from_a_server_that_is_down(secure, authority, ann):
    ann.env["STARSHELL_CA_FILE"] = str(authority.root)
    links = ann.new_game(secure())
    for seat in ("raiders", "picket"):
        ann.run("view", links[seat])
    del ann.env["STARSHELL_CA_FILE"]
    errors = [game["error"] for game in ann.json("games")["games"]]
    assert len(errors) == 2 and all("signed by nobody that this machine knows" in error for error in errors)


def test_a_ca_file_that_is_no_such_thing_is_bad_usage(secure, ann):
    server = secure()
    for path, words in ("missing.pem", "Cannot read missing.pem"), (server.files[1], "holds no sound certificate"):
        assert words in ann.run("scenarios", "--host", server.host_file, "--ca-file", path, status=2).stderr


def test_the_wrong_scheme_is_named_both_ways(secure, server, ann):
    with_tls = secure()
    assert get(with_tls.port, "/") == (400, "This port speaks HTTPS. Change http:// to https:// in the link.\n")
    said = ann.run("scenarios", "--host", with_tls.host_link.replace("https", "http"), status=3).stderr
    assert "Change http:// to https://" in said
    said = ann.run("scenarios", "--host", server.host_link.replace("http", "https", 1), status=3).stderr
    assert "does not speak https" in said


def test_sighup_takes_up_a_good_certificate_and_keeps_the_old_one_over_a_bad(secure, authority):
    server = secure()
    chain, key = server.files

    def renew(new_chain, new_key, words):
        before = len(server.log())
        shutil.copy(new_chain, chain)
        shutil.copy(new_key, key)
        server.process.send_signal(signal.SIGHUP)
        assert words in eventually(lambda: server.log()[before:], lambda log: "certificate" in log)
        return served_name(server, authority)

    with secure_line(server, authority) as seated:
        assert upgrade(seated) == 101
        seated.sendall(frame(ping={}))
        second, third = authority.issue("second"), authority.issue("third")
        assert renew(*second, "good until") == "second"
        assert renew(third[0], second[1], "is not that of the first certificate") == "second"
        assert renew(*authority.issue("stale", days=-1), "expired on") == "second"
        assert renew(*third, "good until") == "third"
        seated.sendall(frame(tag=2, ping={}))
        assert [next_response(seated).tag for _ in range(2)] == [1, 2]


def test_files_that_will_not_do_are_named_and_nothing_is_made(authority, tmp_path):
    chain, key = authority.issue("sound")
    authority.openssl("pkey", "-in", key, "-aes128", "-passout", "pass:swordfish", "-out", "locked.key")
    (authority.folder / "cut.pem").write_text(chain.read_text()[:-200])
    for flags, status, words in [
            (["--tls-cert", chain], 2, "go together"),
            (["--tls-cert", "missing.pem", "--tls-key", key], 1, "Cannot read missing.pem"),
            (["--tls-cert", key, "--tls-key", chain], 1, "holds no certificate"),
            (["--tls-cert", chain, "--tls-key", chain], 1, "holds no private key"),
            (["--tls-cert", authority.folder / "cut.pem", "--tls-key", key], 1, "cut short"),
            (["--tls-cert", chain, "--tls-key", authority.folder / "locked.key"], 1, "has a passphrase")]:
        done = subprocess.run([BIN / "starshell-server", "serve", "--listen", "0", *flags], cwd=tmp_path, text=True,
                              capture_output=True, timeout=PATIENCE)
        assert done.returncode == status and words in done.stderr
    assert not list(tmp_path.iterdir())


def test_one_file_saved_on_windows_may_hold_the_key_and_the_chain(start_server, authority, tmp_path):
    chain, key = authority.issue("both")
    both = tmp_path / "both.pem"
    both.write_bytes(b"\xef\xbb\xbf" + (key.read_bytes() + chain.read_bytes()).replace(b"\n", b"\r\n"))
    assert served_name(start_server("--tls-cert", both, "--tls-key", both), authority) == "both"


def test_a_full_server_says_so_inside_tls(secure, authority, ann):
    server = secure("--max-connections", 1)
    with secure_line(server, authority) as first:
        assert upgrade(first) == 101
        said = ann.run("scenarios", "--host", server.host_file, "--ca-file", authority.root, "--wait", "0", status=3)
        assert "The server is full: it takes 1 connection" in said.stderr


def test_a_handshake_that_stalls_or_is_nonsense_ends_only_itself(secure, authority):
    server = secure("--first-message-timeout", 2)
    stalled, nonsense = raw_socket(server), raw_socket(server)
    stalled.sendall(b"\x16\x03\x01\x02\x00\x01")
    nonsense.sendall(b"\x16\x03\x01\x00\x08" + b"\x07\x00\x00\x04" * 2)
    assert read_to_end(nonsense)[:1] == b"\x15"  # an alert
    assert read_to_end(stalled) == b""
    assert served_name(server, authority) == "server"


def test_a_check_of_the_settings_fails_on_a_certificate_that_has_expired(authority, tmp_path):
    for days, status in (2, 0), (-1, 1):
        chain, key = authority.issue("checked", days=days)
        flags = ["--check-config", "--tls-cert", chain, "--tls-key", key]
        done = subprocess.run([BIN / "starshell-server", "serve", *flags],
                              cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
        assert (done.returncode, "expired on" in done.stderr, "sound" in done.stdout) == (status, days < 0, days > 0)
