"""Real mail servers on loopback, run from a temporary folder: aiosmtpd for SMTP and Dovecot for IMAP.

Dovecot is never installed, because its package starts a daemon. scripts/test unpacks it into build/dovecot; set
STARSHELL_DOVECOT to use a copy that `dpkg-deb -x` has unpacked elsewhere (the folder that holds usr/).

    mail.config()                      the path of a configuration file for the game's own mailbox, REFEREE
    mail.send(ANN, "text", ...)        a mail from a person, by SMTP
    mail.reply(report, "orders")       the same, as a mail program would answer `report`
    mail.inbox(ANN), mail.next(ANN)    all of a person's mail, or the next that the test has not yet seen
    mail.smtp.stop(), mail.imap.start() and so on; each keeps its ports
"""
import asyncio
import contextlib
import email
import email.policy
import email.utils
import grp
import imaplib
import logging
import os
import pwd
import shutil
import signal
import smtplib
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from email.message import EmailMessage
from pathlib import Path

import aiosmtpd.smtp

from programs import PATIENCE, ROOT

DOVECOT = Path(os.environ.get("STARSHELL_DOVECOT") or ROOT / "build" / "dovecot").resolve()

DOMAIN = "game.test"
REFEREE, ANN, BOB, EVE = PEOPLE = [f"{name}@{DOMAIN}" for name in ("referee", "ann", "bob", "eve")]
PASSWORD = "correct-horse-battery"

# Both complain of every client that hangs up.
for logger in ("mail.log", "asyncio"):
    logging.getLogger(logger).setLevel(logging.CRITICAL)

DOVECOT_CONF = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
libexec_dir = {programs}/usr/lib/dovecot
mail_plugin_dir = {programs}/usr/lib/dovecot/modules
import_environment = LD_LIBRARY_PATH
listen = 127.0.0.1
protocols = imap
ssl = yes
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
auth_failure_delay = 0
mail_fsync = never
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/mail/%u
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def wait_until(ready, what):
    """Returns what `ready` gave, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (result := ready()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def reserved_port():
    """A socket that is bound and never listens. It keeps the port from others while its server is stopped."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


def owner_of(address):
    """The address without its "+" part."""
    local, _, domain = address.lower().partition("@")
    return f"{local.split('+')[0]}@{domain}"


def copy_dovecot(target):
    """Dovecot has two paths of an installed copy compiled in. Here they become relative ones of the same length, which
    hold from its base folder, where each of its processes starts. A copy is needed anyway, since the user that it runs
    as may be shut out of the folder that it was unpacked in."""
    assert (DOVECOT / "usr/sbin/dovecot").exists(), f"no Dovecot in {DOVECOT}; scripts/test unpacks it there"
    patterns = ("sbin/dovecot", "bin/doveconf", "lib/dovecot/*", "lib/dovecot/modules/libssl*",
                "lib/dovecot/modules/old-stats/*")
    for original in (path for pattern in patterns for path in (DOVECOT / "usr").glob(pattern)):
        if original.is_dir() or original.name.endswith((".so", ".0.0.0")) and original.name.startswith("libdovecot"):
            continue
        program = original.read_bytes()
        for path in (b"/usr/bin/doveconf", b"/usr/lib/dovecot/modules"):
            program = program.replace(path, b"usr/" + path[4:])
        copy = target / original.relative_to(DOVECOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(program)
    for path in target.rglob("*"):
        path.chmod(0o755)


class Smtp:
    """Wants STARTTLS and a login on `port`, and begins with TLS on `tls_port`. It has no code to relay mail."""

    def __init__(self, servers):
        self.servers = servers
        self.holders = [reserved_port(), reserved_port()]
        self.port, self.tls_port = (holder.getsockname()[1] for holder in self.holders)
        # Answers to give in place of "250 OK", by command ("MAIL", "RCPT" or "DATA").
        self.refusals = {}
        # Takes effect at the next start.
        self.offers_tls = True
        self.thread = None

    def start(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.servers.ca_file, self.servers.folder / "key.pem")
        self.loop = asyncio.new_event_loop()
        self.sessions = []

        def session(starttls):
            self.sessions.append(aiosmtpd.smtp.SMTP(
                self, hostname=DOMAIN, loop=self.loop, tls_context=context if starttls else None,
                require_starttls=starttls, authenticator=self.authenticate, auth_require_tls=starttls))
            return self.sessions[-1]

        self.listeners = [self.loop.run_until_complete(listening) for listening in (
            self.loop.create_server(lambda: session(self.offers_tls), "127.0.0.1", self.port),
            self.loop.create_server(lambda: session(False), "127.0.0.1", self.tls_port, ssl=context))]
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()

    def stop(self):
        """Drops every open connection too."""
        if not self.thread:
            return

        async def hang_up():
            for listener in self.listeners:
                listener.close()
            for session in self.sessions:
                # A TLS transport that has been closed twice has nothing left to abort.
                with contextlib.suppress(AttributeError):
                    session.transport.abort()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(hang_up(), self.loop).result(PATIENCE)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()
        self.thread = None

    def authenticate(self, server, session, envelope, mechanism, login):
        known = login.login.decode() in PEOPLE and login.password.decode() == PASSWORD
        return aiosmtpd.smtp.AuthResult(success=known, handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if "MAIL" in self.refusals:
            return self.refusals["MAIL"]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if owner_of(address) not in PEOPLE:
            return "550 5.1.1 No such user"
        if "RCPT" in self.refusals:
            return self.refusals["RCPT"]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        for address in envelope.rcpt_tos:
            self.servers.deliver(address, envelope.content)
        return "250 OK"


class Imap:
    """Offers STARTTLS on `port`, and begins with TLS on `tls_port`."""

    def __init__(self, servers):
        self.servers = servers
        self.holders = [reserved_port(), reserved_port()]
        self.port, self.tls_port = (holder.getsockname()[1] for holder in self.holders)
        self.process = None

    def start(self):
        folder, user = self.servers.folder, self.servers.user
        programs = folder / "run"
        if not (programs / "usr").exists():
            copy_dovecot(programs)
            self.servers.hand_over(programs)
        conf = folder / "dovecot.conf"
        conf.write_text(DOVECOT_CONF.format(folder=folder, programs=programs, user=user.pw_name, port=self.port,
                                            group=grp.getgrgid(user.pw_gid).gr_name, tls_port=self.tls_port))
        libraries = programs / "usr/lib/dovecot"
        environment = {"LD_LIBRARY_PATH": f"{libraries}:{libraries}/modules/old-stats", "PATH": os.defpath}
        identity = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if os.geteuid() == 0 else {}
        with (folder / "start.log").open("w") as out:
            self.process = subprocess.Popen([programs / "usr/sbin/dovecot", "-F", "-c", conf], env=environment,
                                            cwd=programs, stdout=out, stderr=out, start_new_session=True, **identity)
        wait_until(self.answers, "Dovecot")

    def answers(self):
        assert self.process.poll() is None, f"Dovecot did not start:\n{self.log()}"
        try:
            with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
                return connection.recv(4).startswith(b"* OK")
        except OSError:
            return False

    def log(self):
        return "".join(path.read_text() for path in self.servers.folder.glob("*.log"))

    def stop(self):
        """Ends its sessions too, as a crash would."""
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait(PATIENCE)
            self.process = None
            (self.servers.folder / "run" / "master.pid").unlink(missing_ok=True)


class MailServers:
    def __init__(self):
        # Not under pytest's own folder: a socket's path must be short, and Dovecot's user must be able to reach it.
        self.folder = Path(tempfile.mkdtemp(prefix="starshell-mail-"))
        # Dovecot lets nobody log in as root.
        self.user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self.ca_file = self.folder / "cert.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                        "-days", "2", "-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost",
                        "-keyout", self.folder / "key.pem", "-out", self.ca_file], check=True, capture_output=True)
        (self.folder / "users").write_text("".join(f"{person}:{{PLAIN}}{PASSWORD}\n" for person in PEOPLE))
        (self.folder / "password").write_text(PASSWORD + "\n")
        for person in PEOPLE:
            for part in ("new", "cur", "tmp"):
                (self.maildir(person) / part).mkdir(parents=True)
        for path in (self.folder, *self.folder.rglob("*")):
            self.hand_over(path)
        self.delivered = {person: [] for person in PEOPLE}
        self.seen = dict.fromkeys(PEOPLE, 0)
        self.lock = threading.Lock()
        self.configs = 0
        self.smtp = Smtp(self)
        self.imap = Imap(self)

    def start(self):
        self.smtp.start()
        self.imap.start()

    def stop(self):
        self.smtp.stop()
        self.imap.stop()

    def close(self):
        self.stop()
        for holder in self.smtp.holders + self.imap.holders:
            holder.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def hand_over(self, path):
        if os.geteuid() == 0:
            os.chown(path, self.user.pw_uid, self.user.pw_gid)

    def maildir(self, person):
        return self.folder / "mail" / person

    def config(self, address=REFEREE, **changes):
        """Writes a configuration file and returns its path. A key that is given as None is left out."""
        keys = {"address": address, "smtp": f"smtp://127.0.0.1:{self.smtp.port}",
                "imap": f"imaps://127.0.0.1:{self.imap.tls_port}", "password_file": "password", "ca_file": "cert.pem",
                "tls": "required", "poll_seconds": 0.1, **changes}
        self.configs += 1
        path = self.folder / f"mail-{self.configs}.toml"
        path.write_text("".join(f'{key} = "{value}"\n' if isinstance(value, (str, Path)) else
                                f"{key} = {str(value).lower()}\n" for key, value in keys.items() if value is not None))
        return path

    def deliver(self, address, raw):
        """Puts a mail straight into a mailbox, which works while the servers are stopped too."""
        person = owner_of(address)
        with self.lock:
            name = f"{int(time.time())}.M{len(self.delivered[person]):06}.test"
            draft = self.maildir(person) / "tmp" / name
            draft.write_bytes(bytes(raw).replace(b"\r\n", b"\n"))
            self.hand_over(draft)
            draft.rename(self.maildir(person) / "new" / name)
            self.delivered[person].append(bytes(raw))

    def delete(self, person, uids):
        """Deletes a range such as "3:200" by IMAP, as the mailbox's owner might."""
        context = ssl.create_default_context(cafile=self.ca_file)
        with imaplib.IMAP4_SSL("127.0.0.1", self.imap.tls_port, ssl_context=context, timeout=PATIENCE) as imap:
            imap.login(person, PASSWORD)
            imap.select()
            imap.uid("store", uids, "+FLAGS.SILENT", "\\Deleted")
            imap.expunge()

    def submit(self, sender, to, raw):
        """Sends a finished mail by SMTP, logged in as the sender."""
        with smtplib.SMTP("127.0.0.1", self.smtp.port, local_hostname=DOMAIN, timeout=PATIENCE) as smtp:
            smtp.starttls(context=ssl.create_default_context(cafile=self.ca_file))
            smtp.login(sender, PASSWORD)
            smtp.sendmail(sender, [to], bytes(raw).replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))

    def send(self, sender, text, to=REFEREE, subject="Orders", headers=None, subtype="plain"):
        """Returns the mail as it was sent, which `submit` can send again."""
        message = EmailMessage(policy=email.policy.SMTP.clone(max_line_length=200))
        for name, value in {"From": sender, "To": to, "Subject": subject, "Date": email.utils.formatdate(),
                            "Message-ID": email.utils.make_msgid(domain=DOMAIN), **(headers or {})}.items():
            if value is not None:
                message[name] = value
        message.set_content(text, subtype=subtype)
        self.submit(sender, to, message)
        return message

    def reply(self, original, text, sender=None, headers=None):
        """Answers from the address that `original` went to, with the text above a quotation of it."""
        quoted = "".join(f"> {line}\n" for line in text_of(original).splitlines())
        identity = str(original["Message-ID"]).strip()
        thread = {"In-Reply-To": identity, "References": f"{original.get('References', '')} {identity}".strip()}
        return self.send(sender or original["To"].addresses[0].addr_spec,
                         f"{text}\n\nOn {original['Date']}, {original['From']} wrote:\n{quoted}",
                         to=(original["Reply-To"] or original["From"]).addresses[0].addr_spec,
                         subject=f"Re: {original['Subject']}", headers={**thread, **(headers or {})})

    def inbox(self, person):
        """Every mail that a person has been sent, oldest first. Each has its bytes as `raw`."""
        return [parsed(raw) for raw in list(self.delivered[person])]

    def next(self, person):
        """Waits for the first mail to a person that this has not yet returned."""
        wait_until(lambda: len(self.delivered[person]) > self.seen[person], f"mail to {person}")
        self.seen[person] += 1
        return parsed(self.delivered[person][self.seen[person] - 1])


def parsed(raw):
    message = email.message_from_bytes(raw, policy=email.policy.default)
    message.raw = raw
    return message


def text_of(message, subtype="plain"):
    return message.get_body((subtype,)).get_content().replace("\r\n", "\n")
