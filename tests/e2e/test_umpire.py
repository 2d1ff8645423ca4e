"""An umpire's overrides and rulings, and take-backs without him, on the real programs."""
import re

import pytest

from cli import Terminal, eventually
from programs import PATIENCE

SPOT = "spot 21 with 1"


def is_spotted(seat, label):
    return seat.piece(label)["symbol"] == "FIGURE"


def looks(seat, part):
    view = seat.view()
    return [feature["look"] for feature in (view["features"] if part == "features" else view["board"]["terrain"])]


# --- Overruling rolls ---

@pytest.mark.parametrize("face, spotted", [(6, False), (7, True)])
def test_a_fixed_face_decides_the_roll_and_is_marked_with_its_reason(umpired, face, spotted):
    umpired.umpire.order(f"next spot roll {face} because the moon is behind him")
    assert "the moon is behind him" in umpired.red.order(SPOT)
    assert is_spotted(umpired.red, 21) == spotted
    [roll] = umpired.red.rolls()
    assert (roll["faces"], len(roll["natural"]), roll["reason"]) == ([face], 1, "the moon is behind him")


def test_fixed_faces_wait_for_their_side_and_can_be_listed_and_cancelled(umpired):
    before = umpired.red.all_it_knows()
    umpired.umpire.order("next blue roll 8 3", "next shoot roll 55")
    assert umpired.red.all_it_knows() == before
    umpired.red.order(SPOT)
    assert umpired.red.rolls()[0]["natural"] == []
    assert re.search("Blue will show 8 3.*shoot die will show 55", umpired.umpire.order("rulings"), re.S)
    assert "8 3" not in umpired.umpire.order("cancel 1")
    assert "No faces are fixed" in umpired.umpire.order("cancel")


def test_a_face_that_the_die_lacks_is_left_waiting_or_refused(umpired):
    umpired.umpire.order("next roll 55", "hold spot")
    assert "face 0" in umpired.umpire.refusal("next roll 0")
    umpired.red.order(SPOT)
    assert "A d10 has no face 11" in umpired.umpire.refusal("set roll to 11")
    umpired.umpire.order("accept")
    assert umpired.red.rolls()[0]["natural"] == []
    assert "will show 55" in umpired.umpire.order("rulings")


def test_a_held_order_survives_a_restart_unseen_by_the_enemy(umpired):
    umpired.umpire.order("hold spot")
    others = umpired.blue.all_it_knows(), umpired.spectator.all_it_knows()
    assert "with the umpire" in umpired.red.order(SPOT)
    natural = int(re.search(r"rolled (\d+)", umpired.umpire.status()["prompt"])[1])

    umpired.server.restart()
    assert (umpired.blue.all_it_knows(), umpired.spectator.all_it_knows()) == others
    assert umpired.red.rolls() == []
    assert "order held" in umpired.red.order("status")
    assert "still with the umpire" in umpired.red.refusal("end")
    assert "HELD" in umpired.umpire.order("wait")
    umpired.umpire.order("set roll to 9 because he coughs")
    [roll] = umpired.red.rolls()
    assert (roll["faces"], roll["natural"], roll["reason"]) == ([9], [natural], "he coughs")
    assert is_spotted(umpired.red, 21)
    umpired.red.order("end")


@pytest.mark.parametrize("answer", ["accept", "reroll"])
def test_a_held_roll_is_marked_only_if_it_is_thrown_again(umpired, answer):
    umpired.umpire.order("hold all")
    umpired.red.order(SPOT)
    natural = int(re.search(r"rolled (\d+)", umpired.umpire.status()["prompt"])[1])
    umpired.umpire.order(answer)
    [roll] = umpired.red.rolls()
    assert roll["natural"] == [natural] if answer == "reroll" else (roll["faces"], roll["natural"]) == ([natural], [])


def test_held_orders_are_played_only_if_accepted_and_until_released(umpired):
    umpired.umpire.order("hold orders")
    umpired.red.order("move 1 to 20,25")
    umpired.umpire.order("reject because he is asleep")
    assert umpired.red.place_of(1) == (20, 20)
    assert "because he is asleep" in umpired.red.log()
    umpired.red.order("move 1 to 20,26")
    umpired.umpire.order("accept", "release")
    assert umpired.red.place_of(1) == (20, 26)
    umpired.red.order("end")
    assert umpired.blue.status()["awaited"] == [1]


def test_amending_a_roll_undoes_what_followed_and_marks_it_in_each_log(umpired):
    umpired.umpire.order("next roll 2")
    umpired.red.order(SPOT, "say Nothing there", "move 3 to 15,50")
    number = re.search(r"#(\d+) spot.*needs 7.*seen by", umpired.umpire.log())[1]
    umpired.server.restart()
    umpired.umpire.order(f"amend {number} to 10 because I misread it")
    assert is_spotted(umpired.red, 21)
    assert umpired.red.place_of(3) == umpired.blue.place_of(3) == (10, 50)
    assert (umpired.red.rolls()[-1]["faces"], umpired.red.rolls()[-1]["reason"]) == ([10], "I misread it")
    for seat in (umpired.red, umpired.blue, umpired.umpire):
        assert re.search(r"^\(undone\) .*15,50", seat.log(), re.M)
        assert re.search(r"^Red: Nothing there", seat.log(), re.M)
    undone = [report.get("undone", False) for report in umpired.red.reports() if report["rolls"]]
    assert undone == [True, False]


def test_a_rewind_restores_the_table_and_tells_only_those_who_saw_the_order(umpired):
    umpired.red.order("move 1 to 20,25")
    before = umpired.blue.all_it_knows()
    umpired.umpire.order("set Runner wound heavy", "rewind")
    assert umpired.red.place_of(1) == (20, 25)
    assert "heavy wound" not in umpired.red.piece(2)["badges"]
    assert umpired.blue.all_it_knows() == before
    number = re.search(r"Order (\d+), Red: move 1", umpired.umpire.log())[1]
    umpired.umpire.order(f"rewind {number} because we began too soon")
    assert f"(undone) Order {number}," in umpired.umpire.log()
    assert umpired.blue.place_of(1) == (20, 20)
    assert "we began too soon" in umpired.blue.log()


# --- Rulings ---

def test_the_umpire_moves_adds_and_removes_pieces(umpired):
    umpired.umpire.order("place Cook at 180,90")
    assert umpired.blue.place_of(22) == umpired.red.place_of(22) == (180, 90)
    assert "Cook" not in str(umpired.red.all_it_knows())
    umpired.umpire.order("add Drummer for red at 30,90 because he catches up", "remove 23")
    assert "Drummer" in [piece["name"] for piece in umpired.red.view()["pieces"]]
    assert "he catches up" in umpired.red.log()
    assert umpired.blue.piece(23) is None
    assert "Drummer" not in str(umpired.blue.all_it_knows())


def test_the_umpire_reveals_and_conceals_a_piece(umpired):
    umpired.umpire.order("reveal Sentry")
    assert is_spotted(umpired.red, 21)
    umpired.umpire.order("conceal Sentry")
    assert all(piece["symbol"] == "MARKER" for piece in umpired.red.view()["pieces"] if piece["side"] == 1)


def test_the_umpire_wounds_and_heals(umpired):
    before = umpired.blue.all_it_knows()
    umpired.umpire.order("set Scout wound heavy")
    assert "heavy wound" in umpired.red.piece(1)["badges"]
    umpired.umpire.order("set Scout wound none")
    assert "heavy wound" not in umpired.red.piece(1)["badges"]
    assert umpired.blue.all_it_knows() == before


def test_a_light_gives_away_whoever_stands_in_it_and_can_be_doused(umpired):
    umpired.umpire.order("light campfire at 36,20")
    assert "LIGHT" in looks(umpired.red, "features")
    assert is_spotted(umpired.red, 21)
    umpired.umpire.order("douse 36,20")
    assert "LIGHT" not in looks(umpired.red, "features")


def test_a_change_of_moon_changes_what_is_seen(umpired):
    umpired.umpire.order("conditions full moon because the cloud passes")
    assert is_spotted(umpired.red, 21)  # the spot radius is now 15 cm
    assert "the cloud passes" in umpired.blue.log()


def test_terrain_is_added_and_cleared(umpired):
    umpired.umpire.order("terrain wall at 27,0 27,40")
    umpired.server.restart()
    assert looks(umpired.red, "terrain") == ["WALL", "WALL"]
    umpired.red.refusal("move 1 to 29,20")
    umpired.umpire.order("clear 27,10")
    assert looks(umpired.red, "terrain") == ["WALL"]
    umpired.red.order("move 1 to 29,20")


def test_a_phantom_is_shown_to_one_side_as_an_enemy_marker(umpired):
    before = umpired.blue.all_it_knows()
    umpired.umpire.order("phantom for red at 40,50")
    [phantom] = [piece for piece in umpired.red.view()["pieces"] if piece["at"] == {"x": 400, "y": 500}]
    assert (phantom["side"], phantom["symbol"]) == (1, "MARKER")
    assert "phantom" not in umpired.red.log()
    assert umpired.blue.all_it_knows() == before


def test_the_umpire_acts_for_a_side(umpired):
    umpired.umpire.order("for red move 1 to 20,25", "for red end")
    assert umpired.red.place_of(1) == (20, 25)
    assert "The umpire gives an order for Red" in umpired.red.log()
    assert umpired.blue.status()["awaited"] == [1]


def test_private_words_reach_only_their_reader(umpired):
    before = umpired.blue.all_it_knows()
    umpired.red.order("ask Is the ford deep?")
    umpired.umpire.order("tell red Up to the waist")
    assert "Is the ford deep?" in umpired.umpire.log()
    assert "Up to the waist" in umpired.red.log()
    assert umpired.blue.all_it_knows() == before
    umpired.umpire.order("say Ten minutes, please")
    assert "Ten minutes" in umpired.blue.log()


def test_a_result_stands_and_secrets_open_only_at_finish(umpired):
    umpired.umpire.order("declare blue wins because dawn breaks")
    assert "judgement" in umpired.red.order("status")
    assert "result" not in umpired.red.status() and "result" not in umpired.umpire.status()
    assert "Cook" not in str(umpired.red.all_it_knows())
    umpired.umpire.order("finish")
    assert umpired.red.status()["result"]["winners"] == [1]
    assert umpired.red.piece(22)["name"] == "Cook"


def test_bots_sit_through_a_pause_a_hold_and_the_judgement(umpired):
    umpired.umpire.order("pause", "hold orders")
    assert "paused" in umpired.red.order("status")
    assert "paused" in umpired.red.refusal("end")
    bots = [seat.user.start("bot", "--quiet", seat.link) for seat in (umpired.red, umpired.blue)]
    assert "HELD" in umpired.umpire.order("resume", "wait")
    umpired.umpire.order("release", "accept", "wait")
    assert umpired.umpire.status()["phase"] == "judgement"
    assert [bot.poll() for bot in bots] == [None, None]
    umpired.umpire.order("finish")
    assert [bot.wait(PATIENCE) for bot in bots] == [0, 0]


# --- Who may rule ---

RULINGS = [
    "next roll 8", "rulings", "cancel", "hold all", "release", "accept", "reject", "reroll", "set roll to 9",
    "amend 1 to 9", "rewind", "place 21 at 50,50", "add Drummer for blue at 50,50", "remove 1", "reveal 1", "conceal 1",
    "set 1 wound heavy", "light campfire at 20,20", "douse 20,20", "conditions full moon", "terrain wall at 5,5 9,9",
    "clear 5,70", "phantom for red at 40,50", "pause", "resume", "for red end", "declare blue wins", "finish",
    "tell red Run", "reissue red", "as red",
]


def test_a_player_and_a_spectator_are_refused_every_umpire_command(umpired):
    umpired.umpire.order("hold spot")
    umpired.red.order(SPOT)
    before = umpired.umpire.all_it_knows()
    his_alone = {verb["name"] for verb in before[0]["verbs"]} - {"say", "veto"}
    assert his_alone <= {ruling.split()[0] for ruling in RULINGS}
    for ruling in RULINGS:
        for seat in (umpired.red, umpired.blue):
            assert re.search("Only (an|the) umpire|Write that as \"douse", seat.refusal(ruling)), ruling
        assert "can only watch" in umpired.spectator.refusal(ruling)
    assert umpired.umpire.all_it_knows() == before


def test_a_player_and_a_spectator_are_refused_the_umpires_requests(server, connect, pb):
    game = connect(server).create(server.host_key, umpire=True)
    for seat in ("raiders", "spectator"):
        client = connect(server)
        client.join(game, seat)
        for other in ("picket", "umpire"):
            for request in (dict(view_as=other), dict(history=dict(as_seat=other))):
                assert client.ask(**request).failure.code == pb.Failure.NOT_ALLOWED


def test_the_umpire_command_leaves_a_players_link_unclaimed(server, umpired):
    links = umpired.host.new_game(server)
    assert "link for Picket" in umpired.host.run("umpire", links["picket"], status=1).stderr
    assert umpired.seat(links["picket"]).view()["seat"]["name"] == "Picket"


# --- The console ---

def test_as_a_side_prints_just_what_that_side_is_shown(umpired):
    umpired.red.order(SPOT, "end")
    for side in ("red", "blue", "spectator"):
        seat = getattr(umpired, side)
        assert umpired.umpire.order(f"as {side}", "log") == seat.user.run("view", seat.link).stdout + seat.log()
    assert "Cook" not in umpired.umpire.order("as red", "roster")
    assert umpired.umpire.order("as red", "as umpire", "roster").count("Cook") == 2


def test_the_umpire_can_tell_the_sides_apart_without_colour_and_is_shown_how_to_rule(umpired):
    assert {"●1", "○3", "◉21", "◌23"} <= set(umpired.umpire.order("roster").replace("▸", " ").split())
    assert "next [WHICH] roll FACES" in umpired.umpire.order("help")


def test_the_console_follows_the_game_through_any_eyes_and_shows_a_hold(umpired):
    terminal = Terminal(umpired.umpire.user, umpired.umpire.link, columns=120, rows=40, command="umpire")
    try:
        assert "Scout" in terminal.shows("Cook")
        terminal.enter("hold spot")
        terminal.enter("as red")
        assert "Cook" not in terminal.last_line_is("as Red>")
        umpired.red.order("move 2 to 17,91", SPOT)
        eventually(terminal.screen, lambda screen: " HELD " in screen and re.search("Runner +17,91", screen))
        terminal.enter("as umpire")
        terminal.enter("set roll to 10")
        assert "Cook" in terminal.shows("#1 spot")
        terminal.enter("rewind")
        terminal.shows("(undone)")
    finally:
        terminal.close()


# --- Without an umpire ---

def test_an_order_that_could_reveal_nothing_is_taken_back_without_asking(alone):
    alone.red.order("move 3 to 10,55", "undo")
    assert alone.red.place_of(3) == alone.blue.place_of(3) == (10, 50)
    assert "(undone)" in alone.red.log()


def test_an_order_that_rolled_is_taken_back_only_with_consent(alone):
    alone.red.order(SPOT)
    assert "undo request" in alone.red.refusal("undo")
    alone.red.order("undo request")
    alone.red.refusal("allow")
    alone.blue.order("deny")
    assert not alone.red.piece(1)["ready"]

    alone.red.order("undo request")
    alone.server.restart()
    alone.blue.order("allow")
    assert alone.red.piece(1)["ready"]
    assert not is_spotted(alone.red, 21)
    alone.red.order(SPOT)


def test_with_an_umpire_a_player_cannot_take_an_order_back(umpired):
    umpired.red.order("move 3 to 10,55")
    umpired.red.refusal("undo")
    assert umpired.red.place_of(3) == (10, 55)
