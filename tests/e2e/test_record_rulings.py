"""The records of games in which dice were overruled and orders taken back, and of every shipped scenario."""
import copy
import re

import pytest

import check_record as page
from programs import PATIENCE, ROOT
from records import Table, rechain, rolls, saved, verify

SCENARIO = """
title = "Lane End"
rules = "night-skirmish"
turns = 3
table = { width = 120, height = 90 }
conditions = { night = "half-moon", concealment = "markers" }
[[sides]]
id = "raiders"
[[sides.sections]]
figures = [{ name = "Ash", marker = 1, at = [10, 40] }, { name = "Birch", marker = 2, at = [10, 45] },
           { name = "Cedar", marker = 3, at = [10, 50] }, { name = "Dogwood", marker = 4, at = [10, 55] },
           { name = "Elm", marker = 5, at = [10, 60] }]
[[sides]]
id = "picket"
[[sides.sections]]
figures = [{ name = "Xan", marker = 21, at = [40, 40] }, { name = "Yew", marker = 22, at = [110, 10] }]
"""


def lane_end(folder, *options):
    (folder / "lane.toml").write_text(SCENARIO)
    return Table(folder, *options, scenario=folder / "lane.toml")


@pytest.fixture(scope="module")
def ruled(tmp_path_factory):
    with lane_end(tmp_path_factory.mktemp("ruled"), "--umpire") as table:
        table.rulings = []

        def rule(*orders):
            table.rulings += orders
            return table.order("umpire", *orders)

        table.order("picket", "team They are noisy", "ask Is it raining?")
        rule("tell picket Not yet", "next spot roll 1 because a cloud passes")
        table.order("raiders", "spot 21 with 1")
        rule("hold spot")
        table.order("raiders", "spot 21 with 2")
        table.server.restart()
        rule("reroll", "release")
        rule("rewind", "hold all")
        table.order("raiders", "spot 21 with 2")
        rule("set roll to 2", "release", "next roll 3")
        table.order("raiders", "spot 21 with 3")
        last_roll = re.findall(r"#(\d+) spot", table.run("log", "umpire").stdout)[-1]
        rule(f"amend {last_roll} to 10 because he has a glass", "place 22 at 100,20", "hold orders")
        table.order("raiders", "move 4 to 8,55")
        rule("accept", "release", "next roll 7", "cancel", "declare raiders wins")
        table.early = [table.run("export", seat, "-o", "early.json", status=1).stderr for seat in table.links]
        rule("finish")
        table.record = table.export()
        yield table


@pytest.fixture
def record(ruled):
    return copy.deepcopy(ruled.record)


def entry_of(record, text):
    return next(entry for entry in record["entries"] if entry.get("text", "").startswith(text))


def test_nobody_gets_the_record_until_the_umpire_finishes(ruled):
    assert len(ruled.early) == 4 and all('says "finish"' in refusal for refusal in ruled.early)


def test_a_ruled_game_verifies_and_every_ruling_is_listed(ruled):
    assert not list(page.faults(ruled.record))
    said = verify(ruled.path, 0)
    assert "Every entry plays out as recorded" in said
    assert re.findall(r"^ {12}entry \d+: (.*)", said, re.M) == ruled.rulings
    assert re.search(r"overruled in entry \d+: .*rolled 1\b.*because a cloud passes", said)
    assert f"with {len(ruled.rulings)} rulings" in ruled.said
    for seat in ("umpire", "picket"):
        assert ruled.run("export", seat, "-o", "-").stdout == ruled.path.read_text()


def test_the_natural_face_of_an_overruled_roll_is_the_one_that_the_seed_gives(record):
    entry = entry_of(record, "spot 21 with 1")
    [natural] = [right for holder, _, right in page.derived_faces(record) if holder is entry]
    [roll] = rolls(entry, 0)
    assert (roll["faces"], roll["natural"]) == ([1], [natural])
    assert len(entry_of(record, "reroll")["faces"]) == 1


def test_what_passed_with_the_umpire_is_kept_and_team_talk_is_not(ruled):
    text = ruled.path.read_text()
    assert "Is it raining?" in text and "Not yet" in text and "noisy" not in text


@pytest.mark.parametrize("ruling", ["next spot", "hold spot", "reroll", "rewind", "set roll", "amend", "place",
                                    "next roll 7"])
def test_a_missing_ruling_is_found_however_well_the_gap_is_closed(record, tmp_path, ruling):
    gone = entry_of(record, ruling)
    number = gone["number"]
    record["entries"].remove(gone)
    assert f"FAILED. Entry {number} is missing" in verify(saved(record, tmp_path), 1)
    assert "FAILED. A ruling or an order is missing" in verify(saved(rechain(record), tmp_path), 1)

    bereft = {told["viewer"] for told in gone["told"]}
    for entry in record["entries"][number - 1:]:
        for told in entry["told"]:
            told["update"]["sequence"] = int(told["update"]["sequence"]) - (told["viewer"] in bereft)
    said = verify(saved(rechain(record), tmp_path), 1)
    assert "none missing" in said and "replay      FAILED. Entry" in said


def test_a_changed_ruling_is_named(record, tmp_path):
    entry = entry_of(record, "amend")
    entry["text"] = entry["text"].replace("to 10", "to 9")
    assert f'FAILED. Entry {entry["number"]} (the ruling "amend' in verify(saved(rechain(record), tmp_path), 1)


def test_a_ruling_cannot_hide_as_private_talk(record, tmp_path):
    entry = entry_of(record, "next spot")
    entry.update(withheld=True, text="")
    assert f"replay      FAILED. Entry {entry['number']} " in verify(saved(rechain(record), tmp_path), 1)


def test_replay_marks_what_was_undone_and_keeps_secret_rulings_to_the_truth(ruled):
    truth, raiders, picket = (ruled.ann.run("replay", ruled.path, "--as", eyes).stdout
                              for eyes in ("truth", "raiders", "picket"))
    assert "next spot roll 1" in truth and truth.count("later undone") == 2
    assert "because a cloud passes" in raiders and "next spot" not in raiders and raiders.count("later undone") == 2
    assert "cloud" not in picket


def test_a_game_with_take_backs_and_no_umpire_has_its_truth(tmp_path):
    with lane_end(tmp_path) as table:
        table.order("raiders", "spot 21 with 1", "undo request")
        table.order("picket", "allow")
        table.order("raiders", "spot 21 with 1", "resign")
        record = table.export()
        assert "noTruth" not in record and not list(page.faults(record))
        assert "2 of this seat's 2" in table.said
        verify(table.path, 0)
        truth = table.ann.run("replay", table.path).stdout
        assert truth.count("later undone") == 1 and "Yew" in truth


@pytest.mark.parametrize("scenario", sorted(path.stem for path in (ROOT / "scenarios").glob("*.toml")))
def test_every_shipped_scenario_verifies_and_replays_with_the_truth(tmp_path, scenario):
    with Table(tmp_path, scenario=scenario) as table:
        bots = [table.bob.start("bot", "--quiet", link) for seat, link in table.links.items() if seat != "spectator"]
        assert [bot.wait(PATIENCE) for bot in bots] == [0] * len(bots)
        assert not list(page.faults(table.export("spectator")))
        assert "Every entry plays out as recorded" in verify(table.path, 0)
        assert "The truth · over" in table.ann.run("replay", table.path).stdout
