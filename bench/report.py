"""Measures the server and prints a table of figures and targets. docs/performance.md gives the method.

The exit status is 1 if a measurement could not be made or a view was wrong. A missed target is only marked.
"""
import argparse
import json
import sys
from pathlib import Path

import instruments
from rows import PARTS, Row, Run

HEADLINES = ["ratio_colyseus", "ratio_boardgameio", "ratio_limit", "bytes_per_order"]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False, epilog="With STARSHELL_BIN set, the programs in that folder are measured, and none built.")
    parser.add_argument("--quick", action="store_true", help="shorter runs, and no cases: under five minutes in all")
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--peers", type=Path, metavar="DIR", help="run Colyseus and boardgame.io too, from this folder")
    parser.add_argument("--only", action="append", choices=PARTS, type=str.lower, metavar="PART",
                        help=f"one of {', '.join(PARTS)}; repeat it for more")
    parser.add_argument("--dir", type=Path, help="where the database goes; it must be on a disk (build/)")
    parser.add_argument("--tiny", action="store_true", help="a few games for a moment, to see that it all runs")
    parser.add_argument("--check-flags", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peers and not all((options.peers / name).is_file() for name in ("run.js", "package.json")):
        parser.error(f"--peers needs the folder that has the peers' run.js and package.json; {options.peers} has not")
    if options.dir and not options.dir.is_dir():
        parser.error(f"--dir needs a folder, and {options.dir} is not one")
    return options


def written(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}" if abs(value) >= 10 else f"{value:.2f}"


def line_for(row: Row, judged: bool) -> str:
    figure, unit = ("-", "") if row.value is None else (written(row.value), row.unit)
    target = f"{row.target[0]} {row.target[1]:,}" if row.target else ""
    verdict = {True: "met", False: "MISSED", None: ""}[row.met() if judged else None]
    return f"{row.words:52}{figure:>10} {unit:7}{target:14}{verdict}".rstrip()


def main() -> int:
    options = read_options()
    if options.check_flags:
        return 0
    folder = (options.dir or instruments.ROOT / "build").resolve()
    folder.mkdir(exist_ok=True)
    run = Run(folder, options.peers and options.peers.resolve(), options.quick or options.tiny, options.tiny)
    machine = instruments.machine(folder)
    print(machine, f"\n\n{'measure':52}{'figure':>10} {'':7}target", flush=True)

    rows: list[Row] = []
    failed = []
    for name in options.only or [name for name in PARTS if name != "cases" or not run.quick]:
        try:
            for row in PARTS[name](run):
                rows.append(row)
                print(line_for(row, judged=not run.tiny), flush=True)
        except instruments.Failed as failure:
            failed.append(name)
            print(f"{name}: FAILED. {failure}", file=sys.stderr, flush=True)

    if options.json:
        figures = {row.key: row.value and round(row.value, 3) for row in rows}
        missed = [row.key for row in rows if row.met() is False and not run.tiny]
        print(json.dumps({**dict.fromkeys(HEADLINES), **figures, "missed": missed, "failed": failed,
                          "machine": machine}))
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
