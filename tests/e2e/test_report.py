"""`starshell report`, against the real server."""
import struct
from xml.etree import ElementTree


def begin(ann, links):
    """Deploys, which brings the raiders' first turn."""
    ann.run("view", links["picket"])
    ann.run("order", links["raiders"], "deploy auto")
    if ann.json("view", links["raiders"])["status"]["turn"] == 0:
        ann.run("order", links["raiders"], "end")


def test_the_first_report_has_the_briefing_and_an_example_that_is_accepted(ann, links):
    text = ann.run("report", links["raiders"]).stdout
    assert "Hold the middle of the mill, alone, at dawn." in " ".join(text.split())
    example = text.split("What you may order\n")[1].splitlines()[1]
    ann.run("order", links["raiders"], example)


def test_a_report_begins_where_the_seats_last_turn_ended(ann, links):
    begin(ann, links)
    ann.run("order", links["raiders"], "say Before", "end")
    ann.run("order", links["picket"], "say Après <b>", "team Secret", "end")
    text = ann.run("report", links["raiders"]).stdout
    assert text.startswith("The Old Mill: Raiders, turn 2 of 12\n")
    assert "Après <b>" in text
    assert "Before" not in text and "Secret" not in text and "Briefing" not in text
    assert ann.run("report", links["raiders"]).stdout == text


def test_json_is_the_view_with_its_offers_and_the_updates_up_to_it(ann, links):
    begin(ann, links)
    report = ann.json("report", links["raiders"])
    assert report["view"] == ann.json("view", links["raiders"])
    assert report["view"]["offers"]
    assert report["updates"][-1]["sequence"] == report["view"]["sequence"]


def test_every_shipped_scenario_is_drawn_for_every_seat(ann, server):
    for scenario in ann.json("scenarios", "--host", server.host_link)["scenarios"]:
        for link in ann.json("new", scenario["name"], "--host", server.host_link, "--umpire")["links"].values():
            assert ann.run("report", link, "--map", "map.svg").stdout.startswith(scenario["title"])
            assert ElementTree.parse(ann.home / "map.svg").getroot().tag == "{http://www.w3.org/2000/svg}svg"


def test_a_png_is_the_same_from_one_run_to_the_next_and_differs_between_seats(ann, links):
    for seat, name in ("picket", "one.png"), ("picket", "TWO.PNG"), ("raiders", "other.png"):
        ann.run("report", links[seat], "--map", name)
    png = (ann.home / "one.png").read_bytes()
    assert struct.unpack(">8s4x4sI", png[:20]) == (b"\x89PNG\r\n\x1a\n", b"IHDR", 1400)
    assert png == (ann.home / "TWO.PNG").read_bytes() != (ann.home / "other.png").read_bytes()


def test_a_map_that_cannot_be_written_is_refused_with_the_reason(ann, links):
    assert ".png or .svg" in ann.run("report", links["raiders"], "--map", "map.jpg", status=2).stderr
    assert ann.json("games")["games"] == []
    assert "No such file" in ann.run("report", links["raiders"], "--map", "nowhere/map.png", status=1).stderr
