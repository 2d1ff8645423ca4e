"""Order sheets from a file and from the editor, with the real programs."""
import json

import pytest


def send(seat, text, *flags, status=0):
    return seat.user.run("order", seat.link, "--sheet", "-", *flags, stdin=text.encode(), status=status)


def edit(seat, script, status=0):
    """`starshell orders`, with an editor that is this shell script. The sheet is "$1"."""
    editor = seat.user.home / "my editor"
    editor.write_text(f'#!/bin/sh\nshift\n{script}\n')
    editor.chmod(0o755)
    seat.user.env.update(VISUAL=f"'{editor}' --wait", EDITOR="false")
    return seat.user.run("orders", seat.link, status=status)


def test_a_blank_sheet_filled_in_with_notepad_is_played(alone):
    red = alone.red
    red.user.run("orders", red.link, "-o", "turn 1.txt")
    file = red.user.home / "turn 1.txt"
    blank = file.read_text()
    assert "Scout at 20,20" in blank
    assert "has no orders" in red.user.run("order", red.link, "--sheet", file, status=1).stderr
    file.write_text(blank.replace("# end\n", "1. Move Runner to 15,90\n2. End\n"), "utf-16", newline="\r\n")
    assert "exists" in red.user.run("orders", red.link, "-o", file, status=1).stderr

    printed = red.user.run("order", red.link, "--sheet", file).stdout
    assert "done       Move Runner to 15,90" in printed and "Runner (2) moves to 15,90." in printed
    assert printed.endswith("Waiting for Blue.\n")
    assert red.place_of(2) == (15, 90)


def test_each_lines_fate_and_reports_are_given_as_json_and_a_shortfall_exits_1(alone):
    done = send(alone.red, "shoot 21 with 1 else move 1 by -5,0\nshoot 21 with 2\nend\n", "--json", status=1)
    lines = json.loads(done.stdout)["lines"]
    assert [line["fate"] for line in lines] == ["FALLBACK", "SKIPPED", "HELD_BACK"]
    assert [report["text"] for report in lines[0]["reports"]] == ["Scout (1) moves to 15,20."]
    assert done.stderr == "1 of 3 lines played.\n"


def test_a_mistake_is_named_by_its_line_in_the_file(alone):
    done = send(alone.red, "# Turn 1\n\nmove 2 to 15,90\nspto 21 with 1\n", status=1)
    assert "line 4" in done.stderr and 'Did you mean "spot"?' in done.stderr
    assert alone.red.place_of(2) == (10, 90)


@pytest.mark.parametrize("words", [[], ["end", "--sheet", "-"], ["end", "--json"], ["--sheet", "missing.txt"]])
def test_bad_usage_exits_2(alone, words):
    alone.red.user.run("order", alone.red.link, *words, status=2)


@pytest.mark.parametrize("loss", ["lose_order", "lose_answer"])
def test_a_sheet_sent_again_after_exit_3_is_played_once(alone, relay, loss):
    text = "say one\nspot 21 with 1\nsay two\n"
    red = alone.red
    red.link = relay.link(red.link)
    setattr(relay, loss, text)
    assert "is saved" in send(red, text, "--wait", "0", status=3).stderr
    setattr(relay, loss, None)
    assert "Red: two" in send(red, text).stdout
    assert [red.user.times_heard(red.link, word) for word in ("Red: one", "Red: two")] == [1, 1]
    assert len(red.rolls()) == 1
    assert red.user.saved_orders() == []


def test_the_editor_is_opened_again_with_the_mistakes_marked(alone):
    printed = edit(alone.red, """
        if grep -A1 MISTAKE "$1" > marked; then sed -i s/^mvoe/move/ "$1"
        else printf 'move 3 by 0,5\\nmvoe 2 to 15,90\\nend\\n' >> "$1"; fi""").stdout
    assert (alone.red.user.home / "marked").read_text().endswith('Did you mean "move"?\nmvoe 2 to 15,90\n')
    assert "Waiting for Blue." in printed
    assert [alone.red.place_of(label) for label in (2, 3)] == [(15, 90), (10, 55)]
    assert "not your turn" in edit(alone.red, "true", status=1).stderr


def test_a_sheet_that_is_left_unfinished_is_kept_for_the_next_time(alone):
    red = alone.red
    assert "nothing was sent" in edit(red, "true").stderr
    assert "editor failed" in edit(red, 'echo "mvoe 2 to 15,90" >> "$1"; false', status=1).stderr
    assert "still there" in edit(red, "true", status=1).stderr
    assert red.place_of(2) == (10, 90)
    edit(red, 'sed -i s/^mvoe/move/ "$1"')
    assert red.place_of(2) == (15, 90)
    assert "nothing was sent" in edit(red, "true").stderr
