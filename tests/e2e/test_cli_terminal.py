"""`starshell play` on a real terminal."""
import re

import pytest

from cli import Terminal, eventually


@pytest.fixture
def links(ann, server):
    links = ann.new_game(server)
    ann.run("order", links["raiders"], "deploy auto")
    return links


@pytest.fixture
def sit(ann, links):
    """sit(...) gives a Terminal at which the raiders' first turn is waiting."""
    terminals = []

    def start(**options):
        terminals.append(Terminal(ann, links["raiders"], **options))
        terminals[-1].shows("Hold the middle of the mill")
        terminals[-1].last_line_is(">")
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
def test_news_arrives_without_disturbing_the_line_being_typed(ann, links, sit, env):
    terminal = sit(**env)
    terminal.type("say wo ges there")
    terminal.press(*["Left"] * len("es there"))
    ann.run("order", links["picket"], "say halt")
    terminal.shows("halt")
    terminal.type("o")
    terminal.press("Home", *["Right"] * len("say w"), "h", "End", "?")
    terminal.last_line_is("> say who goes there?")
    assert ("\x1b[" in terminal.screen("-e")) == (not env)
    terminal.press("Enter")
    eventually(lambda: ann.times_heard(links["picket"], "who goes there?"), bool)


def test_tab_completes_and_the_up_arrow_recalls(sit):
    terminal = sit()
    terminal.type("mea\tpicket f\t\tthe m\t")
    terminal.last_line_is("> measure Picket fire to The mill")
    terminal.press("Enter")
    terminal.shows("20 cm")
    terminal.last_line_is(">")
    terminal.press("Up")
    terminal.last_line_is("> measure Picket fire to The mill")


def test_the_map_is_drawn_again_to_fit_a_new_size(sit):
    terminal = sit()
    terminal.press("Enter")
    assert re.search(r"cm +0 +20 +40", terminal.shows("enemy marker"))
    terminal.type("move")
    terminal.tmux("resize-window", "-x", "160", "-y", "50")
    eventually(terminal.screen, lambda screen: re.search(r"cm +0 +10 +20", screen))
    assert terminal.last_line_is("> move").count("\n") == 50


def test_resigning_needs_a_yes(ann, links, sit):
    terminal = sit()
    terminal.enter("resign")
    terminal.shows("(yes/no)")
    terminal.enter("")
    terminal.shows("You play on")
    assert "result" not in ann.json("view", links["picket"])["status"]
    terminal.enter("resign")
    terminal.enter("yes")
    terminal.shows("seed matches")
    assert ann.json("view", links["picket"])["status"]["result"]["winners"] == [1]


def test_an_order_typed_while_the_server_is_away_is_played_once_it_is_back(ann, server, links, sit):
    terminal = sit()
    server.kill()
    terminal.shows("Reconnecting")
    terminal.enter("say still here")
    terminal.shows("is saved")
    terminal.enter("measure 0,0 to 3,4")
    terminal.shows("5 cm")
    server.start()
    terminal.shows("The server is back")
    assert ann.times_heard(links["picket"], "still here") == 1


@pytest.mark.parametrize("keys", [["quit", "Enter"], ["C-d"], ["C-c"]])
def test_leaving_gives_the_terminal_back_and_says_how_to_return(ann, sit, keys):
    terminal = sit()
    terminal.press(*keys)
    screen = terminal.shows("exit 0 echo")
    assert "enemy marker" not in screen
    assert ann.json("view", re.search(r"starshell play (\S+)", screen)[1])["seat"]["name"] == "Raiders"
