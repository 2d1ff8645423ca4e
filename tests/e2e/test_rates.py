"""The limits on rates, as the real programs meet them."""
from cli import User


def drain(client, **request):
    """Asks until the server says that it is too fast, and gives that refusal."""
    for _ in range(1000):
        failure = client.ask(**request).failure
        if failure.wait_seconds:
            return failure
    raise AssertionError("no limit was reached")


def test_a_flood_is_refused_in_words_that_name_the_limit(start_server, connect, pb):
    server = start_server("--max-orders-per-second", 1, "--max-odds-per-second", 2, "--max-wrong-keys-per-second", 3)
    client = connect(server)
    game = client.create(server.host_key)
    client.join(game, "raiders")
    refusals = [drain(client, order=dict(id=b"12345678", text="say hello")), drain(client, odds="end"),
                drain(connect(server), peek=dict(game=game.name, invitation="guess"))]
    assert {refusal.code for refusal in refusals} == {pb.Failure.NOT_SAVED}
    assert [refusal.reason.split(". ")[0] for refusal in refusals] == [
        "Too fast: the limit on orders a second from one seat is 1",
        "Too fast: the limit on odds and other questions a second from one seat is 2",
        "Too fast: the limit on wrong keys or links a second from one address is 3"]
    assert "a limit has been met: orders_per_second, 1 so far" in server.log()


def test_the_client_waits_and_sends_again_without_a_word(start_server, tmp_path):
    server = start_server("--max-orders-per-second", 2)
    user = User(tmp_path / "ann")
    link = user.new_game(server)["raiders"]
    sheet = tmp_path / "turn.txt"
    sheet.write_text("say from the sheet\n" * 22)  # more than the 20 that may be given at once
    user.run("order", link, "--sheet", sheet)
    pasted = user.run("order", link, "-", "--wait", "0", stdin=b"say pasted\n" * 3)
    assert pasted.stderr == ""
    assert (user.times_heard(link, "from the sheet"), user.times_heard(link, "pasted")) == (22, 3)
