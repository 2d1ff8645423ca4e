"""Each part of the benchmark's table: what is run for it, and its targets."""
import operator
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import instruments
from instruments import Figures

PEERS = {"colyseus": ("Colyseus", 2), "boardgameio": ("boardgame.io", 8)}
COMPARISONS = {"under": operator.lt, "at most": operator.le, "at least": operator.ge}


@dataclass
class Row:
    key: str  # in the JSON
    words: str
    value: float | None  # None if it was not measured
    unit: str = ""
    target: tuple[str, float] | None = None

    def met(self) -> bool | None:
        if self.value is None or self.target is None:
            return None
        return COMPARISONS[self.target[0]](self.value, self.target[1])


@dataclass
class Run:
    folder: Path
    peers: Path | None
    quick: bool
    tiny: bool

    def size(self, full: int, tiny: int) -> int:
        return tiny if self.tiny else full

    def time(self, seconds: float) -> float:
        """`seconds` in a quick run."""
        return seconds / 10 if self.tiny else seconds if self.quick else 2 * seconds

    def load(self, trial: str, warmup: float, seconds: float, **flags: float) -> Figures:
        return instruments.load(trial, self.folder, warmup=self.time(warmup), seconds=self.time(seconds), **flags)


def median_of(runs: list[Figures], key: str) -> float | None:
    return statistics.median(figures[key] for figures in runs) if runs else None


def rate(run: Run) -> Iterator[Row]:
    """A machine's speed drifts, so the server is measured before and after each round of the others."""
    games = run.size(50, 2)
    ours = [run.load("play", 2, 6, games=games)]
    relay = []
    peers: dict[str, list[Figures]] = {name: [] for name in PEERS}
    for _ in range(1 if run.quick else 3):
        for name in PEERS if run.peers else []:
            # Their own defaults give Node.js the warm-up that it needs.
            short = ["--warmup", run.time(2), "--seconds", run.time(6)] if run.tiny else []
            peers[name].append(instruments.peer(name, run.peers, "--games", games, *short))
        relay.append(run.load("relay", 1, 3, games=games))
        ours.append(run.load("play", 2, 6, games=games))

    orders = median_of(ours, "orders_per_cpu_second")
    yield Row("orders_per_cpu_second", f"{games} games: durable orders per server CPU-second", orders)
    for name, (title, times) in PEERS.items():
        theirs = median_of(peers[name], "moves_per_cpu_second")
        yield Row(f"{name}_per_cpu_second", f"  {title}, saving nothing", theirs)
        yield Row(f"ratio_{name}", f"  ours over {title}'s", theirs and orders / theirs, "x", ("at least", times))
    limit = median_of(relay, "orders_per_cpu_second")
    yield Row("limit_per_cpu_second", "  a bare Beast relay, one message in and two out", limit)
    yield Row("ratio_limit", "  ours over the relay's", orders / limit, "x")
    for key, words, unit, target in [
            ("orders_per_second", "  orders a second, by the clock", "", None),
            ("markers_on_table", "  markers on the table, of 60", "", None),
            ("spotted_per_100_orders", "  markers spotted in 100 orders", "", None),
            ("bytes_per_order", "sent for an order, to both players", "bytes", ("under", 200)),
            ("stored_bytes_per_order", "stored for an order", "bytes", None)]:
        yield Row(key, words, median_of(ours, key), unit, target)


def latency(run: Run) -> Iterator[Row]:
    times = run.size(500, 5)
    before = instruments.disk_sync_ms(run.folder, times)
    wait = run.load("play", 1, 3, games=1)["p50_ms"]
    sync = (before + instruments.disk_sync_ms(run.folder, times)) / 2
    yield Row("one_game_p50_ms", "one game: order to opponent's update, median", wait, "ms")
    yield Row("disk_sync_ms", "  one disk sync, median", sync, "ms")
    yield Row("one_game_over_sync_ms", "  the difference", wait - sync, "ms", ("at most", 0.5))


def idle(run: Run) -> Iterator[Row]:
    games = run.size(1000, 3)
    figures = run.load("idle", 0, 2, games=games)
    yield Row("idle_mib", f"{games:,} idle games, both players connected", figures["rss_mib"], "MiB", ("under", 60))
    yield Row("idle_kib_per_game", "  of which for each game", figures["rss_kib_per_game"], "KiB")
    for name, (title, _) in PEERS.items() if run.peers and not run.quick else []:
        theirs = instruments.peer(name, run.peers, "--idle", "--games", games)
        yield Row(f"{name}_idle_mib", f"  {title}", theirs["rss_mib"], "MiB")


def stored(run: Run) -> Iterator[Row]:
    games = run.size(100_000, 30)
    figures = instruments.load("stored", run.folder, games=games)
    yield Row("start_ms", f"{games:,} stored games: cold start to a first view", figures["first_view_ms"], "ms",
              ("under", 1000))
    yield Row("stored_bytes_per_game", "  stored for a new game", figures["stored_bytes_per_game"], "bytes")


def live(run: Run) -> Iterator[Row]:
    games, pause = run.size(5000, 5), 0.1 if run.tiny else 5
    figures = run.load("play", 0, 10, games=games, pause=pause)
    yield Row("live_p99_ms", f"{games:,} games, an order each {pause} s: p99", figures["p99_ms"], "ms", ("under", 50))
    yield Row("live_p50_ms", "  median", figures["p50_ms"], "ms")
    yield Row("live_cpu_percent", "  the server's use of one core", figures["server_cpu_percent"], "%")
    yield Row("live_mib", "  its memory", figures["rss_mib"], "MiB")


def move(run: Run) -> Iterator[Row]:
    times = instruments.cases("move_in_town/markers/walls:5000?$", run.folder, run.time(1))
    few, many = (times[f"move_in_town/markers/walls:{walls}"] for walls in (500, 5000))
    yield Row("big_move_ms", "a move among 600 markers, 5,000 walls, 100 lights", many / 1000, "ms", ("under", 1))
    yield Row("big_move_walls_ratio", "  over the same with 500 walls", many / few, "x", ("at most", 2))


def view(run: Run) -> Iterator[Row]:
    figures = instruments.view_ms(run.folder, run.size(30, 1))
    yield Row("view_ms", "starshell view, start to exit, median", figures["median_ms"], "ms", ("under", 50))
    yield Row("first_view_ms", "  the first time, which claims the seat", figures["first_ms"], "ms")


def neighbours(run: Run) -> Iterator[Row]:
    games = run.size(250, 3)
    alone, beside = (run.load("play", 1, 4, games=games, pause=0.25, usual_rates=True, nuisances=nuisances)
                     for nuisances in (False, True))
    yield Row("undisturbed_p99_ms", f"{games} games, an order each 0.25 s: p99", alone["p99_ms"], "ms")
    yield Row("disturbed_p99_ms", "  beside a stalled client and a flooding one", beside["p99_ms"], "ms")
    yield Row("undisturbed_p50_ms", "  median", alone["p50_ms"], "ms")
    yield Row("disturbed_p50_ms", "  median beside them", beside["p50_ms"], "ms")


def cases(run: Run) -> Iterator[Row]:
    for name, microseconds in instruments.cases(".", run.folder, run.time(0.25)).items():
        yield Row(name, name, microseconds, "µs")


PARTS: dict[str, Callable[[Run], Iterator[Row]]] = {
    part.__name__: part for part in (rate, latency, idle, stored, live, move, view, neighbours, cases)}
