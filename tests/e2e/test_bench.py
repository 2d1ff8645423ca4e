"""The benchmark still runs, and its sums are right. Speed is not judged here."""
import json
import os
import subprocess

import pytest

from programs import BIN, PATIENCE, ROOT


def bench(folder, *flags):
    return subprocess.run([ROOT / "scripts" / "bench", "--tiny", "--json", "--dir", folder, *flags], text=True,
                          capture_output=True, timeout=5 * PATIENCE, env={**os.environ, "STARSHELL_BIN": str(BIN)})


def last_line(done):
    return json.loads(done.stdout.splitlines()[-1])


def peers_that(tmp_path, script):
    folder = tmp_path / "peers"
    (folder / "node_modules").mkdir(parents=True)
    (folder / "package.json").write_text("{}")
    (folder / "run.js").write_text(script)
    return folder


def test_every_part_runs_and_leaves_nothing_behind(tmp_path):
    done = bench(tmp_path)
    assert done.returncode == 0, done.stderr
    figures = last_line(done)
    assert figures["ratio_colyseus"] is None and figures["ratio_boardgameio"] is None
    for key in ["ratio_limit", "one_game_p50_ms", "idle_mib", "start_ms", "live_p99_ms", "big_move_ms", "view_ms",
                "disturbed_p99_ms"]:
        assert figures[key] > 0
    # Each player is at least told in words who moved and where to.
    assert figures["bytes_per_order"] > 2 * len("Marker 1 moves to 1,1.")
    assert not list(tmp_path.iterdir())


def test_the_ratios_are_ours_over_each_peers(tmp_path):
    peers = peers_that(tmp_path, 'console.log(JSON.stringify({moves_per_cpu_second: '
                                 'process.argv.includes("colyseus") ? 4 : 2}))')
    figures = last_line(bench(tmp_path, "--only", "rate", "--peers", peers))
    assert figures["ratio_colyseus"] == pytest.approx(figures["orders_per_cpu_second"] / 4, abs=0.01)
    assert figures["ratio_boardgameio"] == pytest.approx(figures["orders_per_cpu_second"] / 2, abs=0.01)


def test_a_peer_that_fails_fails_the_run(tmp_path):
    done = bench(tmp_path, "--only", "rate", "--peers", peers_that(tmp_path, 'throw new Error("a wrong view")'))
    assert done.returncode == 1 and "a wrong view" in done.stderr
    assert last_line(done)["failed"] == ["rate"]


def test_a_folder_without_the_peers_is_refused_at_once(tmp_path):
    done = bench(tmp_path, "--peers", tmp_path)
    assert done.returncode == 2 and "run.js" in done.stderr


def test_a_game_that_ends_is_replaced(tmp_path):
    def games_finished(seconds):
        command = [BIN / "starshell-load", "play", "--games", "1", "--turns", "1", "--warmup", "0", "--seconds",
                   str(seconds), "--dir", tmp_path, "--json"]
        return json.loads(subprocess.check_output(command, timeout=PATIENCE))["games_finished"]

    assert any(games_finished(seconds) > 0 for seconds in (0.5, 4, 30))
