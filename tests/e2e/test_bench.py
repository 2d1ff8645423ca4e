"""The benchmark still runs. Its speed is not judged here."""
import json
import subprocess
import sys

from programs import PATIENCE, ROOT


def test_the_benchmark_plays_every_order_of_its_script(tmp_path):
    output = subprocess.run([sys.executable, ROOT / "bench" / "orders.py", "--games", "2", "--turns", "1", "--json",
                             "--dir", tmp_path], check=True, stdout=subprocess.PIPE, timeout=PATIENCE).stdout
    assert json.loads(output)["orders"] == 2 * 2 * (30 + 1)
    assert not list(tmp_path.iterdir())
