"""Importing a map with the real programs, from the command line and over the wire."""
import base64
import io
import json
import os
import subprocess
import tomllib

import pytest
from PIL import Image

from programs import BIN, PATIENCE


def run(*arguments):
    return subprocess.run([BIN / "starshell-server", *arguments], capture_output=True, text=True, timeout=PATIENCE)


def places(*points):
    return [dict(x=x, y=y) for x, y in points]


def hut(picture=b""):
    return json.dumps(dict(
        resolution=dict(map_origin=dict(x=0, y=0), map_size=dict(x=16, y=10)),
        line_of_sight=[places((6, 4), (6, 3), (10, 3), (10, 7), (6, 7), (6, 5.03))],
        portals=[dict(bounds=places((6, 4), (6, 5)), closed=True)],
        lights=[dict(position=dict(x=8, y=5), range=4)],
        image=base64.b64encode(picture).decode()))


def large_picture(kind):
    """Noise, which does not pack, but for a red quarter at the top left."""
    picture = Image.frombytes("RGB", (1600, 1000), os.urandom(1600 * 1000 * 3))
    picture.paste((200, 0, 0), (0, 0, 800, 500))
    saved = io.BytesIO()
    picture.save(saved, kind, quality=100, method=0)
    assert saved.tell() > 2**20
    return saved.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_large_picture_is_shrunk_and_reaches_every_seat(tmp_path, server, connect, kind):
    (tmp_path / "hut.uvtt").write_text(hut(large_picture(kind)))
    done = run("import-map", tmp_path / "hut.uvtt", "-o", tmp_path / "hut.toml")
    assert done.returncode == 0 and "Shrank the picture" in done.stdout, done.stderr
    client = connect(server)
    game = client.create(server.host_key, file=(tmp_path / "hut.toml").read_bytes())
    assert client.join(game, "spectator").has_backdrop
    shown = Image.open(io.BytesIO(client.get("backdrop", backdrop={})))
    assert shown.width / shown.height == pytest.approx(1.6, abs=0.01)
    assert shown.getpixel((shown.width // 4, shown.height // 4)) == pytest.approx((200, 0, 0), abs=8)


def test_a_damaged_picture_is_left_out_and_the_rest_plays_to_the_end(tmp_path):
    (tmp_path / "hut.uvtt").write_text(hut(large_picture("PNG")[:2_000_000]))
    done = run("import-map", tmp_path / "hut.uvtt", "-o", tmp_path / "hut.toml")
    assert "Left out the picture: it is damaged." in done.stdout and "Welded 1 gap" in done.stdout
    assert run("check", tmp_path / "hut.toml").returncode == 0
    assert run("simulate", tmp_path / "hut.toml", "--games", "2").returncode == 0


def test_nothing_that_was_on_disk_is_lost(tmp_path):
    source, out = tmp_path / "hut.uvtt", tmp_path / "hut.toml"
    source.write_text(hut())
    out.write_text("an evening's work")
    for _ in range(2):
        assert run("import-map", source, "-o", out).returncode == 0
    assert [path.read_text() for path in tmp_path.glob("*.old*")] == ["an evening's work"]
    assert run("import-map", source, "-o", source).returncode == 1
    assert source.read_text() == hut()


def test_over_the_wire_it_needs_the_host_key(server, connect, pb):
    client = connect(server)
    request = dict(file=(hut() + " " * 100_000).encode(), file_name="hut.uvtt", scale="4")
    assert client.get("failure", import_map=request).code == pb.Failure.NOT_ALLOWED
    imported = client.get("imported", import_map=dict(host_key=server.host_key, **request))
    assert tomllib.loads(imported.scenario)["table"] == dict(width=64, height=40)
    assert "The table has 1 wall, 1 door, 0 windows and 1 light." in imported.notes
