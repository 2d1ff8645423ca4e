"""Running the real `starshell` as one user: as a command, or on a terminal in tmux."""
import json
import os
import shlex
import subprocess
import time

from programs import BIN, PATIENCE


def eventually(look, holds):
    """Looks until what it sees holds, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not holds(seen := look()):
        assert time.monotonic() < deadline, f"still:\n{seen}"
        time.sleep(0.05)
    return seen


class User:
    """Someone with a home folder of their own."""

    def __init__(self, home):
        self.home = home
        home.mkdir()
        self.state = home / "state" / "starshell"
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "XDG_STATE_HOME": str(home / "state"),
                    "LANG": "C.UTF-8"}
        self.started = []

    def run(self, *words, status=0, stdin=b""):
        done = subprocess.run([BIN / "starshell", *words], input=stdin, env=self.env, cwd=self.home,
                              capture_output=True, timeout=PATIENCE)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, done
        return done

    def start(self, *words):
        self.started.append(subprocess.Popen([BIN / "starshell", *words], env=self.env, text=True,
                                             stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        return self.started[-1]

    def json(self, *words):
        return json.loads(self.run(*words, "--json").stdout)

    def new_game(self, server, scenario="old-mill"):
        """The links, by seat."""
        return self.json("new", scenario, "--host", server.host_link)["links"]

    def times_heard(self, link, words):
        return sum(words in report["text"] for report in self.json("log", link)["reports"])

    def saved_orders(self):
        return list(self.state.glob("seats/*/order-*"))

    def leave(self):
        for process in self.started:
            process.kill()
            process.wait()


class Terminal:
    """`starshell play` in a tmux of its own. When it ends, the pane shows its exit status and the terminal's modes."""

    def __init__(self, user, link, columns=80, rows=24, command="play", **env):
        self.command = ["tmux", "-u", "-f", os.devnull, "-L", f"starshell-{os.urandom(6).hex()}"]
        self.env = {**user.env, **env, "SHELL": "/bin/sh"}
        play = shlex.join([str(BIN / "starshell"), command, link])
        self.tmux("new-session", "-d", "-x", str(columns), "-y", str(rows),
                  f"trap : INT; {play}; echo \"exit $? $(stty -a | grep -ow -e '-\\?echo')\"; cat")

    def tmux(self, *words):
        return subprocess.run(self.command + list(words), env=self.env, check=True, capture_output=True,
                              text=True).stdout

    def type(self, text):
        self.tmux("send-keys", "-l", text)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def enter(self, line):
        self.type(line + "\r")

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def shows(self, text):
        return eventually(self.screen, lambda screen: text in screen)

    def last_line_is(self, text):
        return eventually(self.screen, lambda screen: screen.rstrip().split("\n")[-1] == text)

    def close(self):
        self.tmux("kill-server")
