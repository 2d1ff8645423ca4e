"""`starshell mail open` and `mail reply`, on a report that another mail library has put together."""
import json
import types
from email.message import EmailMessage

import pytest
from google.protobuf import json_format, symbol_database

from cli import User
from mail_servers import ANN, BOB, REFEREE, parsed, text_of

TOKEN = "abcdefghijklmnopqrstuvwxyz"
SHEET = "\ufeff# my secret plan\r\nsay Très bien\r\n\r\nend\r\n"


def report_mail(attachment, **headers):
    message = EmailMessage()
    for name, value in {"From": REFEREE, "To": f"Ann <{ANN}>", "Subject": "The Old Mill",
                        "Message-ID": f"<ss.{TOKEN}@game.test>", **headers}.items():
        message[name] = value
    message.set_content(f"=== Starshell: reply above this line ===\nYour turn.\nStarshell code: {TOKEN}\n"
                        "=== Starshell: end of message ===\n")
    if attachment is not None:
        message.add_attachment(attachment, "application", "octet-stream", filename="turn.starshell")
    return bytes(message)


@pytest.fixture
def ann(tmp_path):
    """She has a report without its attachment, and a sheet."""
    user = User(tmp_path / "ann")
    (user.home / "report.eml").write_bytes(report_mail(None))
    (user.home / "sheet.txt").write_text(SHEET, newline="")
    yield user
    user.leave()


@pytest.fixture
def live(ann, server, pb):
    """Attaches a real report to Ann's mail, and gives what the server showed her before it was stopped."""
    link = ann.new_game(server)["raiders"]
    ann.run("order", link, "say Onward")
    seen = types.SimpleNamespace(report=ann.json("report", link, "--map", "live.png"),
                                 view=ann.run("view", link).stdout, sheet=ann.run("orders", link, "-o", "-").stdout)
    server.stop()
    seen.message = symbol_database.Default().GetSymbol("starshell.v1.TurnReport")()
    attachment = json_format.Parse(json.dumps(seen.report), seen.message).SerializeToString()
    (ann.home / "report.eml").write_bytes(report_mail(attachment))
    (ann.home / "turn.starshell").write_bytes(attachment)
    return seen


def test_a_saved_report_shows_what_the_server_would(ann, live):
    for name in "report.eml", "turn.starshell":
        shown = ann.run("mail", "open", name, "--map", "saved.png").stdout
        assert "Onward" in shown and shown.endswith(live.view)
        assert (ann.home / "saved.png").read_bytes() == (ann.home / "live.png").read_bytes()
        assert ann.json("mail", "open", name) == live.report
        assert ann.run("mail", "open", name, "--sheet", "-").stdout == live.sheet
    assert "may hold orders" in ann.run("mail", "open", "report.eml", "--sheet", "sheet.txt", status=1).stderr
    assert "only the attachment" in ann.run("mail", "reply", "turn.starshell", "sheet.txt", status=1).stderr


def test_a_report_of_an_absurd_board_is_refused(ann, live):
    board = live.message.view.board
    board.kind, board.width, board.height = board.HEXES, 50_000, 50_000
    absurd = report_mail(live.message.SerializeToString())
    assert "damaged" in ann.run("mail", "open", "-", "--map", "map.png", stdin=absurd, status=1).stderr


def test_a_mail_with_no_report_shows_its_text_and_a_damaged_one_is_refused(ann):
    assert "Your turn." in ann.run("mail", "open", "report.eml").stdout
    assert "no report attached" in ann.run("mail", "open", "report.eml", "--json", status=1).stderr
    assert "damaged" in ann.run("mail", "open", "-", stdin=report_mail(b"\x0a\xff"), status=1).stderr
    assert "not a mail" in ann.run("mail", "open", "sheet.txt", status=1).stderr


def assert_is_anns_reply(reply):
    assert (reply["From"], reply["To"], reply["Subject"]) == (ANN, REFEREE, "Re: The Old Mill")
    assert reply["In-Reply-To"] == f"<ss.{TOKEN}@game.test>" and "Auto-Submitted" not in reply
    assert "\n\nsay Très bien\n\nend\n" in text_of(reply) and "secret plan" not in text_of(reply)


def test_the_reply_is_from_the_address_that_the_report_went_to(ann):
    assert_is_anns_reply(parsed(ann.run("mail", "reply", "report.eml", "sheet.txt").stdout.encode()))
    ann.run("mail", "reply", "report.eml", "-", "-o", "reply.eml", stdin=SHEET.encode("utf-16"))
    assert_is_anns_reply(parsed((ann.home / "reply.eml").read_bytes()))


def test_the_reply_carries_the_token_when_a_provider_has_changed_the_message_id(ann):
    plus = f"referee+{TOKEN}@game.test"
    report = report_mail(None, **{"Message-ID": "<1@provider.test>", "Reply-To": plus})
    reply = parsed(ann.run("mail", "reply", "-", "sheet.txt", stdin=report).stdout.encode())
    assert reply["To"] == plus and f"Starshell code: {TOKEN}" in text_of(reply)


def test_there_is_no_reply_without_orders_or_to_a_strangers_mail(ann):
    assert "no orders" in ann.run("mail", "reply", "report.eml", "-", stdin=b"# end\n", status=1).stderr
    stranger = f"From: {BOB}\nTo: {ANN}\n\nHello\n".encode()
    assert "not a mail from" in ann.run("mail", "reply", "-", "sheet.txt", stdin=stranger, status=1).stderr


def test_smtp_tells_a_passing_failure_from_a_lasting_one(ann, mail):
    reply = ["mail", "reply", "report.eml", "sheet.txt", "--smtp"]
    config = mail.config(ANN, imap=None)
    assert "only that address" in ann.run(*reply, mail.config(BOB), status=1).stderr
    for command, answer, status in (("RCPT", "550 5.1.1 Gone", 1), ("DATA", "554 5.7.1 Spam", 1),
                                    ("RCPT", "451 4.7.1 Greylisted", 3), ("RCPT", "554 5.7.1 Relay denied", 3),
                                    ("MAIL", "553 Not yours", 3), ("DATA", "550 5.4.5 Daily quota", 3)):
        mail.smtp.refusals = {command: answer}
        assert answer in " ".join(ann.run(*reply, config, status=status).stderr.split())
    mail.smtp.refusals = {}
    mail.smtp.stop()
    ann.run(*reply, config, status=3)
    mail.smtp.start()
    ann.run(*reply, config)
    (sent,) = mail.inbox(REFEREE)
    assert_is_anns_reply(sent)


def test_sendmail_is_run_with_no_shell(ann):
    for name in "sendmail", "my $mailer":
        program = ann.home / name
        program.write_text('#!/bin/sh\necho "$@" >words\ncat >sent.eml\n')
        program.chmod(0o755)
    ann.env["PATH"] = f"{ann.home}:{ann.env['PATH']}"
    for words in (["report.eml", "sheet.txt", "--sendmail"], ["--sendmail", "report.eml", "sheet.txt"],
                  ["report.eml", "sheet.txt", "--sendmail", "./my $mailer"]):
        ann.run("mail", "reply", *words)
        assert (ann.home / "words").read_text() == f"-i -f {ANN} -- {REFEREE}\n"
        assert_is_anns_reply(parsed((ann.home / "sent.eml").read_bytes()))
        (ann.home / "sent.eml").unlink()
    reply = ["mail", "reply", "report.eml", "sheet.txt", "--sendmail"]
    assert "did not take" in ann.run(*reply, "false", status=3).stderr
    assert "Cannot run" in ann.run(*reply, "true; true", status=1).stderr
