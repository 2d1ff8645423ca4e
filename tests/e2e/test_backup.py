"""`backup` and `restore`, and what the seats of a restored game find."""
import json
import lzma
import re
import resource
import sqlite3
import stat
import threading
from contextlib import closing

import pytest

import check_record
import table
from cli import Terminal
from mail_servers import ANN
from make_fixture import FIXTURES
from records import encoded, rechain, saved, verify
from test_fixtures import games_in
from test_play_by_mail import next_with, words
from test_serve import run

NOTICE = "restored from a saved copy"


def upkeep(server, *arguments, status=0, **options):
    """All that it printed."""
    done = run(*arguments, "--db", server.db, **options)
    assert done.returncode == status, done
    return done.stdout + done.stderr


def back_up(server, name="copy.db"):
    upkeep(server, "backup", server.db.parent / name)
    return server.db.parent / name


def restore(server, copy):
    server.kill()
    said = upkeep(server, "restore", copy)
    server.start()
    return said


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_backup_made_during_play_is_private_and_holds_every_order_answered_before_it(start_server, connect, tmp_path):
    server = start_server()
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "raiders")
    answers, enough = [client.order("say 0")], threading.Event()

    def talk():
        while not enough.is_set():
            answers.append(client.order(f"say {len(answers)}"))

    talker = threading.Thread(target=talk)
    talker.start()
    try:
        copies = [(len(answers), back_up(server, f"copy-{number}.db")) for number in range(2)]
    finally:
        enough.set()
        talker.join()
    assert all(answer.HasField("accepted") for answer in answers)
    for answered, copy in copies:
        assert stat.S_IMODE(copy.stat().st_mode) == 0o600
        reader = connect(start_server(db=copy))
        reader.join(game, "raiders")
        said = reader.chat()
        assert len(said) >= answered and said == [str(number) for number in range(len(said))]


def test_a_backup_replaces_a_file_only_when_told_to_and_never_a_live_one(server, start_server, connect, tmp_path):
    connect(server).create(server.host_key)
    (tmp_path / "notes").write_text("mine")
    assert "--force" in upkeep(server, "backup", tmp_path / "notes", status=1)
    assert (tmp_path / "notes").read_text() == "mine"
    assert "1 game in" in upkeep(server, "backup", tmp_path / "notes", "--force")
    (tmp_path / "alias").symlink_to(server.db)
    for own in server.db, server.host_file, f"{server.db}-wal", tmp_path / "alias":
        assert "own files" in upkeep(server, "backup", own, "--force", status=1)
    assert "in use" in upkeep(server, "backup", start_server().db, "--force", status=1)

    for missing in "nightly/", "nightly/games.db":
        assert f"There is no folder {tmp_path}/nightly." in upkeep(server, "backup", f"{tmp_path}/{missing}", status=1)
    (tmp_path / "nightly").mkdir()
    for _ in range(2):
        upkeep(server, "backup", tmp_path / "nightly")
    assert [bool(re.fullmatch(r"games-0-\d{8}-\d{6}(-2)?\.db", name))
            for name in names_in(tmp_path / "nightly")] == [True, True]


def test_a_backup_or_restore_that_cannot_be_finished_leaves_nothing_behind(server, connect, tmp_path):
    connect(server).create(server.host_key)
    copy = back_up(server)
    server.stop()
    before = names_in(tmp_path), copy.read_bytes(), server.db.read_bytes()

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    assert "Cannot copy" in upkeep(server, "backup", copy, "--force", status=1, preexec_fn=little_room)
    assert "Cannot copy" in upkeep(server, "restore", copy, status=1, preexec_fn=little_room)
    assert "no folder" in upkeep(server, "backup", tmp_path / "missing" / "copy.db", status=1)
    assert "with --db" in run("backup", "copy-2.db", "--db", "mistyped.db", cwd=tmp_path).stderr
    assert before == (names_in(tmp_path), copy.read_bytes(), server.db.read_bytes())


def test_restore_refuses_a_running_server_and_any_file_that_is_not_a_sound_backup(server, connect, tmp_path):
    connect(server).create(server.host_key)
    copy = back_up(server)
    assert "Stop it first" in upkeep(server, "restore", copy, status=1)
    server.stop()
    whole = copy.read_bytes()
    (tmp_path / "short.db").write_bytes(whole[:len(whole) // 2])
    (tmp_path / "text.db").write_text("Dear Sir, " * 50)
    (tmp_path / "empty.db").touch()
    (tmp_path / "newer.db").write_bytes(whole)
    for name, sql in ("newer.db", "PRAGMA user_version = 999"), ("other.db", "CREATE TABLE recipes (name)"):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.execute(sql)
    before = names_in(tmp_path), server.db.read_bytes()
    for name, why in [("short.db", "malformed"), ("text.db", "not a database"), ("empty.db", "not a Starshell"),
                      ("other.db", "not a Starshell"), ("newer.db", "newer Starshell"), ("absent.db", "No such file"),
                      (".", "not a file"), (server.db.name, "the database itself")]:
        assert why in upkeep(server, "restore", tmp_path / name, status=1), name
    assert "another program's" in run("restore", copy, "--db", tmp_path / "other.db").stderr
    with closing(sqlite3.connect(server.db)) as browser:
        browser.execute("SELECT * FROM games").fetchall()
        assert "Another program has" in upkeep(server, "restore", copy, status=1)
    assert before == (names_in(tmp_path), server.db.read_bytes())


def test_what_a_restore_replaces_is_kept_whole_even_after_a_crash_or_if_it_is_ruined(server, start_server, connect):
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "raiders")
    copy = back_up(server)
    client.order("say after the backup")
    kept = re.search(r"kept in (.*)\.\n", restore(server, copy))[1]
    for holder, said in (server, []), (start_server(db=kept), ["after the backup"]):
        client = connect(holder)
        client.join(game, "raiders")
        assert client.chat() == said

    server.kill()
    server.db.write_bytes(b"ruin" * 5000)
    assert "kept in" in restore(server, copy)
    assert connect(server).join(game, "raiders").title == "The Old Mill"


def test_an_older_versions_backup_is_restored_on_a_new_machine_and_is_itself_unchanged(start_server, connect, tmp_path):
    old = lzma.decompress((FIXTURES / "version-7" / "games.db.xz").read_bytes())
    (tmp_path / "old.db").write_bytes(old)
    (tmp_path / "new").mkdir()
    assert "Sentry Go" in run("games", "--db", "old.db", cwd=tmp_path).stdout
    assert "earlier Starshell" in run("games", "compact", "--db", "old.db", cwd=tmp_path).stderr
    done = run("restore", "old.db", "--db", "new/games.db", cwd=tmp_path)
    assert "1 finished game and 7 unfinished" in done.stdout and "kept" not in done.stdout, done
    assert (names_in(tmp_path), names_in(tmp_path / "new")) == (["new", "old.db"], ["games.db"])
    assert (tmp_path / "old.db").read_bytes() == old
    server = start_server(db=tmp_path / "new" / "games.db")
    for label, game in games_in(FIXTURES / "version-7").items():
        client = connect(server)
        view = client.join(game, "spectator")
        assert view.sequence == game.seen["spectator"]["sequence"] + (label != "finished")
        assert (NOTICE in client.history()[-1].reports[0].text) == (label != "finished")


def test_an_upgrade_says_where_it_has_kept_the_database_as_it_was(start_server, tmp_path):
    (tmp_path / "old.db").write_bytes(lzma.decompress((FIXTURES / "version-7" / "games.db.xz").read_bytes()))
    server = start_server(db=tmp_path / "old.db")
    kept, = tmp_path.glob("old.db.version-7-*")
    assert str(kept) in server.log()
    with closing(sqlite3.connect(kept)) as database:
        assert database.execute("SELECT user_version, count(*) FROM pragma_user_version, games").fetchone() == (7, 8)


def test_each_restore_gives_new_dice_and_the_record_shows_it_and_verifies(server, connect, tmp_path, alone):
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "picket")
    copy = back_up(server)

    def faces_of_a_turn():
        """The same order shuffles the same markers, so only the dice can differ."""
        seats = {seat: connect(server) for seat in ("raiders", "picket")}
        for seat, line in seats.items():
            line.get("view", join=dict(game=game.name, invitation=game.secrets[seat], key=game.keys[seat]))
        assert seats["raiders"].order("deploy auto").HasField("accepted")
        assert seats["picket"].order("resign").HasField("accepted")
        link = f"{server.url}/g/{game.name}#{game.secrets['spectator']}"
        alone.host.run("export", link, "-o", tmp_path / "game.json")
        record = json.loads((tmp_path / "game.json").read_text())
        return record, tuple(face["face"] for face in record["entries"][-2]["faces"])

    seen = [faces_of_a_turn()[1]]
    for _ in range(2):
        restore(server, copy)
        record, faces = faces_of_a_turn()
        seen.append(faces)
    assert len(seen[0]) > 10 and len(set(seen)) == 3

    said = verify(tmp_path / "game.json", 0)
    assert re.search(r"restores +entry 3: ", said) and "NOT CHECKED" not in said
    assert list(check_record.faults(record)) == [] and "noTruth" not in record
    assert NOTICE in " ".join(alone.host.run("replay", tmp_path / "game.json").stdout.split())
    record["entries"][2]["contribution"] = encoded(bytes(32))
    assert "faces       FAILED" in verify(saved(rechain(record), tmp_path), 1)
    assert any("should be" in fault for fault in check_record.faults(record))


def test_export_still_reports_a_roll_that_a_restore_undid_and_says_so(alone):
    copy = back_up(alone.server)
    alone.red.order("spot 21 with 1")
    restore(alone.server, copy)
    alone.red.order("resign")
    said = " ".join(alone.red.user.run("export", alone.red.link, "-o", "game.json", status=1).stderr.split())
    assert "lacks or has changed 1 roll" in said and f"{NOTICE} at entry 4" in said
    alone.spectator.user.run("export", alone.spectator.link, "-o", "game.json")


def test_an_order_written_before_a_restore_is_not_played_after_it(umpired, relay):
    """Red's "end" was meant to follow a move that is lost, in a turn that the restored game is still in."""
    server = umpired.server
    copy = back_up(server)
    umpired.red.order("move 2 to 15,90")
    for seat, order in (umpired.red, "end"), (umpired.umpire, "remove red 2"):
        relay.lose_order = order
        seat.user.run("order", relay.link(seat.link), order, "--wait", "0", status=3)
    restore(server, copy)
    for seat in umpired.red, umpired.umpire:
        said = " ".join(seat.user.run("view", seat.link).stderr.split())
        assert "was refused: That order was written before the game was restored" in said
        assert not seat.user.saved_orders()
    assert umpired.red.place_of(2) == (10, 90)
    umpired.red.order("move 2 to 12,90", "end")
    umpired.umpire.order("rewind")
    umpired.red.order("end")
    umpired.blue.order("end")
    assert umpired.red.status()["turn"] == 2


def test_an_order_that_is_in_the_backup_still_gets_its_first_answer(server, connect):
    client = connect(server)
    game = client.create(server.host_key)
    go = client.join(game, "raiders").status.go
    first = client.order("say once", id=b"12345678", go=go).accepted
    restore(server, back_up(server))
    client = connect(server)
    client.join(game, "raiders")
    assert client.order("say once", id=b"12345678", go=go).accepted == first
    assert client.chat() == ["once"]


def test_a_console_shows_that_its_saved_order_was_refused_after_a_restore(alone):
    copy = back_up(alone.server)
    terminal = Terminal(alone.red.user, alone.red.link, columns=120, rows=50)
    try:
        terminal.shows("Enter closes this")
        terminal.press("Enter")
        alone.blue.order("say lost one")
        terminal.shows("lost one")
        alone.server.kill()
        terminal.shows("Trying again")
        terminal.enter("move 2 to 12,90")
        terminal.shows("is saved")
        restore(alone.server, copy)
        terminal.shows("The game has been restored")
        terminal.shows("That order was written before")
    finally:
        terminal.close()


def test_a_restore_says_when_it_has_made_a_new_database(server, connect, tmp_path):
    connect(server).create(server.host_key)
    assert f"{tmp_path}/starshell.db is a new file" in run("restore", back_up(server), cwd=tmp_path).stdout
    assert "is a new file" not in run("restore", "copy.db", cwd=tmp_path).stdout


@pytest.mark.parametrize("said_since", [0, 4])
def test_a_console_that_is_ahead_is_told_of_the_restore_and_of_all_since(alone, start_server, said_since):
    """The game has either not reached the console's sequence number again, or has passed it."""
    server = alone.server
    copy = back_up(server)
    terminal = Terminal(alone.red.user, alone.red.link, columns=120, rows=50)
    try:
        terminal.shows("Enter closes this")
        terminal.press("Enter")
        alone.blue.order("say lost one", "say lost two", "say lost three")
        terminal.shows("lost three")
        server.kill()
        upkeep(server, "restore", copy)
        elsewhere = start_server(db=server.db)
        for number in range(said_since):
            alone.blue.user.run("order", alone.blue.link.replace(server.url, elsewhere.url), f"say new {number}")
        elsewhere.stop()
        server.start()
        terminal.shows("The game has been restored")
        for number in range(said_since):
            terminal.shows(f"new {number}")
        terminal.enter("move 2 to 12,90")
        assert "lost" not in terminal.shows("moves to 12,90").split("The game has been restored")[1]
    finally:
        terminal.close()


def test_a_link_that_the_host_had_reissued_is_withdrawn_since_its_veto_may_be_lost(server, connect):
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "raiders")
    secret = client.get("invitation", reissue=dict(host_key=server.host_key, game=game.name, seat="raiders")).secret
    restore(server, back_up(server))
    assert "withdrawn" in connect(server).get("failure", peek=dict(game=game.name, invitation=secret)).reason
    connect(server).join(game, "raiders")


def test_a_player_by_mail_gets_a_new_report_and_no_earlier_reply_is_played_again(mail, start_server, tmp_path):
    server = start_server("--mail", mail.config())
    game = table.Table(server, tmp_path, umpire=False)
    game.red.user.run("mail", "join", game.red.link, ANN)
    mail.reply(mail.next(ANN), "yes")
    before = next_with(mail, ANN, "This address now plays")
    copy = back_up(server)
    mail.reply(before, "move 2 to 15,90")
    after = next_with(mail, ANN, "15,90")
    server.kill()
    mail.reply(after, "end anyway")

    restore(server, copy)
    mails = [mail.next(ANN)]
    while "None of your reply was played" not in words(mails[-1]):
        mails.append(mail.next(ANN))
    assert any(NOTICE in words(one) for one in mails)
    mail.reply(mails[-1], "move 2 to 12,90")
    next_with(mail, ANN, "12,90")
    assert (game.red.place_of(2), game.red.status()["awaited"]) == ((12, 90), [0])
    assert "15,90" not in game.red.log()
