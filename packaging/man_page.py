"""A program's man page: its commands, and then the sections that --help does not have."""
from commands import Argument, Command


def escaped(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq").replace('"', r"\(dq")
    text = "".join(c if c.isascii() else rf"\[u{ord(c):04X}]" for c in text)
    return rf"\&{text}" if text.startswith(".") else text


def sentence(text: str) -> str:
    return escaped(text.rstrip(".") + ".")


def typed(argument: Argument) -> str:
    names = ", ".join(rf"\fB{escaped(name)}\fR" for name in argument.names)
    value = rf"\fI{escaped(argument.value)}\fR" if argument.value else ""
    return f"{names} {value}".strip() + ("..." if argument.repeats else "")


def own_options(command: Command) -> list[Argument]:
    return [option for option in command.options if "--help" not in option.names or len(command.words) == 1]


def synopsis(command: Command) -> str:
    options = own_options(command)
    words = [rf"\fB{escaped(command.name)}\fR"]
    words += [typed(argument) if argument.required else f"[{typed(argument)}]" for argument in command.positionals]
    words += [typed(option).split(", ")[-1] for option in options if option.required]
    if command.subcommands:
        words.append(r"\fICOMMAND\fR")
    if not all(option.required for option in options):
        words.append(r"[\fIOPTION\fR]...")
    return " ".join(words)


def arguments(command: Command) -> list[str]:
    lines = []
    for argument in command.positionals + own_options(command):
        lines += [".TP", typed(argument), sentence(argument.help)]
        if argument.default:
            lines.append(rf"The default is \fB{escaped(argument.default)}\fR.")
    return lines


def notes(footer: list[str]) -> list[str]:
    return [line for note in footer for line in (".PP", escaped(note))]


def man_page(program: Command, version: str, date: str, ending: str) -> str:
    summary = program.purpose.split(": ")[-1].rstrip(".")
    lines = [f'.TH {escaped(program.name.upper())} 1 {date} "Starshell {version}"', ".nh", ".ad l",
             ".SH NAME", rf"{escaped(program.name)} \- {escaped(summary)}",
             ".SH SYNOPSIS", synopsis(program),
             ".SH DESCRIPTION", sentence(program.purpose), *notes(program.footer),
             ".SH OPTIONS", *arguments(program), ".SH COMMANDS"]
    for command in list(program.with_descendants())[1:]:
        lines += [f'.SS "{escaped(" ".join(command.words[1:]))}"', synopsis(command),
                  ".PP", sentence(command.purpose), *arguments(command)]
        if command.footer != program.footer:  # CLI11 hands a program's footer down to its commands
            lines += notes(command.footer)
    return "\n".join(lines) + "\n" + ending
