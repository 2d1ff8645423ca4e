"""Input past each reader's limit is refused by the real programs, naming the limit, in little memory and time."""
import os
import resource
import subprocess

import pytest

from programs import BIN, PATIENCE

MIB = 2**20
# Processor time, which a busy machine does not lengthen. The slowest of these takes a fraction of it.
SECONDS = 10


def refusal(folder, program, *arguments, megabytes=64):
    def cap():
        # A sanitizer's own tables count as data.
        if not os.environ.get("STARSHELL_SANITIZED"):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MIB, megabytes * MIB))
            resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    done = subprocess.run([BIN / program, *arguments], cwd=folder, capture_output=True, text=True, preexec_fn=cap,
                          timeout=PATIENCE, env={"XDG_STATE_HOME": str(folder / "state")})
    assert done.returncode in (1, 2), done
    return done.stderr


SCENARIO = ("starshell-server", "check", "input")
HOUSE_RULES = ("starshell-server", "check", "old-mill", "--house-rules", "input")
MAP = ("starshell-server", "import-map", "input", "-o", "out.toml")
RECORD = ("starshell-server", "verify", "input")
MAIL = ("starshell", "mail", "open", "input")


@pytest.mark.parametrize("command, limit", [
    (SCENARIO, "2 MiB"), (HOUSE_RULES, "128 KiB"), (MAP, "256 MiB"), (RECORD, "256 MiB"), (MAIL, "10 MiB")])
def test_a_file_far_too_large_is_not_read_into_memory(tmp_path, command, limit):
    with open(tmp_path / "input", "wb") as sparse:
        sparse.truncate(4096 * MIB)
    assert f"over the limit of {limit}" in refusal(tmp_path, *command)


@pytest.mark.parametrize("command, limit", [(SCENARIO, "2 MiB"), (HOUSE_RULES, "128 KiB"), (MAIL, "10 MiB")])
def test_nor_is_one_that_never_ends(tmp_path, command, limit):
    (tmp_path / "input").symlink_to("/dev/zero")
    assert f"over the limit of {limit}" in refusal(tmp_path, *command)


def night(keys):
    return f"title = 'T'\nrules = 'night-skirmish'\ntable = {{ width = 100, height = 100 }}\n{keys}\n"


def mail(kind, body):
    return f"From: ann@example.net\nContent-Type: {kind}\n\n{body}"


def nested_mail(depth):
    return "From: ann@example.net\n" + "".join(
        f"Content-Type: multipart/mixed; boundary=b{level}x\n\n--b{level}x\n" for level in range(depth))


PAST_A_LIMIT = {
    "scenario brackets": (SCENARIO, lambda: "a = " + "[" * 400_000, "16 deep"),
    "scenario dots": (SCENARIO, lambda: "a" + ".a" * 500_000 + " = 1", "16 deep"),
    "scenario terrain": (SCENARIO, lambda: night("terrain = [" + "{}," * 10_001 + "]"), "10000 at most"),
    "scenario title": (SCENARIO, lambda: night("").replace("'T'", repr("T" * MIB)), "120 characters"),
    "scenario mistakes": (SCENARIO, lambda: night("".join(f"k{n} = 1\n" for n in range(20_000))), "the first 50"),
    "scenario values": (SCENARIO, lambda: "a = [" + "1," * 1_000_000 + "]", "500000 values"),
    "scenario headings": (SCENARIO, lambda: "".join(f"[[k{n}]]\n" * 2 for n in range(80_000)), "40000 headings"),
    "scenario dotted keys": (SCENARIO, lambda: "".join(f"k{n}.a=1\n" for n in range(150_000)), "40000 headings"),
    "map values": (MAP, lambda: '{"a":[' + "1," * 3_000_000 + "1]}", "500000 values"),
    "map nesting": (MAP, lambda: '{"a":' + "[" * 400_000, "16 deep"),
    "record objects": (RECORD, lambda: '{"entries":[' + "{" * 8_000_000, "8000000 objects"),
    "record nesting": (RECORD, lambda: '{"entries":' + "[" * 8_000_000, "32 deep"),
    "mail headers": (MAIL, lambda: "From: ann@example.net\n" + "X: a\n" * 1_000_000, "20000 headers"),
    "mail header bytes": (MAIL, lambda: "From: ann@example.net\nSubject: " + "a" * (5 * MIB) + "\n\n", "128 KiB"),
    "mail addresses": (MAIL, lambda: "From: ann@example.net\nTo: " + "a:" * 50_000 + "\n\n", "8000 bytes"),
    "mail parts": (MAIL, lambda: mail("multipart/mixed; boundary=b", "--b\n\n" * 1_000_000), "100 parts"),
    "mail nesting": (MAIL, lambda: nested_mail(1500), "10 deep"),
    "mail text": (MAIL, lambda: mail("text/plain", "a" * (5 * MIB)), "1 MiB"),
    "mail lines": (MAIL, lambda: mail("text/plain", "a\n" * 400_000), "20000 lines"),
    "mail html nesting": (MAIL, lambda: mail("text/html", "<div>" * 200_000), "200 deep"),
    "mail html attributes": (MAIL, lambda: mail("text/html", "<p" + " a" * 400_000 + ">"), "500 attributes"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_of_an_awkward_shape_is_told_its_limit(tmp_path, name):
    command, text, limit = PAST_A_LIMIT[name]
    (tmp_path / "input").write_text(text())
    assert limit in refusal(tmp_path, *command)


@pytest.mark.parametrize("text, limit", [
    ("end\n" * 1_000_000, "128 KiB"), ("\n" * 100_000 + "end\n", "2000 lines"), ("end\n" * 201, "200 orders"),
    (("say " + "a" * 1000 + "\n") * 100, "12000 bytes")], ids=["bytes", "lines", "orders", "order bytes"])
def test_a_sheet_is_told_its_limit(alone, text, limit):
    home = alone.red.user.home
    (home / "input").write_text(text)
    assert limit in refusal(home, "starshell", "order", alone.red.link, "--sheet", "input")
