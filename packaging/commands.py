"""What a program accepts, read from its own --help, as CLI11 lays that out."""
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

HELP_COLUMN = 30
OPTION = re.compile(r"(?P<names>-\S+)(?: (?!\(Env:|Needs:|Excludes:)(?P<value>(?:\[[^]]*\]|[^\s=])+))?"
                    r"(?:=(?P<default>.+?))?(?P<remarks>(?: (?:\.\.\.|REQUIRED|\(Env:|Needs:|Excludes:).*)?)")


@dataclass
class Argument:
    names: list[str]  # none for a positional one
    value: str  # FILE, LINK and so on; empty for a switch
    help: str
    default: str = ""
    required: bool = False
    repeats: bool = False


@dataclass
class Command:
    words: list[str]  # the program's name, then any subcommands
    purpose: str
    positionals: list[Argument] = field(default_factory=list)
    options: list[Argument] = field(default_factory=list)
    subcommands: list["Command"] = field(default_factory=list)
    footer: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return " ".join(self.words)

    def with_descendants(self) -> Iterator["Command"]:
        yield self
        for subcommand in self.subcommands:
            yield from subcommand.with_descendants()


def rows_of(lines: list[str]) -> list[tuple[str, str]]:
    """A section's two columns. A long left one pushes its help on to the next line."""
    rows = []
    for row in re.split(r"\n(?=  \S)", "\n".join(lines)):
        left, _, right = row.partition("\n")
        if not right:
            left, right = left[:HELP_COLUMN], left[HELP_COLUMN:]
        rows.append((left.strip(), " ".join(right.split())))
    return rows


def option_from(left: str, text: str) -> Argument:
    parts = OPTION.fullmatch(left)
    if not parts or not text:
        raise ValueError(f"Cannot read this option in --help: {left}")
    names = [re.sub(r"\{.*", "", name) for name in parts["names"].split(",")]
    return Argument(names, parts["value"] or "", text, parts["default"] or "", "REQUIRED" in parts["remarks"])


def read_command(program: Path, path: tuple[str, ...] = ()) -> Command:
    text = subprocess.run([program, *path, "--help"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    purpose, _, rest = text.partition("\nUsage: ")
    command = Command([program.name, *path], " ".join(purpose.split()))
    for section in rest.split("\n\n")[1:]:
        lines = section.strip("\n").splitlines()
        if len(lines) < 2 or not lines[0].endswith(":") or not lines[1].startswith("  "):
            command.footer += lines
            continue
        for left, right in rows_of(lines[1:]):
            first, *remarks = left.split()
            if first.startswith("-"):
                command.options.append(option_from(left, right))
            elif lines[0] == "Positionals:":
                command.positionals.append(Argument([], first, right, "", "REQUIRED" in remarks, "..." in remarks))
            else:
                command.subcommands.append(read_command(program, (*path, first)))
    if not command.options:
        raise ValueError(f'Cannot read the output of "{command.name} --help".')
    return command
