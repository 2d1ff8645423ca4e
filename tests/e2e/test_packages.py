"""The Debian packages, made from the build at hand and unpacked, not installed."""
import re
import urllib.request
from types import SimpleNamespace

import pytest

import cli
import programs
from programs import PATIENCE, ROOT
from shipping import BUILD, DEPLOY, as_shipped, output_of, play_to_the_end

pytestmark = as_shipped


def packed(name, folder):
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, "-P", name,
              "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none", umask=0o077)
    [deb] = folder.glob(f"{name}_*.deb")
    root = folder / "root"
    output_of("dpkg-deb", "--raw-extract", deb, root)
    fields = dict(re.findall(r"^(\S+): (.*)", (root / "DEBIAN/control").read_text(), re.M))
    files = {str(path.relative_to(root)) for path in root.rglob("*") if not path.is_dir()}
    return SimpleNamespace(deb=deb, root=root, fields=fields, files={f for f in files if not f.startswith("DEBIAN")},
                           needs={need.split()[0] for need in fields["Depends"].split(", ")})


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return packed("starshell", tmp_path_factory.mktemp("whole"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return packed("starshell-client", tmp_path_factory.mktemp("client"))


def test_the_packed_programs_play_a_game_and_serve_the_browser_client(whole, client, start_server, tmp_path,
                                                                      monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(programs, "BIN", whole.root / "usr/bin")
    monkeypatch.setattr(cli, "BIN", client.root / "usr/bin")
    server = start_server()
    user, link = play_to_the_end(tmp_path, server.host_link)
    user.run("report", link, "--map", "map.png")
    assert (user.home / "map.png").read_bytes().startswith(b"\x89PNG")

    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    script = re.search(r'src="(/assets/[^"]+)"', fetch(link, timeout=PATIENCE).read().decode())[1]
    assert fetch(server.url + script, timeout=PATIENCE).read() == (ROOT / "client-web/dist/app.js").read_bytes()


def test_the_programs_are_stripped_and_name_no_file_of_the_checkout_but_sources(whole):
    for program in "starshell", "starshell-server":
        path = whole.root / "usr/bin" / program
        headers = output_of("readelf", "--section-headers", "--dynamic", "--wide", path)
        assert ".dynsym" in headers and not re.search(r"\.symtab|RPATH|RUNPATH", headers)
        named = re.findall(re.escape(bytes(ROOT)) + rb"/[ -~]*", path.read_bytes())
        # An assertion says where it stands.
        assert [name for name in named if not re.search(rb"\.(cpp|hpp|cc|h)\b", name)] == []


def test_each_package_asks_for_its_own_libraries_and_the_font(whole, client):
    assert {"libcairo2", "libcurl4", "libsodium23", "fonts-dejavu-core", "ca-certificates"} <= client.needs
    assert client.needs < whole.needs
    assert "libsqlite3-0" in whole.needs - client.needs


def test_the_whole_package_stands_in_for_the_client(whole, client):
    assert whole.fields["Provides"] == f"starshell-client (= {client.fields['Version']})"
    assert whole.fields["Conflicts"] == whole.fields["Replaces"] == "starshell-client"
    assert {file for file in client.files if "/doc/starshell-client/" not in file} < whole.files
    assert not [file for file in client.files if re.search("starshell-server|systemd|^etc", file)]
    assert {"usr/bin/starshell", "usr/share/man/man1/starshell.1.gz", "usr/share/zsh/vendor-completions/_starshell",
            "usr/share/doc/starshell/docs/cli.md"} < client.files


def test_the_service_comes_with_its_settings_and_is_not_enabled(whole):
    settings = (whole.root / "DEBIAN/conffiles").read_text().split()
    assert settings == [f"/{file}" for file in whole.files if file.startswith("etc/")] == ["/etc/starshell/server.toml"]
    units = {f"lib/systemd/system/{unit.name}" for unit in DEPLOY.glob("starshell*")}
    assert {file for file in whole.files if "systemd" in file} == units and len(units) == 3


def test_everything_is_roots_and_for_all_to_read(whole):
    listing = [line.split()[:2] for line in output_of("dpkg-deb", "--contents", whole.deb).splitlines()]
    assert {owner for _, owner in listing} == {"root/root"}
    assert {mode for mode, _ in listing} == {"drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"}
    assert [path for path in whole.root.rglob("*") if not path.exists()] == []


def test_the_copyright_file_credits_what_is_compiled_in(whole, client):
    text = (whole.root / "usr/share/doc/starshell/copyright").read_text()
    assert text.startswith((ROOT / "LICENSE").read_text())
    bundled = set(re.findall(r'^    "(\S+)": "\d', (ROOT / "client-web/package.json").read_text()
                             .partition("devDependencies")[0], re.M)) - {"esbuild", "@bufbuild/protoc-gen-es"}
    assert "preact" in bundled and bundled | {"libsqlitecpp-dev"} < set(re.findall(r"^==== (\S+) ====$", text, re.M))
    assert "CLI11" in (client.root / "usr/share/doc/starshell/LICENSE").read_text()
