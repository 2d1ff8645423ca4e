"""The scripted commands of `starshell`, against the real server."""
import json
import re
from fractions import Fraction

import pytest

from cli import eventually
from programs import PATIENCE, ROOT


def test_a_new_game_has_a_link_for_each_seat(ann, server):
    game = ann.json("new", ROOT / "scenarios" / "old-mill.toml", "--host", server.host_file, "--umpire")
    assert set(game["links"]) == {"raiders", "picket", "spectator", "umpire"}
    assert all(link.startswith(f"{server.url}/g/{game['game']}#") for link in game["links"].values())


def test_a_new_game_says_whom_each_link_is_for_and_that_it_is_local(ann, server):
    done = ann.run("new", "old-mill", "--host", server.host_link)
    link = re.search(r"whoever plays picket:\n +(\S+)", done.stdout)[1]
    assert ann.json("view", link)["seat"]["name"] == "Picket"
    assert "only on this machine" in done.stderr


def test_a_scenarios_mistake_is_refused_with_its_file_and_line(ann, server):
    (ann.home / "mine.toml").write_text('title = "Mine"\nrules = = 3\n')
    assert "mine.toml:2" in ann.run("new", "mine.toml", "--host", server.host_link, status=1).stderr


def test_the_shipped_scenarios_are_listed(ann, server):
    assert re.search(r"old-mill +The Old Mill", ann.run("scenarios", "--host", server.host_file).stdout)


def test_with_no_server_the_list_is_the_same(ann, server):
    assert ann.json("scenarios") == ann.json("scenarios", "--host", server.host_file)
    assert re.search(r"old-mill +The Old Mill .* raiders and picket", ann.run("scenarios").stdout)


@pytest.mark.parametrize("words, reason", [
    ([], "Usage"),
    (["veiw"], 'Did you mean "view"?'),
    (["view"], "LINK is required"),
    (["view", "nonsense"], "neither a link nor"),
    (["view", "http://127.0.0.1:{port}/g/abc"], "lost its secret"),
    (["view", "http://127.0.0.1:{port}/#def"], "host link"),
    (["new", "old-mill", "--host", "missing.host"], "FILE.host"),
    (["new", "./missing.toml", "--host", "http://127.0.0.1:{port}/#def"], "Cannot read ./missing.toml"),
])
def test_bad_usage_exits_2_and_says_why(ann, server, words, reason):
    assert reason in ann.run(*(word.format(port=server.port) for word in words), status=2).stderr


def test_a_frozen_game_can_be_read_but_not_waited_on(ann, links, relay):
    link = relay.link(links["picket"])
    relay.frozen = True
    for command, words in (("view", "Corporal Lisle"), ("log", "Seat taken")):
        done = ann.run(command, link)
        assert words in done.stdout and "It is frozen." in done.stderr
    assert "It is frozen." in ann.run("wait", link, status=1).stderr


def test_odds_add_up_the_ways_of_hitting_and_local_commands_work_among_orders(alone):
    # A regular's musket hits on 60, less 20 for a half moon. He halts on spotting the sentry.
    alone.red.order("move 1 to 26,20", "end")
    alone.blue.order("end")
    out = alone.red.order("measure 1 to 21", "odds shoot 21 with 1", "quit", "resign")
    assert "10 cm" in out
    assert re.search(r"40.00% +2/5 +hit, in all", out)
    assert "result" not in alone.red.status()


def test_a_link_works_only_for_whoever_claimed_it(ann, bob, links):
    ann.run("view", links["raiders"])
    bob.run("view", links["raiders"], status=1)
    assert "Sergeant Brack" in ann.run("view", links["raiders"]).stdout
    assert bob.json("games")["games"] == []


def test_first_uses_that_race_all_get_the_seat(ann, links):
    racers = [ann.start("view", links["raiders"], "--json") for _ in range(6)]
    assert [json.loads(racer.stdout.read())["seat"]["name"] for racer in racers] == ["Raiders"] * 6
    assert len(ann.json("keys", links["raiders"])["keys"]) == 1


def test_a_seat_follows_its_server_to_a_new_address(ann, server, links, relay):
    ann.run("view", links["raiders"])
    ann.run("view", relay.link(links["raiders"]))
    assert [game["server"] for game in ann.json("games")["games"]] == [relay.url]


def test_an_invitation_lets_a_second_device_in(ann, bob, links):
    second = ann.run("invite", links["raiders"]).stdout.strip()
    assert "1 key, 1 unused invitation" in ann.run("keys", "raiders").stdout
    assert bob.json("view", second)["seat"]["name"] == "Raiders"
    assert sorted(key["mine"] for key in ann.json("keys", "raiders")["keys"]) == [False, True]


def test_orders_stop_at_the_first_refusal(ann, links):
    done = ann.run("order", links["raiders"], "say one", "mvoe 1 to 5,5", "say two", status=1)
    assert "one" in done.stdout
    assert 'Did you mean "move"?' in done.stderr
    assert ann.times_heard(links["raiders"], "two") == 0
    assert ann.saved_orders() == []


def test_orders_are_all_sent_though_nobody_reads_their_reports(ann, links):
    sender = ann.start("order", links["raiders"], "-")
    sender.stdout.close()
    sender.communicate("say one\nsay two\n", PATIENCE)
    assert sender.returncode == 0
    assert ann.times_heard(links["picket"], "two") == 1


def test_orders_are_read_from_a_file_saved_on_windows(ann, links):
    ann.run("order", links["raiders"], "-", stdin="\ufeff# first\r\n\r\n  SAY déjà vu\r\ndeploy auto".encode())
    assert ann.times_heard(links["picket"], "déjà vu") == 1
    assert ann.json("view", links["raiders"])["status"]["turn"] == 1


def test_odds_are_exact_and_send_nothing(ann, links):
    ann.run("order", links["raiders"], "deploy auto", "end")
    before = ann.json("view", links["picket"])
    chances = ann.json("odds", links["picket"], "carcass at 30,45")["chances"]
    assert sum(Fraction(chance["fraction"]) for chance in chances) == 1
    # It lands on the point with 8 or more on a d10.
    assert re.search(r"30\.00% +3/10", ann.run("odds", links["picket"], "carcass", "at", "30,45").stdout)
    assert ann.json("view", links["picket"]) == before


def test_games_says_whose_turn_it_is_though_one_server_is_down(ann, links, start_server):
    for seat in ("raiders", "picket"):
        ann.run("view", links[seat])
    other = start_server()
    lost = ann.new_game(other)["raiders"]
    ann.run("view", lost)
    other.kill()
    out = ann.run("games").stdout
    assert re.search(r"raiders-\w+ +The Old Mill +deployment +your turn", out)
    assert re.search(r"picket-\w+ +The Old Mill +deployment +waiting for Raiders", out)
    assert f"cannot reach 127.0.0.1:{other.port}" in out
    assert "Cannot reach" in ann.run("view", lost, "--wait", "0", status=3).stderr


def test_an_order_that_was_not_saved_is_sent_again_under_its_id(ann, links, relay):
    relay.fail_once = "say one"
    ann.run("order", relay.link(links["raiders"]), "say one")
    assert len(relay.order_ids) == 2 and len(set(relay.order_ids)) == 1
    assert ann.times_heard(links["picket"], "one") == 1


@pytest.mark.parametrize("loss", ["lose_order", "lose_answer"])
@pytest.mark.parametrize("again", [["say one", "say two", "say three"], ["say two", "say three"], ["say three"]])
def test_a_command_run_again_after_exit_3_plays_each_order_once(ann, links, relay, loss, again):
    setattr(relay, loss, "say two")
    link = relay.link(links["raiders"])
    assert "is saved" in ann.run("order", link, "say one", "say two", "say three", "--wait", "0", status=3).stderr
    assert ann.json("games")["games"][0]["unsentOrders"] == 1
    setattr(relay, loss, None)
    assert '"say two", saved by an earlier run, has been played' in ann.run("order", link, *again).stderr
    assert [ann.times_heard(links["picket"], word) for word in ("one", "two", "three")] == [1, 1, 1]
    assert ann.saved_orders() == []


def test_a_saved_order_is_not_played_in_a_later_turn(ann, bob, links, relay):
    second = ann.run("invite", links["raiders"]).stdout.strip()
    ann.run("order", links["raiders"], "deploy auto")
    relay.lose_order = "end"
    ann.run("order", relay.link(links["raiders"]), "end", "--wait", "0", status=3)
    bob.run("order", second, "end")
    bob.run("order", links["picket"], "end")
    done = ann.run("view", links["raiders"])
    assert "saved by an earlier run, was refused" in done.stderr
    assert "turn 2" in done.stdout and "yet to act" in done.stdout


def test_one_process_leaves_anothers_saved_order_alone_until_that_one_dies(ann, links, relay):
    relay.ignore = "say one"
    sender = ann.start("order", relay.link(links["raiders"]), "say one")
    eventually(lambda: relay.order_ids, bool)
    assert ann.times_heard(links["raiders"], "one") == 0
    sender.kill()
    sender.wait()
    assert ann.times_heard(links["raiders"], "one") == 1


def test_piped_play_obeys_each_line_in_plain_text_and_exits(ann, bob, links):
    bob.start("bot", links["picket"], "--quiet")
    script = b"deploy auto\nmeasure 0,0 to 30,40\nmesure 1 to 2\nhelp\nend\nwait\nstatus\nresign\n"
    out = ann.run("play", links["raiders"], stdin=script).stdout
    for text in ("Hold the middle of the mill", "50 cm", 'Did you mean "measure"?', "turn 2 of", "seed matches"):
        assert text in out
    assert "\x1b" not in out
    assert "Hold the middle" not in ann.run("play", links["raiders"]).stdout


def test_wait_returns_when_the_turn_comes(ann, bob, links):
    waiter = bob.start("wait", links["picket"])
    ann.run("order", links["raiders"], "deploy auto", "end")
    assert waiter.wait(PATIENCE) == 0
    assert bob.json("games")["games"][0]["yourTurn"]


def test_wait_prints_the_turn_that_was_over_before_it_began_and_nothing_older(alone):
    alone.red.order("end")
    alone.blue.order("end")
    alone.red.order("say Earlier", "end")
    alone.blue.order("say Meanwhile", "end")
    out = alone.red.order("wait", "wait")
    assert out.count("Meanwhile") == 1 and "Earlier" not in out
    assert alone.red.order("say Again", "wait").count("Again") == 1


def test_a_bot_leaves_the_umpires_link_unclaimed(ann, bob, server):
    link = ann.json("new", "old-mill", "--host", server.host_link, "--umpire")["links"]["umpire"]
    assert "needs a side's link" in ann.run("bot", link, status=1).stderr
    assert bob.json("view", link)["seat"]["role"] == "UMPIRE"


def test_a_bot_waits_out_a_restart_and_plays_to_the_end(ann, bob, server, links):
    picket = bob.start("bot", links["picket"])
    assert "The Old Mill" in picket.stdout.readline()
    server.kill()
    assert "Trying again" in picket.stderr.readline()
    server.start()
    raiders = ann.start("bot", links["raiders"], "--quiet")
    out = picket.stdout.read()
    assert (picket.wait(), raiders.wait(PATIENCE), raiders.stdout.read()) == (0, 0, "")
    assert ann.json("view", links["spectator"])["status"]["result"]["text"] in out
    assert "seed matches" in out
