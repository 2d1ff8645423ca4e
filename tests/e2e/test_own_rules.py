"""The example in docs/own-rules.md, and house-rules files, with the real programs."""
import json
import re
import subprocess

import pytest

from check_record import faults
from programs import BIN, PATIENCE, ROOT

PAGE = (ROOT / "docs" / "own-rules.md").read_text()
CLUB, CROSSROADS = re.findall(r"```toml\n(.*?)```", PAGE, re.S)
ORDERS = re.findall(r"^(paras|garrison): +(.*)$", PAGE, re.M)


@pytest.fixture
def ann(ann):
    (ann.home / "club.toml").write_text(CLUB)
    (ann.home / "crossroads.toml").write_text(CROSSROADS)
    return ann


def offline(folder, *words, status=0):
    done = subprocess.run([BIN / "starshell-server", *words], cwd=folder, capture_output=True, text=True,
                          timeout=PATIENCE)
    assert done.returncode == status, done
    return done.stdout + done.stderr


def test_the_pages_game_plays_to_its_end_on_its_own_copy_of_the_house_rules(ann, server):
    assert "is sound" in offline(ann.home.parent, "check", "ann/crossroads.toml")
    links = ann.new_game(server, "crossroads.toml")
    (ann.home / "club.toml").unlink()
    server.restart()
    for side, order in ORDERS[:-1]:
        ann.run("order", links[side], order)
    log = "\n".join(report["text"] for report in ann.json("log", links["garrison"])["reports"])
    assert "moves 13 in to 18,19." in log and "13 in away, in cover, lit." in log
    assert "charges" not in log and " cm" not in log
    assert re.search(r"^in +0 +5 +10 ", ann.run("view", links["paras"]).stdout, re.M)
    ann.run("report", links["paras"], "--map", "map.svg")
    side, order = ORDERS[-1]
    assert "Victory for Paras, by agreement." in ann.run("order", links[side], order).stdout

    ann.run("export", links["spectator"], "-o", "game.json")
    offline(ann.home, "verify", "game.json")
    record = json.loads((ann.home / "game.json").read_text())
    assert list(faults(record)) == []
    del record["houseRules"]
    assert list(faults(record)) != []


def test_the_computer_says_that_it_cannot_play_by_a_clubs_rules(ann, bob, server):
    reason = "The computer cannot play a game with"
    assert reason in offline(ann.home, "simulate", "crossroads.toml", status=1)
    new = ["new", "crossroads.toml", "--host", server.host_link]
    assert reason in ann.run(*new, "--computer", "paras", status=1).stderr
    link = ann.json(*new)["links"]["paras"]
    assert reason in ann.run("bot", link, status=1).stderr
    assert bob.json("view", link)["seat"]["name"] == "Paras"
    assert reason in bob.run("bot", link, status=1).stderr


def test_a_free_game_offers_no_hint_and_marks_nobody_as_yet_to_act(ann, server):
    for scenario, side, offered in ("crossroads.toml", "paras", False), ("old-mill", "raiders", True):
        link = ann.new_game(server, scenario)[side]
        ann.run("order", link, "deploy auto")
        for command in "view", "report":
            assert ("yet to act" in ann.run(command, link).stdout) == offered
        help_text = ann.run("order", link, "help", "help hand").stdout
        assert ("hint" in help_text, "computer" in help_text) == (offered, offered)


def test_house_rules_and_a_scenario_given_for_each_other_are_recognised(ann, server):
    for refusal in (offline(ann.home, "check", "club.toml", status=1),
                    ann.run("new", "club.toml", "--host", server.host_link, status=1).stderr):
        assert refusal.startswith("club.toml:1: This looks like house rules")
        assert "check SCENARIO --house-rules FILE" in " ".join(refusal.split())
    assert "is sound" in offline(ann.home, "check", "old-mill", "--house-rules", "club.toml")
    assert offline(ann.home, "check", "old-mill", "--house-rules", "crossroads.toml", status=1).startswith(
        "crossroads.toml:1: This looks like a scenario")


def test_a_draft_is_checked_with_its_house_rules(server, connect):
    def draft(house_rules):
        return dict(host_key=server.host_key, file=CROSSROADS.encode(), house_rules=house_rules.encode())

    client = connect(server)
    assert client.get("drafted", draft=draft(CLUB)).view.title == "The Crossroads"
    [mistake] = client.get("drafted", draft=draft(CLUB.replace("march = 9", "marsh = 9"))).mistakes
    line = CLUB.splitlines().index("march = 9") + 1
    assert mistake.line == 0 and mistake.cause.startswith(f'In the house rules, line {line}: Unknown key "marsh"')
    assert "at most 131072 bytes" in client.get("failure", draft=draft("\n" * (128 * 1024 + 1))).reason


def test_house_rules_change_a_shipped_scenario_wherever_it_is_used(ann, server):
    (ann.home / "blanks.toml").write_text("[conditions]\nkill_points = 0\nlowest_chance = 0\nhighest_chance = 0\n")
    simulate = ["simulate", "old-mill", "--games", "2", "--json"]
    assert offline(ann.home, *simulate) != offline(ann.home, *simulate, "--house-rules", "blanks.toml")
    links = ann.json("new", "old-mill", "--host", server.host_link, "--house-rules", "club.toml")["links"]
    assert ann.json("view", links["raiders"])["board"]["unit"] == "INCHES"
    assert ann.json("view", ann.new_game(server)["raiders"])["board"]["unit"] == "CENTIMETRES"


def test_a_mistake_in_house_rules_names_that_file_and_its_line(ann, server):
    (ann.home / "club.toml").write_text(CLUB.replace("march = 9", "marsh = 9"), encoding="utf-16")
    line = CLUB.splitlines().index("march = 9") + 1
    assert offline(ann.home, "check", "crossroads.toml", status=1).startswith(f'club.toml:{line}: Unknown key "marsh"')
    assert f"club.toml:{line}: " in ann.run("new", "crossroads.toml", "--host", server.host_link, status=1).stderr
    (ann.home / "club.toml").unlink()
    assert "crossroads.toml:3: Cannot read club.toml" in offline(ann.home, "check", "crossroads.toml", status=1)


def test_the_server_opens_no_house_rules_by_name(server, connect):
    create = dict(host_key=server.host_key, file=CROSSROADS.encode(), house_rules_name="club.toml")
    assert "did not come with it" in connect(server).get("failure", create=create).reason
    create["house_rules"] = b"\n" * (128 * 1024 + 1)
    assert "at most 131072 bytes" in connect(server).get("failure", create=create).reason
