"""The short form of kill_rounds.py."""
import pytest

from kill_rounds import Trial


def test_kills_under_load_lose_no_acknowledged_order_and_play_none_twice(tmp_path):
    trial = Trial(tmp_path, games=4, seed=1)
    trial.run(15)
    assert trial.counts["orders"] > 100


def test_the_trial_notices_a_lost_log(tmp_path):
    trial = Trial(tmp_path, games=1, seed=1)
    with pytest.raises(AssertionError, match="acknowledged order is lost|no such game"):
        trial.run(3, after_each=lambda: (tmp_path / "games.db-wal").unlink())
