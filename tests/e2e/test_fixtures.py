"""What earlier versions stored, in tests/fixtures, still opens, plays on and verifies."""
import json
import lzma
from types import SimpleNamespace

import pytest

import check_record
from cli import User
from make_fixture import FIXTURES, Party, seen_by
from records import verify
from test_serve import run

each_fixture = pytest.mark.parametrize("folder", sorted(path for path in FIXTURES.iterdir() if path.is_dir()),
                                       ids=lambda folder: folder.name)


def unpacked(folder, name, tmp_path):
    (tmp_path / name).write_bytes(lzma.decompress((folder / f"{name}.xz").read_bytes()))
    return tmp_path / name


def games_in(folder):
    games = json.loads(lzma.decompress((folder / "games.json.xz").read_bytes()))
    for game in games.values():
        game["keys"] = {seat: bytes.fromhex(key) for seat, key in game["keys"].items()}
    return {label: SimpleNamespace(**game) for label, game in games.items()}


def assert_sound(path):
    assert "The record is sound" in verify(path, 0)
    assert list(check_record.faults(json.loads(path.read_text()))) == []


@each_fixture
def test_every_stored_game_opens_as_it_was_plays_on_and_verifies(folder, start_server, tmp_path):
    server = start_server(db=unpacked(folder, "games.db", tmp_path))
    onlooker = User(tmp_path / "onlooker")
    for label, game in games_in(folder).items():
        for seat, seen in game.seen.items():
            assert seen_by(server, game, seat) == seen, (label, seat)

        party = Party(server, game)
        last = game.last_order
        again = party.clients[last["seat"]].order("say This id is spent.", id=bytes.fromhex(last["id"]))
        assert (again.accepted.after, again.accepted.sequence) == (last["after"], last["sequence"]), label
        assert not again.HasField("update")

        if label == "timed":
            assert party.views[party.sides[0]].clock.turn_seconds == 30 * 24 * 60 * 60
        if label == "umpired":
            party.order("umpire", "rewind")  # into what the earlier version stored
        if label != "finished":
            assert party.play(6) == 6, label
            party.order(party.sides[0], "resign")
        if label == "umpired":
            party.order("umpire", "finish")
        party.close()
        onlooker.run("export", f"{server.url}/g/{game.name}#{game.secrets['spectator']}", "-o", tmp_path / "game.json")
        assert_sound(tmp_path / "game.json")


@each_fixture
def test_a_saved_record_verifies_and_replays(folder, tmp_path):
    record = unpacked(folder, "record.json", tmp_path)
    assert_sound(record)
    assert "resigned" in User(tmp_path / "reader").run("replay", record).stdout


@each_fixture
def test_a_saved_scenario_loads_and_can_be_played(folder):
    for words in ["check"], ["simulate", "--games", "1"]:
        done = run(*words, folder / "scenario.toml")
        assert done.returncode == 0, done.stderr
