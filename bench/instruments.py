"""The things that scripts/bench runs: our own two programs, the peers, the disk and the client."""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests" / "e2e"))
from programs import BIN, Server  # noqa: E402

Figures = dict[str, float]


class Failed(Exception):
    """A measurement could not be made, or what it checks was wrong."""


def output_of(*command: object, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, text=True)
    except OSError as error:
        raise Failed(f"Cannot run {words[0]}: {error.strerror}.") from error
    if done.returncode != 0:
        raise Failed(f"{Path(words[0]).name} ended with status {done.returncode}:\n{done.stderr.strip()}")
    return done.stdout


def load(trial: str, folder: Path, **flags: float) -> Figures:
    """One run of starshell-load. A flag that is True takes no value."""
    words = []
    for name, value in flags.items():
        if value is not False:
            words += ["--" + name.replace("_", "-")] + ([] if value is True else [str(value)])
    return json.loads(output_of(BIN / "starshell-load", trial, "--json", "--dir", folder, *words))


def cases(pattern: str, folder: Path, seconds: float) -> Figures:
    """The CPU microseconds of each Google Benchmark case that matches."""
    results = json.loads(output_of(BIN / "starshell-cases", f"--benchmark_filter={pattern}", "--benchmark_format=json",
                                   f"--benchmark_min_time={seconds}", cwd=folder))
    microseconds = {"ns": 1e-3, "us": 1, "ms": 1e3}
    return {case["name"]: case["cpu_time"] * microseconds[case["time_unit"]] for case in results["benchmarks"]}


def installed(peers: Path) -> Path:
    """The peers' folder if it has its packages, or else a copy of it that has."""
    if (peers / "node_modules").is_dir():
        return peers
    copy = ROOT / "build" / "peers"
    stamp = copy / "node_modules" / ".installed-for"
    wanted = (peers / "package.json").read_text()
    copy.mkdir(parents=True, exist_ok=True)
    for file in peers.iterdir():
        if file.is_file():
            shutil.copyfile(file, copy / file.name)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing the peers' packages in {copy}.", file=sys.stderr)
        output_of("npm", "install", "--omit=peer", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund",
                  cwd=copy)
        stamp.write_text(wanted)
    return copy


def peer(name: str, peers: Path, *flags: object) -> Figures:
    return json.loads(output_of("node", "run.js", "--peer", name, *flags, cwd=installed(peers)).splitlines()[-1])


def disk_sync_ms(folder: Path, times: int) -> float:
    """The median of the cheapest durable write there is: one page, over one that the file already has."""
    page, pages = 4096, 256
    waits = []
    with tempfile.TemporaryFile(dir=folder) as file:
        for number in range(pages):
            os.pwrite(file.fileno(), bytes(page), page * number)
        os.fsync(file.fileno())
        for number in range(times):
            data = os.urandom(page)
            start = time.perf_counter()
            os.pwrite(file.fileno(), data, page * (number % pages))
            os.fdatasync(file.fileno())
            waits.append(time.perf_counter() - start)
    return 1000 * statistics.median(waits)


def view_ms(folder: Path, times: int) -> Figures:
    """`starshell view` from start to exit, in a game of old-mill. The first time also claims the seat."""
    with tempfile.TemporaryDirectory(prefix="bench-", dir=folder) as scratch:
        server = Server(Path(scratch) / "bench.db", log_level="info")
        env = {**os.environ, "XDG_STATE_HOME": scratch}
        waits = []
        try:
            server.start()
            links = json.loads(output_of(BIN / "starshell", "new", "old-mill", "--host", server.host_link, "--json",
                                         env=env))["links"]
            output_of(BIN / "starshell", "order", links["raiders"], "deploy auto", env=env)
            for _ in range(times + 1):
                start = time.perf_counter()
                page = output_of(BIN / "starshell", "view", links["picket"], env=env)
                waits.append(1000 * (time.perf_counter() - start))
                if "Picket" not in page:
                    raise Failed(f"starshell view printed something other than the seat's view:\n{page}")
        finally:
            server.kill()
    return {"first_ms": waits[0], "median_ms": statistics.median(waits[1:])}


def machine(folder: Path) -> str:
    names = [line.split(":", 1)[1].strip() for line in Path("/proc/cpuinfo").read_text().splitlines()
             if line.startswith("model name")]
    system = output_of("findmnt", "--noheadings", "--output", "FSTYPE", "--target", folder).split()[-1]
    warning = " THAT IS NOT A DISK: choose another folder with --dir." if system in ("tmpfs", "ramfs") else ""
    return (f"{len(os.sched_getaffinity(0))} cores of {names[0] if names else os.uname().machine}, with a load of "
            f"{os.getloadavg()[0]:.1f} at the start. The database is on {system}.{warning}")
