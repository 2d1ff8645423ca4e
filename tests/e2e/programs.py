"""Running the real server as a child process."""
import os
import select
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("STARSHELL_BIN") or ROOT / "build" / "bin").resolve()

# Seconds. It only keeps a broken test from hanging, so it is long enough for the busiest machine.
PATIENCE = 120


class Server:
    """`starshell-server serve`. It picks a port at its first start and keeps it over restarts."""

    def __init__(self, db, *flags, host="127.0.0.1", log_level="debug"):
        self.db = Path(db)
        self.host_file = Path(f"{db}.host")
        self.log_file = Path(f"{db}.log")
        self.flags = ["--log-level", log_level, *map(str, flags)]
        # Whether a test met one of these would depend on the machine's speed, so it gets only those that it asks for.
        for rate in "--max-orders-per-second", "--max-odds-per-second", "--max-wrong-keys-per-second":
            if rate not in self.flags:
                self.flags += [rate, "0"]
        self.host = host
        self.port = 0
        self.url = None
        self.process = None

    def start(self):
        command = [BIN / "starshell-server", "serve", "--db", self.db, "--listen", f"{self.host}:{self.port}"]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(command + self.flags, stdout=subprocess.PIPE, stderr=log, text=True)
        ready, _, _ = select.select([self.process.stdout], [], [], PATIENCE)
        line = self.process.stdout.readline() if ready else ""
        assert line.startswith("listening on "), f"the server did not start:\n{self.log()}"
        self.url = line.split()[-1]
        self.port = int(self.url.rsplit(":", 1)[1])

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.process:
            self.stop(signal.SIGKILL)

    def restart(self):
        """SIGKILL, then a new process on the same database and port."""
        self.kill()
        self.start()

    @property
    def host_link(self):
        return self.host_file.read_text().strip()

    @property
    def host_key(self):
        return self.host_link.split("#")[1]

    def log(self):
        """All that it has written to standard error, over every start."""
        return self.log_file.read_text()
