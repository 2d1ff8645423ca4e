"""`cmake --install`, and the man pages and completions that it makes from the programs' help."""
import os
import re
import subprocess

import pytest

from cli import User, eventually
from shipping import BUILD, flags_in, helps, output_of, own_flags

PROGRAMS = ["starshell", "starshell-server"]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    top = tmp_path_factory.mktemp("installed")
    output_of("cmake", "--install", BUILD, "--prefix", "/opt/my games", env={**os.environ, "DESTDIR": str(top)})
    return top / "opt" / "my games"


def test_nothing_is_put_outside_the_prefix(prefix):
    assert list(prefix.parents[1].glob("*")) == [prefix.parent] and list(prefix.parent.glob("*")) == [prefix]
    assert sorted(path.name for path in (prefix / "bin").iterdir()) == PROGRAMS


def test_an_installed_scenario_can_be_checked_by_the_installed_server(prefix):
    scenario = prefix / "share/starshell/scenarios/old-mill.toml"
    assert "The Old Mill" in output_of(prefix / "bin/starshell-server", "check", scenario, cwd="/")


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_man_page_has_every_command_with_its_flags_and_no_warning(prefix, program):
    done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=400n",
                           prefix / f"share/man/man1/{program}.1"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    sections = {text.split("\n")[0]: text for text in re.split(r"^(?:   )?(?=\S)", done.stdout, flags=re.M)}
    commands = helps(program)
    assert len(commands) > 7
    for words, text in commands.items():
        section = sections[" ".join(words) or "OPTIONS"]
        assert own_flags(text) - {"--help"} <= flags_in(section), words
        for explanation in re.findall(r"^ .{27}  (\S.*)", text.partition("\nSubcommands:")[0], re.M):
            assert explanation in section or explanation.startswith("Print this help"), words
    real = {flag for name in PROGRAMS for text in helps(name).values() for flag in own_flags(text)}
    assert flags_in(done.stdout) - real <= {"--now"}  # systemctl's


SHELLS = {
    "bash": ["bash", "--noprofile", "--rcfile", ".bashrc"],
    "zsh": ["zsh", "--no-globalrcs"],
    "fish": ["fish", "--init-command", "set fish_autosuggestion_enabled 0; function fish_prompt; echo '> '; end"],
}

# What is typed, and what Tab adds to it.
COMPLETIONS = [
    ("starshell repl", "ay"),
    ("starshell mail inv", "ite"),
    ("starshell new --hou", "se-rules"),
    ("starshell new --umpire --wait 5 old-", "mill"),
    ("starshell new my-o", "wn.toml"),
    ("starshell bot 'http://localhost:1/g/a#b' --level h", "ard"),
    ("starshell order rai", "HANDLE"),
    ("starshell order LINK --sheet=my-o", "wn.toml"),
    ("starshell-server serve --log-level w", "arning"),
    ("starshell-server serve --web-root my-", "folder/"),
    ("starshell-server simulate --games 5 tuto", "rial"),
]


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_flags_files_scenarios_and_seats(prefix, server, tmp_path, shell):
    user = User(tmp_path / "ann")
    user.run("view", user.new_game(server)["raiders"])
    handle = user.json("games")["games"][0]["handle"]
    (user.home / "my-own.toml").touch()
    (user.home / "my-folder").mkdir()
    # Without this folder, fish sets about reading every man page.
    (user.home / ".local/share/fish/generated_completions").mkdir(parents=True)
    (user.home / "share").symlink_to(prefix / "share")
    (user.home / ".bashrc").write_text("PS1='> '; . /usr/share/bash-completion/bash_completion")
    (user.home / ".zshrc").write_text("PS1='> '; fpath+=~/share/zsh/site-functions; autoload compinit; compinit -uD")
    env = {**user.env, "XDG_DATA_DIRS": str(user.home / "share"), "PATH": f"{prefix}/bin:{os.environ['PATH']}"}

    def tmux(*words):
        return output_of("tmux", "-f", os.devnull, "-L", name, *words, env=env, cwd=user.home)

    def shows_alone(line):
        eventually(lambda: tmux("capture-pane", "-p").strip(), lambda screen: screen == f"> {line}".strip())

    name = f"starshell-{os.urandom(6).hex()}"
    tmux("new-session", "-d", "-x", "200", *SHELLS[shell])
    try:
        eventually(lambda: tmux("capture-pane", "-p"), lambda screen: ">" in screen)
        for typed, added in COMPLETIONS:
            tmux("send-keys", "C-u", "C-l")
            shows_alone("")
            tmux("send-keys", "-l", f"{typed}\t")
            shows_alone(typed + added.replace("HANDLE", handle.removeprefix("rai")))
    finally:
        tmux("kill-server")


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_flag_of_every_command_is_offered(prefix, program):
    script = """. /usr/share/bash-completion/bash_completion; . "$1"; shift
        COMP_WORDS=("$@" --) COMP_CWORD=$# COMP_LINE="$* --"; COMP_POINT=${#COMP_LINE}
        "$(complete -p "$1" | cut -d ' ' -f 3)"; echo "${COMPREPLY[@]}" """
    completion = prefix / "share/bash-completion/completions" / program
    everywhere = own_flags(helps(program)[()]) - {"--version"}
    for words, text in helps(program).items():
        offered = output_of("bash", "-c", script, "-", completion, program, *words).split()
        assert set(offered) == own_flags(text) | everywhere
