"""Completions for bash, zsh and fish.

Each is a table of the program's commands and one function that reads it. The function walks the words typed so far to
find the command, and then whether the cursor is at an option's value or at the nth positional argument. That "slot"
is looked up in the table.
"""
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from commands import Argument, Command

HERE = Path(__file__).parent

# The templates turn these into file names, folders, and the handles of the user's seats.
FILES, FOLDERS, SEATS = "@files", "@folders", "@seats"


def choices_for(argument: Argument, scenarios: list[str]) -> list[str]:
    if argument.value == "SCENARIO":
        return [FILES, *scenarios]
    if argument.value == "LINK-or-RECORD":
        return [FILES, SEATS]
    if argument.value == "LINK" or (argument.value == "GAME" and "handle" in argument.help):
        return [SEATS]
    if argument.value in ("DIR", "FOLDER"):
        return [FOLDERS]
    if re.search("FILE|CONFIG|RECORD|REPORT|SHEET|HOSTLINK|PROGRAM|BACKUP|COPY|OUT", argument.value):
        return [FILES]
    if argument.value.endswith(("LEVEL", "FORMAT")):
        listed = re.search(r"(?:\w+, )*\w+ or \w+", argument.help.replace(" (the default)", ""))
        return re.split(", | or ", listed[0]) if listed else []
    return argument.value.split("|") if "|" in argument.value else []


def slots(program: Command, scenarios: list[str]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each slot's name, with the words that may go there and what they mean.

    "COMMAND:-" is its options, "COMMAND:--flag" that flag's value, "COMMAND:0" its first positional argument, and
    "COMMAND:commands" its subcommands.
    """
    everywhere = [option for option in program.options if option.value]
    for command in program.with_descendants():
        options = command.options + [option for option in everywhere if option not in command.options]
        yield f"{command.name}:-", [(name, option.help) for option in options for name in option.names]
        if command.subcommands:
            yield f"{command.name}:commands", [(sub.words[-1], sub.purpose) for sub in command.subcommands]
        places = [(str(number), argument) for number, argument in enumerate(command.positionals)]
        places += [(name, option) for option in options if option.value for name in option.names]
        for place, argument in places:
            yield f"{command.name}:{place}", [(choice, "") for choice in choices_for(argument, scenarios)]


def fish_quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def table_row(shell: str, slot: str, words: list[tuple[str, str]]) -> str:
    if shell == "fish":
        pairs = " ".join(fish_quoted(text) for pair in words for text in pair)
        return f"        case {fish_quoted(slot)}\n" + (rf"            printf '%s\t%s\n' {pairs}" if pairs else
                                                        "            true")
    if shell == "zsh":
        listed = [f"{word}:{meaning}" if meaning else word for word, meaning in words]
    else:
        listed = [word for word, _ in words]
    return f"    {shlex.quote(slot)}) offered=({shlex.join(listed)}) ;;"


def completion(shell: str, program: Command, scenarios: list[str]) -> str:
    table = "\n".join(table_row(shell, slot, words) for slot, words in slots(program, scenarios))
    template = (HERE / f"completion.{shell}.in").read_text()
    named = template.replace("@PROGRAM@", program.name).replace("@NAME@", program.name.replace("-", "_"))
    return named.replace("@TABLE@", table)
