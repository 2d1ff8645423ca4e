"""Measures the `hard` computer player in the two-sided night scenarios: python3 bench/opponent.py

It prints the figures of docs/computer.md and of docs/night-skirmish.md's "Balance". Run scripts/build first.
"""
import argparse
import json
import os
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SERVER = Path(os.environ.get("STARSHELL_BIN", ROOT / "build" / "bin")) / "starshell-server"
NAMES = ["old-mill", "sentry-go", "lit-windows", "sortie", "fog-at-the-crossroads"]

# From a scenario and one of its sides, to the scenario that is played and the flags of `simulate`.
Handicap = Callable[[str, str], tuple[str, list[str]]]


def wins(scenario: str, games: int, seed: int, flags: list[str]) -> dict[str, int]:
    with tempfile.NamedTemporaryFile("w", suffix=".toml", encoding="utf-8") as file:
        file.write(scenario)
        file.flush()
        report = subprocess.run([SERVER, "simulate", file.name, f"--games={games}", f"--seed={seed}", "--json", *flags],
                                stdout=subprocess.PIPE, check=True)
    return {side: figures["wins"] for side, figures in json.loads(report.stdout)["sides"].items()}


def as_each_side(scenario: str, games: int, seed: int, handicap: Handicap) -> tuple[int, int]:
    """Games won and lost by the player who is singled out, over half of them as each side."""
    won = lost = 0
    for i, side in enumerate(tomllib.loads(scenario)["sides"]):
        played, flags = handicap(scenario, side["id"])
        result = wins(played, games // 2, seed + i, flags)
        won += result.pop(side["id"])
        lost += sum(result.values())
    return won, lost


def without_orders(verbs: str) -> Handicap:
    return lambda scenario, side: (scenario, ["--level=hard", f"--without={side}={verbs}"])


def without_false_markers(scenario: str, side: str) -> tuple[str, list[str]]:
    before, line, after = scenario.partition(f'\nid = "{side}"\n')
    own, heading, rest = after.partition("\n[[")
    own = re.sub(r"^false_markers = \[.*?\]$", "", own, flags=re.MULTILINE | re.DOTALL)
    return f"{before}{line}false_markers = []\n{own}{heading}{rest}", ["--level=hard"]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def share(won: int, lost: int) -> str:
    return f"{100 * won / max(won + lost, 1):.1f} %"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--seed", type=int, default=901)
    options = parser.parse_args()
    games, seed = options.games, options.seed
    scenarios = {name: (ROOT / "scenarios" / f"{name}.toml").read_text(encoding="utf-8") for name in NAMES}

    print(f"Hard against easy, in {games} games\n")
    row("scenario", "won", "lost")
    for name, scenario in scenarios.items():
        row(f"`{name}`", *as_each_side(scenario, games, seed, lambda same, side: (same, [f"--level={side}=hard"])))

    print(f"\nHard against hard, in {games} games\n")
    row("scenario", "wins", "draws")
    for name, scenario in scenarios.items():
        result = wins(scenario, games, seed, ["--level=hard"])
        row(f"`{name}`", ", ".join(f"{side} {won}" for side, won in result.items()), games - sum(result.values()))

    print(f"\nShare of the decided games that go to the player who does without, in {games} games\n")
    row("scenario", "false markers", "the Spot action", "evasion")
    handicaps = [without_false_markers, without_orders("spot"), without_orders("hide,sneak")]
    results = []
    for name, scenario in scenarios.items():
        results.append([as_each_side(scenario, games, seed, handicap) for handicap in handicaps])
        row(f"`{name}`", *(share(*result) for result in results[-1]))
    row("all five", *(share(*map(sum, zip(*column))) for column in zip(*results)))


if __name__ == "__main__":
    main()
