"""Seats that change hands, on the real programs."""
import contextlib
import re
import sqlite3
import subprocess
import time

from cli import eventually
from programs import BIN, PATIENCE


def link_in(output):
    return re.search(r"^http://\S+#\w+$", output, re.M)[0]


def locked_out(seat):
    return seat.user.run("view", seat.link, status=1).stderr


def reissue(table, seat):
    return table.host.json("reissue", table.game, seat, "--host", table.server.host_file)


def let_three_days_pass(server):
    server.stop()
    with contextlib.closing(sqlite3.connect(server.db)) as db, db:
        db.execute("UPDATE invitations SET opens_at = opens_at - 3 * 86400 WHERE opens_at > 0")
    server.start()


def test_the_umpire_reissues_a_seat_and_the_old_key_is_turned_out_at_once(umpired):
    waiting = umpired.blue.user.start("play", umpired.blue.link)
    assert waiting.stdout.readline()
    link = link_in(umpired.umpire.order("reissue blue because his laptop was stolen"))
    assert waiting.wait(PATIENCE) == 1
    assert "no longer opens the seat" in waiting.stderr.read()
    assert "his laptop was stolen" in umpired.red.log()

    umpired.server.restart()
    assert "no longer opens the seat" in locked_out(umpired.blue)
    assert umpired.seat(link).piece(21)["name"] == "Sentry"
    assert "The seat of Blue has changed hands." in umpired.spectator.log()
    secret = link.split("#")[1]
    assert secret not in umpired.umpire.log()
    assert not any(secret.encode() in file.read_bytes() for file in umpired.folder.glob("games-*") if file.is_file())


def test_the_hosts_reissue_is_announced_and_opens_the_seat_after_three_days(alone):
    issued = reissue(alone, "Red")
    assert abs(issued["opensAt"] - time.time() - 3 * 86400) < 3600
    assert all('"veto"' in seat.log() for seat in (alone.red, alone.blue, alone.spectator))
    heir = alone.seat(issued["link"])
    assert "unless its holder vetoes" in locked_out(heir)
    alone.red.order("move 1 to 20,25")

    let_three_days_pass(alone.server)
    assert heir.place_of(1) == (20, 25)
    assert "no longer opens the seat" in locked_out(alone.red)


def test_a_veto_keeps_the_seat(alone):
    out = alone.host.run("reissue", alone.spectator.link, "red", "--host", alone.server.host_link).stdout
    assert "nothing to veto" in alone.blue.refusal("veto")
    alone.server.restart()
    alone.red.order("veto")
    let_three_days_pass(alone.server)
    assert "no longer opens the seat" in locked_out(alone.seat(link_in(out)))
    assert alone.red.piece(1)["name"] == "Scout"
    assert "vetoed" in alone.blue.log()


def test_reissuing_needs_the_host_key_and_a_seat_that_has_a_key(alone):
    def refusal(seat, host):
        return alone.host.run("reissue", alone.game, seat, "--host", host, status=1).stderr

    assert "not this server's host link" in refusal("red", f"{alone.server.url}/#{alone.red.link.split('#')[1]}")
    assert "red, blue" in refusal("green", alone.server.host_link)
    assert "cannot be reissued" in refusal("spectator", alone.server.host_link)


def test_a_player_hands_his_seat_to_a_friend(alone):
    friend = alone.seat(link_in(alone.red.order("hand over to a friend")))
    alone.server.restart()
    alone.red.order("move 1 to 20,25")
    friend.order("end")
    assert "no longer opens the seat" in locked_out(alone.red)
    assert "The seat of Red has changed hands." in alone.blue.log()


def test_the_computer_plays_a_seat_until_it_is_reclaimed(alone):
    alone.blue.order("hand over to the computer")
    alone.server.restart()
    alone.red.order("end", "wait")
    assert alone.red.status()["turn"] == 2
    alone.blue.order("reclaim")
    alone.red.order("end")
    assert "no longer plays Blue" in alone.red.log()
    alone.blue.order("end")
    assert alone.red.status()["turn"] == 3


def test_two_seats_left_to_the_computer_finish_the_game_across_a_restart(alone):
    alone.blue.order("hand over to computer")
    alone.red.order("hand over to computer")
    alone.server.restart()
    eventually(alone.spectator.status, lambda status: status["phase"] == "over")


def test_a_game_whose_seats_changed_hands_can_be_exported_and_verified(umpired):
    heir = umpired.seat(link_in(umpired.umpire.order("reissue red")))
    friend = umpired.seat(link_in(heir.order("hand over to a friend")))
    friend.order("move 1 to 20,25")
    umpired.umpire.order("rewind")
    friend.order("hand over to the computer")
    umpired.blue.order("hand over to the computer")
    umpired.umpire.order("wait", "finish")
    friend.user.run("export", friend.link, "-o", "game.record")
    verified = subprocess.run([BIN / "starshell-server", "verify", friend.user.home / "game.record"],
                              capture_output=True, timeout=PATIENCE)
    assert verified.returncode == 0, verified


def test_help_knows_the_orders_that_concern_seats(alone):
    assert "hand over to [a] friend" in alone.red.order("help hand")
