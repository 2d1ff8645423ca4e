"""The service, its settings, its backups and the container's command, as deploy/ has them."""
import json
import os
import re
import shlex
import signal
import socket
import sqlite3
import subprocess
import time

import pytest

from mail_servers import ANN
from programs import BIN, PATIENCE
from shipping import DEPLOY, as_shipped, helps, output_of, own_flags, play_to_the_end, self_signed

SERVER = BIN / "starshell-server"
SERVICES = ["starshell.service", "starshell-backup.service"]


def settings_of(unit, key):
    return re.findall(rf"^{key}=(.*)", (DEPLOY / unit).read_text(), re.M)


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    for unit in DEPLOY.glob("starshell*"):
        text = unit.read_text().replace("=starshell-server", f'="{SERVER}"')
        (tmp_path / unit.name).write_text(re.sub(r"=/usr/share/starshell/deploy(\S+)", rf'="{DEPLOY}\1"', text))
    done = subprocess.run(["systemd-analyze", "verify", "--man=no", *tmp_path.iterdir()],
                          capture_output=True, text=True)
    assert (done.returncode, [line for line in done.stderr.splitlines() if "starshell" in line]) == (0, [])


@pytest.mark.parametrize("unit", SERVICES)
def test_systemd_rates_the_services_exposure_at_two_in_ten_or_less(unit):
    assert "Overall exposure" in output_of("systemd-analyze", "security", "--offline=true", "--threshold=20",
                                           DEPLOY / unit)


def system_calls(names):
    calls = set()
    for name in names:
        if name.startswith("@"):
            calls |= system_calls(re.findall(r"^ +([@\w-]+)$", output_of("systemd-analyze", "syscall-filter", name),
                                             re.M))
        else:
            calls.add(name)
    return calls


def forbidden_in(trace, unit):
    """What an strace shows that the unit would have refused."""
    allowed = set()
    for line in settings_of(unit, "SystemCallFilter"):
        listed = system_calls(line.lstrip("~").split())
        allowed = allowed - listed if line.startswith("~") else allowed | listed
    if os.geteuid() == 0:
        allowed.add("fchown")  # SQLite calls it only as root, which the service is not
    calls = set(re.findall(r"^\d+ +(\w+)\(", trace, re.M))
    families = set(re.findall(r"^\d+ +socket\((\w+)", trace, re.M))
    assert {"execve", "pwrite64"} < calls
    return ((calls - allowed) | (families - set(settings_of(unit, "RestrictAddressFamilies")[0].split()))
            | set(re.findall(r"PROT_WRITE\|PROT_EXEC|mprotect\(.*PROT_EXEC", trace)))


@pytest.mark.parametrize("prefix", ["", "@"])
def test_the_server_tells_systemd_when_it_is_ready(start_server, tmp_path, monkeypatch, prefix):
    monkeypatch.chdir(tmp_path)
    name = f"starshell-{os.urandom(6).hex()}"
    monkeypatch.setenv("NOTIFY_SOCKET", prefix + name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as supervisor:
        supervisor.bind(prefix.replace("@", "\0") + name)
        supervisor.settimeout(PATIENCE)
        start_server()
        assert supervisor.recv(100) == b"READY=1"


@as_shipped
def test_the_service_is_allowed_all_that_a_game_with_tls_mail_and_a_reload_needs(mail, tmp_path):
    chain, key = self_signed(tmp_path)
    trace, log = tmp_path / "trace", tmp_path / "log"
    command = shlex.split(settings_of("starshell.service", "ExecStart")[0].replace("/etc/starshell", str(DEPLOY)))
    with log.open("w") as errors:
        tracer = subprocess.Popen(
            ["strace", "-f", "-o", trace, SERVER, *command[1:], "--db", tmp_path / "starshell.db",
             "--listen", "127.0.0.1:0", "--tls-cert", chain, "--tls-key", key,
             "--mail", mail.config(smtp=f"smtp://localhost:{mail.smtp.port}")],
            stdout=subprocess.PIPE, stderr=errors, text=True, start_new_session=True)
    try:
        assert tracer.stdout.readline().startswith("listening on https://"), log.read_text()
        server = int(open(f"/proc/{tracer.pid}/task/{tracer.pid}/children").read())
        os.kill(server, signal.SIGHUP)
        user, _ = play_to_the_end(tmp_path, tmp_path / "starshell.db.host", STARSHELL_CA_FILE=str(chain))
        links = user.json("new", "old-mill", "--host", tmp_path / "starshell.db.host")["links"]
        user.run("mail", "invite", links["raiders"], ANN)
        mail.reply(mail.next(ANN), "yes")
        assert "image/png" in [part.get_content_type() for part in mail.next(ANN).walk()]
        os.kill(server, signal.SIGTERM)
        assert tracer.wait(PATIENCE) == 0
    finally:
        if tracer.poll() is None:
            os.killpg(tracer.pid, signal.SIGKILL)
        tracer.communicate()
    assert forbidden_in(trace.read_text(), "starshell.service") == set()
    worse = trace.read_text() + "1 mount(\n1 socket(AF_PACKET"
    assert forbidden_in(worse, "starshell.service") == {"mount", "AF_PACKET"}


@as_shipped
def test_the_backup_service_copies_a_live_database_and_deletes_only_its_own_old_copies(start_server, connect, tmp_path):
    server = start_server(db=tmp_path / "starshell.db")
    connect(server).create(server.host_key)
    backups = tmp_path / "backups"
    backups.mkdir()
    for name, days in {"starshell-1.db": 14.1, "starshell-2.db": 13.9, "starshell-before-upgrade.db": 100}.items():
        (backups / name).touch()
        os.utime(backups / name, (time.time() - days * 86400,) * 2)
    before = set(backups.iterdir())

    for line in settings_of("starshell-backup.service", "ExecStart"):
        words = [word.replace("/var/lib/starshell", str(tmp_path)).replace("/var/backups/starshell", str(backups))
                 for word in line.split()]
        output_of("strace", "-f", "-A", "-o", tmp_path / "trace", *words, env={"PATH": f"{BIN}:{os.defpath}"})
    [copy] = set(backups.iterdir()) - before
    assert before - set(backups.iterdir()) == {backups / "starshell-1.db"} and copy.match("starshell-*.db")
    assert sqlite3.connect(copy).execute("SELECT count(*) FROM games").fetchone() == (1,)
    assert forbidden_in((tmp_path / "trace").read_text(), "starshell-backup.service") == set()


def commented_settings():
    return dict(re.findall(r"^#?([a-z-]+) = (.*)", (DEPLOY / "server.toml").read_text(), re.M))


def test_the_settings_file_names_every_flag_with_its_default():
    text = helps("starshell-server")[("serve",)]
    settings = commented_settings()
    assert {f"--{key}" for key in settings} == own_flags(text) - {"--help", "--config", "--check-config"}
    defaults = dict(re.findall(r"^  --([a-z-]+) [A-Z:]+=(\S+(?: [KMG]iB)?)", text, re.M))
    assert len(defaults) > 10
    del defaults["db"]
    assert {key: settings[key].strip('"') for key in defaults} == defaults


def test_as_shipped_the_settings_keep_the_server_to_this_machine():
    assert re.findall(r"^[^#\n].*", (DEPLOY / "server.toml").read_text(), re.M) == [
        'db = "/var/lib/starshell/starshell.db"', 'listen = "127.0.0.1:7827"']


def test_the_settings_file_loads_with_every_line_switched_on(tmp_path):
    (tmp_path / "tls").mkdir()
    self_signed(tmp_path / "tls")
    (tmp_path / "web").mkdir()
    (tmp_path / "web/index.html").write_text("<title>Page</title>")
    (tmp_path / "password").write_text("secret")
    (tmp_path / "mail.toml").write_text('address = "referee@example.org"\nsmtp = "smtps://localhost"\n'
                                        'imap = "imaps://localhost"\npassword_file = "password"\n')
    (tmp_path / "server.toml").write_text(re.sub(r"^#(?=[a-z])", "", (DEPLOY / "server.toml").read_text(), flags=re.M))
    assert "sound" in output_of(SERVER, "serve", "--config", tmp_path / "server.toml", "--check-config")


def test_the_containers_commands_are_ones_that_the_server_takes():
    image = json.loads(re.search(r"^CMD (.*)", (DEPLOY / "Containerfile").read_text(), re.M)[1])
    listed = re.search(r"command:\n((?: +- .*\n)+)", (DEPLOY / "compose.yaml").read_text())[1]
    composed = re.findall(r"- (.*)", re.sub(r"\$\{\w+:-(.*)\}", r"\1", listed))
    for program, *words in image, composed:
        assert "sound" in output_of(BIN / program, *words, "--check-config")
