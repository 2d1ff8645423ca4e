"""Balance reports."""
import json
import math
import subprocess

import pytest
from PIL import Image, ImageChops

from programs import BIN

# Whoever is hit first by the other's musket, at 10 cm in a campfire's light, soon falls. Nobody else is near.
DUEL = """
title = "Duel"
rules = "night-skirmish"
turns = 40
conditions = { night = "full-moon", light_wound = 0, heavy_wound = 0 }
table = { width = 100, height = 100 }
terrain = [{ kind = "water", points = [[19, 0], [21, 0], [21, 100], [19, 100]] }]
lights = [{ at = [20, 20], radius = 10 }]
sides = [{ id = "west", sections = [{ figures = [{ name = "Ash", at = [15, 20] }] }] },
         { id = "east", sections = [{ figures = [{ name = "Birch", at = [25, 20] }] }] }]
"""


@pytest.fixture
def simulate(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)

    def run(*flags, status=0):
        done = subprocess.run([BIN / "starshell-server", "simulate", "duel.toml", *flags], capture_output=True,
                              text=True, timeout=120, cwd=tmp_path)
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 else done.stderr

    return run


def test_the_figures_are_those_of_a_duel_worked_out_by_hand(simulate):
    report = json.loads(simulate("--games", "600", "--json"))
    west, east = report["sides"]["west"], report["sides"]["east"]
    # Each hits, and so kills, 6 times in 10, and West is first: he wins 0.6 / (1 - 0.4 * 0.4) of duels.
    assert west["low"] < 100 * 0.6 / 0.84 < west["high"]
    assert west["wins"] + east["wins"] + report["draws"] == 600
    assert west["strength"] == 1 and west["losses"] == pytest.approx(east["wins"] / 600, abs=0.001)
    assert report["turns"]["least"] == 1 < report["turns"]["mean"] < report["turns"]["most"]
    # The ends of Wilson's interval are the chances from which the count lies 1.96 standard deviations away.
    for end in west["low"] / 100, west["high"] / 100:
        assert abs(west["wins"] - 600 * end) / math.sqrt(600 * end * (1 - end)) == pytest.approx(1.96, abs=0.01)


def test_neither_the_number_of_threads_nor_a_heat_map_changes_the_result(simulate):
    assert simulate("--jobs", "1") == simulate("--jobs", "5") == simulate("--heat-map", "fell.svg")
    assert simulate("--seed", "2") != simulate()


def test_the_heat_is_where_they_fell(simulate, tmp_path):
    simulate("--heat-map", "fell.png", "--spotted-map", "none.png")  # both men are in the open from the start
    fell, none = (Image.open(tmp_path / name).convert("RGB") for name in ("fell.png", "none.png"))
    table = (0, fell.height // 10, fell.width, fell.height * 8 // 10)
    left, _, right, bottom = ImageChops.difference(fell.crop(table), none.crop(table)).getbbox()
    assert 0 < left < right < fell.width * 0.45 and bottom < fell.width * 0.4


@pytest.mark.parametrize("flags, words", [
    (["--level", "harder"], "easy or hard"),
    (["--level", "north=hard"], "no such side"),
    (["--without", "west=spott"], 'Did you mean "spot"'),
    (["--heat-map", "fell.gif"], ".png or .svg"),
])
def test_a_mistake_is_named_before_any_game_is_played(simulate, flags, words):
    assert words in simulate("--games", "10000000", *flags, status=1)


def test_the_shipped_scenarios_are_described_with_no_server_running():
    listed = subprocess.run([BIN / "starshell-server", "scenarios"], capture_output=True, text=True, check=True).stdout
    assert 'old-mill: "The Old Mill", for raiders and picket\n      Raiders creep up on a picket' in listed
    assert listed.index("night-skirmish\n") < listed.index("tutorial:")
