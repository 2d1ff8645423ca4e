"""`starshell-server mail-check` and the mail configuration file, against real mail servers."""
import subprocess

import pytest

from mail_servers import PASSWORD, PEOPLE, REFEREE
from programs import BIN, PATIENCE


def check(config, status):
    done = subprocess.run([BIN / "starshell-server", "mail-check", config], capture_output=True, text=True,
                          timeout=PATIENCE)
    assert done.returncode == status, done
    assert PASSWORD not in done.stdout + done.stderr
    return done.stdout + done.stderr


def test_both_ways_into_tls_work_and_nothing_is_sent(mail):
    for smtp, imap in ((f"smtp://localhost:{mail.smtp.port}", f"imap://localhost:{mail.imap.port}"),
                       (f"smtps://127.0.0.1:{mail.smtp.tls_port}", f"imaps://127.0.0.1:{mail.imap.tls_port}/INBOX")):
        said = check(mail.config(smtp=smtp, imap=imap), 0)
        assert said.count("works, with TLS") == 2 and f"{REFEREE} is ready" in said
    assert not any(mail.inbox(person) for person in PEOPLE)


def test_a_wrong_password_is_named_but_not_shown(mail):
    (mail.folder / "wrong").write_text("not-the-password\n")
    said = check(mail.config(password_file="wrong"), 1)
    assert said.count("refused the login") == 2 and "not-the-password" not in said


def test_a_server_that_repeats_the_password_is_not_repeated(mail):
    mail.smtp.refusals["MAIL"] = f"550 5.7.1 {PASSWORD} may not send as that address"
    assert "550 5.7.1 ... may not send as that address" in check(mail.config(), 1)


def test_an_unknown_certificate_is_refused_even_where_tls_is_optional(mail):
    for tls in "required", None:
        assert check(mail.config(ca_file=None, tls=tls), 1).count("is not trusted") == 2


def test_a_server_without_tls_is_used_only_on_loopback_or_when_the_file_allows(mail):
    mail.smtp.stop()
    mail.smtp.offers_tls = False
    mail.smtp.start()
    assert "offers no TLS" in check(mail.config(), 1)
    assert "TLS is not required" in check(mail.config(tls=None), 0)
    assert "TLS is not required" in check(mail.config(tls="off"), 0)


def test_each_connection_has_its_own_verdict(mail):
    assert "Check the folder \"Games\"" in check(mail.config(imap=f"imaps://127.0.0.1:{mail.imap.tls_port}/Games"), 1)
    assert "write smtp://" in check(mail.config(smtp=f"smtps://127.0.0.1:{mail.smtp.port}"), 1)
    mail.imap.stop()
    sending, reading = check(mail.config(), 1).splitlines()
    assert "works" in sending and "Cannot connect" in reading


@pytest.mark.parametrize("line, cause", [
    (f'password = "{PASSWORD}"', "Put the password in a file"),
    ("poll_secnds = 5", 'Did you mean "poll_seconds"?'),
    ('tls = "yes"', '"required", "optional" or "off"'),
])
def test_a_mistake_in_the_file_is_given_by_line(tmp_path, line, cause):
    (tmp_path / "password").write_text(PASSWORD)
    config = tmp_path / "mail.toml"
    config.write_text('address = "a@game.test"\nsmtp = "smtp://127.0.0.1"\nimap = "imap://127.0.0.1"\n'
                      f'password_file = "password"\n{line}\n')
    said = check(config, 1)
    assert said.startswith(f"{config}:5: ") and cause in said
