"""What the tests of installing and deploying share."""
import functools
import os
import re
import subprocess

import pytest

from cli import User
from programs import BIN, PATIENCE, ROOT

BUILD = BIN.parent
DEPLOY = ROOT / "deploy"

as_shipped = pytest.mark.skipif(bool(os.environ.get("STARSHELL_SANITIZED")),
                                reason="a sanitizer adds libraries and system calls of its own")


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=5 * PATIENCE, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@functools.cache
def helps(program, *words):
    """Each command's --help, by its words."""
    text = output_of(BIN / program, *words, "--help")
    found = {words: text}
    for name in re.findall(r"^  ([a-z][a-z-]*)", text.partition("\nSubcommands:")[2], re.M):
        found |= helps(program, *words, name)
    return found


def own_flags(help_text):
    """Those that it lists, and not those that it merely mentions."""
    return flags_in(" ".join(re.findall(r"^  (-\S+)", help_text, re.M)))


def play_to_the_end(folder, host_link, **env):
    """A new user plays the tutorial against the server's computer. Returns that user and the seat's link."""
    user = User(folder / "player")
    user.env.update(env)
    link = user.json("new", "tutorial", "--host", host_link, "--computer", "sentries")["links"]["patrol"]
    user.run("bot", link, "--quiet")
    assert user.json("view", link)["status"]["phase"] == "over"
    return user, link


def self_signed(folder):
    """A certificate for localhost and its key, under the names that certbot gives them."""
    chain, key = folder / "fullchain.pem", folder / "privkey.pem"
    output_of("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2",
              "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", chain)
    return chain, key
