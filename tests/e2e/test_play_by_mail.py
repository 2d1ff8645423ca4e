"""Games by e-mail, through real SMTP and IMAP servers. Ann has only a mail program; Bob has `starshell mail`."""
import contextlib
import html.parser
import re
import socket
import sqlite3

from mail_servers import ANN, BOB, EVE, REFEREE, text_of, wait_until
from programs import ROOT

OLD_MILL = (ROOT / "scenarios" / "old-mill.toml").read_text()


def new_game(user, server, scenario=OLD_MILL):
    (user.home / "game.toml").write_text(scenario)
    return user.new_game(server, "game.toml")


def words(message):
    return " ".join(text_of(message).split())


def example(message, verb):
    """The order that a report offers to copy."""
    return re.search(rf"^  ({verb}\b.*)$", text_of(message).split("What you may order\n")[1], re.M)[1]


def next_with(mail, person, text):
    """Mail of mere news may come between, on a slow machine."""
    while text not in words(message := mail.next(person)):
        assert "News" in words(message), words(message)
    return message


def count(server, query):
    with contextlib.closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
        return db.execute(query).fetchone()[0]


def test_a_whole_game_is_played_by_mail_through_outages_of_every_server(mail, start_server, bob):
    server = start_server("--mail", mail.config(plus_addressing=True))
    links = new_game(bob, server, OLD_MILL.replace("turns = 12", "turns = 3"))
    account = mail.config(BOB)

    def bob_sends(report, sheet, *how):
        (bob.home / "report.eml").write_bytes(report.raw)
        (bob.home / "sheet.txt").write_text(sheet)
        bob.run("mail", "reply", "report.eml", "sheet.txt", *(how or ("--smtp", account)))

    def bob_sees(report):
        (bob.home / "report.eml").write_bytes(report.raw)
        return bob.json("mail", "open", "report.eml")["view"]

    # Both take their seats, and Ann deploys with an order copied from her report.
    assert "gets one mail" in bob.run("mail", "join", links["picket"], BOB).stdout
    bob_sends(mail.next(BOB), "yes\n")
    assert bob_sees(mail.next(BOB))["briefing"] == "Hold the mill."
    assert "Raiders" in bob.run("mail", "invite", links["raiders"], ANN).stdout
    mail.reply(mail.next(ANN), "Yes please!")
    report = next_with(mail, ANN, "Hold the middle of the mill")
    bob.run("view", links["raiders"], status=1)
    assert re.search(f"{BOB} +gets reports", bob.run("keys", links["picket"]).stdout)
    mail.reply(report, f"Hi,\n\n{example(report, 'deploy')}\nEnd\n\nAnn")
    report = next_with(mail, ANN, "turn 1 of 3")

    # Turn 1. Both mail servers go down with Bob's reply in the mailbox, and live play goes on.
    mail.reply(report, f"{example(report, 'move')}\nsay Who’s afraid of the dark?\nend anyway")
    next_with(mail, ANN, "Waiting for Picket")
    report = next_with(mail, BOB, "Raiders: Who's afraid of the dark?")
    mail.stop()
    bob_sends(report, "# Sit tight.\nhide 22\nend anyway\n", "-o", "reply.eml")
    mail.deliver(REFEREE, (bob.home / "reply.eml").read_bytes())
    wait_until(lambda: "mail cannot be read" in server.log(), "the server to miss its mailbox")
    bob.run("order", links["picket"], "say Not I")
    mail.imap.start()
    wait_until(lambda: "mail cannot be sent" in server.log(), "the server to have mail to send")
    assert server.stop() == 0
    server.start()
    mail.smtp.start()
    assert bob_sees(next_with(mail, BOB, "hide 22"))["status"]["turn"] == 2
    assert re.search(r"Your orders\n~+\s+hide 22", bob.run("mail", "open", "report.eml").stdout)
    report = next_with(mail, ANN, "Picket: Not I")

    # Turn 2. The server is killed once it has begun a long sheet, of which Ann's mail program then sends a copy.
    wait_until(lambda: count(server, "SELECT count(*) FROM outbox WHERE occasion != 2") == 0, "all but news to be sent")
    mail.imap.stop()
    reply = mail.reply(report, "".join(f"say Step {n}.\n" for n in range(150)) + "end")
    mail.smtp.stop()
    before = count(server, "SELECT max(number) FROM entries")
    mail.imap.start()
    wait_until(lambda: count(server, "SELECT max(number) FROM entries") > before, "the sheet to be begun")
    server.restart()
    mail.smtp.start()
    mail.submit(ANN, REFEREE, reply)
    next_with(mail, ANN, "Step 149.")
    bob_sends(next_with(mail, BOB, "Step 149."), "end\n")
    next_with(mail, BOB, "Waiting for Raiders")

    # Turn 3. Neither a stranger nor an old mail can resign for Ann.
    stale, report = report, next_with(mail, ANN, "turn 3 of 3")
    mail.reply(report, "resign", sender=EVE)
    next_with(mail, ANN, f"came from {EVE}")
    mail.reply(stale, "resign")
    mail.reply(next_with(mail, ANN, "None of your reply was played"), "end")
    next_with(mail, ANN, "Waiting for Picket")
    bob_sends(next_with(mail, BOB, "turn 3 of 3"), "end\n")
    result = bob_sees(next_with(mail, BOB, "game over"))["status"]["result"]["text"]
    assert result in words(next_with(mail, ANN, "game over"))

    heard = [report["text"] for report in bob.json("log", links["picket"])["reports"] if "Step" in report["text"]]
    assert heard == [f"Raiders: Step {n}." for n in range(150)]
    assert [message["In-Reply-To"] for message in mail.inbox(ANN)].count(reply["Message-ID"]) == 1
    assert mail.inbox(EVE) == []
    assert not any("Corporal Lisle" in words(message) for message in mail.inbox(ANN)[:-1])
    bob.run("export", links["picket"], "-o", "game.record")
    tokens = [re.search(r"code: (\w+)", text_of(message))[1] for message in mail.inbox(ANN) + mail.inbox(BOB)]
    assert len(set(tokens)) == len(tokens)
    for private in (ANN, BOB, EVE, "afraid", "Old Mill", *tokens):
        assert private not in server.log()


class Elements(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, [name for name, _ in attributes]))


def test_line_breaks_and_markup_in_a_title_a_name_or_talk_add_no_header_part_or_element(mail, start_server, bob):
    server = start_server("--mail", mail.config())

    def shapes(in_file, in_talk):
        scenario = OLD_MILL
        for name in ("The Old Mill", "Picket", "Owl", "Mill door"):
            scenario = scenario.replace(f'= "{name}"', f'= "{name} {in_file}"')
        links = new_game(bob, server, scenario)
        bob.run("order", links["raiders"], f"say {in_talk}")
        bob.run("mail", "invite", links["picket"], ANN)
        mail.reply(invitation := mail.next(ANN), "yes")
        mail.reply(report := mail.next(ANN), f"say {in_file}\nhide {in_file}")
        return [([part.keys() for part in message.walk()], Elements(text_of(message, "html")).found)
                for message in (invitation, report, mail.next(ANN))], report

    plain, _ = shapes("x", "x")
    marked, report = shapes("<img src=x>'><b>", f"</div><script>&amp;\r\nBcc: {EVE}\r\n\r\n--\u2028.\r\n")
    assert marked == plain
    assert "<img src=x>" in report["Subject"] and "<script>&amp;" in words(report)
    assert mail.inbox(EVE) == []


def test_a_mail_server_that_never_answers_holds_up_neither_play_nor_stopping(mail, start_server, bob):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        where = f"127.0.0.1:{silent.getsockname()[1]}"
        server = start_server("--mail", mail.config(smtp=f"smtp://{where}", imap=f"imap://{where}"))
        links = new_game(bob, server)
        bob.run("mail", "join", links["raiders"], ANN)
        with silent.accept()[0], silent.accept()[0]:
            bob.run("order", links["raiders"], "say Hello")
            assert server.stop() == 0
    assert "mail cannot" not in server.log(), "neither connection was waited for until it timed out"


def test_addresses_are_listed_changed_and_removed_from_the_command_line(mail, start_server, bob):
    link = new_game(bob, start_server("--mail", mail.config()))["raiders"]
    bob.run("mail", "join", link, "not an address", status=2)
    bob.run("mail", "join", link, "Bob <BOB@game.test>")
    assert "has yet to confirm" in bob.run("mail", "list", link).stdout
    mail.reply(mail.next(BOB), "yes")
    mail.next(BOB)
    assert "notices only" in bob.run("mail", "notices", link).stdout
    assert bob.json("mail", "reports", link, BOB)["addresses"][0]["gets"] == "REPORTS"
    assert "no such address" in bob.run("mail", "stop", link, ANN, status=1).stderr
    assert "no mail address" in bob.run("mail", "stop", link).stdout


def test_replies_are_found_in_a_long_backlog_with_a_gap_in_it(mail, start_server, bob):
    server = start_server("--mail", mail.config())
    bob.run("mail", "join", new_game(bob, server)["raiders"], ANN)
    mail.reply(mail.next(ANN), "yes")
    report = next_with(mail, ANN, "Hold the middle of the mill")
    server.stop()
    for talk, junk in ("First", 700), ("Second", 300):
        for number in range(junk):
            mail.deliver(REFEREE, f"From: {EVE}\nSubject: Offer {number}\n\nBuy now\n".encode())
        mail.reply(report, f"say {talk}")
    mail.delete(REFEREE, "2:701")
    server.start()
    assert "say First" in words(mail.next(ANN))
    assert "say Second" in words(mail.next(ANN))


def test_a_server_without_a_mailbox_says_so(server, bob):
    assert "no mailbox" in bob.run("mail", "join", bob.new_game(server)["raiders"], BOB, status=1).stderr
