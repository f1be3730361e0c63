"""What goes wrong on Windows. `tools/wine` runs these there; most can be shown anywhere."""

import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import ifaddr
import pytest

from onematch.cli.serve import _invite_phones
from onematch.cli.terminal import progress_bar
from onematch.web.addresses import lan_url
from onematch.web.server import listen
from tests.rigs.decks import WebDeck
from tests.rigs.pictures import blob, blobs, photo, saved
from tests.rigs.programs import program
from tests.rigs.servers import ProcessServer, listening

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
# As some programs leave the registry.
SPOILT = """import mimetypes, onematch.cli
for ending in (".js", ".css", ".svg"): mimetypes.add_type("text/plain", ending)
exit(onematch.cli.main())"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Zoë’s 猫")
    alone, command = ("--lan", "--host=127.0.0.1"), (sys.executable, "-c", SPOILT)
    with closing(ProcessServer(folder, *alone, command=command)) as running:
        yield running


def test_a_server_that_is_told_to_stay_on_loopback_offers_phones_no_address(served):
    said = served.log.read_text("utf-8")
    assert "Phones cannot reach this computer at the address given" in said
    assert "On phones" not in said


def test_a_server_that_is_on_no_network_offers_phones_no_address(monkeypatch, capsys):
    monkeypatch.setattr("ifaddr.get_adapters", list)
    _invite_phones("http://0.0.0.0:8000")
    (said,) = capsys.readouterr().err.splitlines()
    assert "Phones cannot reach this computer yet. Connect it" in said


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
@pytest.mark.parametrize("lan", [True, False])
def test_a_server_on_every_ipv6_address_takes_ipv4_too_if_phones_are_sent_there(lan):
    with listen("::", 0, lan) as listener:
        assert listening(listener.getsockname()[1]) == lan


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reads no short form of an address")
@pytest.mark.parametrize("host", ["127.1", "[127.0.0.1]"])
def test_phones_are_not_offered_another_name_for_loopback(host, tmp_path):
    with closing(ProcessServer(tmp_path, "--lan", f"--host={host}")) as running:
        assert "Phones cannot reach this computer" in running.log.read_text("utf-8")


def test_a_host_that_cannot_be_a_name_is_refused(run):
    status, _, err = run("serve", "--host=é..b")
    assert status == 2 and "no such address" in err


def test_files_have_their_types_whatever_the_system_calls_them(served):
    paths = ("/static/js/home/main.js", "/static/css/base.css", "/emoji/1f600.svg")
    types = [served.http.get(path).headers["content-type"].split(";")[0] for path in paths]
    assert types == ["text/javascript", "text/css", "image/svg+xml"]


def test_the_server_goes_on_listening_after_phones_that_hang_up_as_they_connect(served):
    abruptly = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(300):
        with socket.create_connection(("127.0.0.1", served.http.base_url.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, abruptly)
    assert served.http.get("/healthz").is_success


@on_windows
def test_a_worker_prints_a_deck(served):
    deck = WebDeck(served)
    deck.edit("words", text="\n".join("acefghk"))
    assert deck.post("export", json={}).content.startswith(b"%PDF")


def test_a_port_in_use_is_told_in_the_systems_words(run):
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as second:
        with pytest.raises(OSError) as refusal:
            second.bind(taken.getsockname())
        assert f": {refusal.value.strerror}" in run("serve", "--port", taken.getsockname()[1])[2]


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "vboxnet0",
        "docker0",
        "bridge100",
        "utun3",
    ],
)
def test_phones_are_sent_to_the_real_network(monkeypatch, virtual):
    found = {virtual: "192.168.56.1", "lo": "127.0.0.1", "Intel(R) Wi-Fi 6 AX201": "10.1.2.3"}
    adapters = [
        ifaddr.Adapter("{0}", name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_url("http://0.0.0.0:80") == "http://10.1.2.3:80"
    assert lan_url("http://192.168.56.1:80") == "http://192.168.56.1:80"


def test_json_can_be_read_from_a_pipe_with_an_old_code_page(tmp_path):
    (tmp_path / "deck.txt").write_bytes("é 猫\né 🐶\né 猫\n".encode())
    command = [sys.executable, "-m", "onematch", "check", tmp_path / "deck.txt", "--json"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True).stdout
    assert json.loads(printed)["faults"][0]["symbols"] == ["é", "猫"]


def test_a_deck_is_made_with_no_console_as_under_pythonw(tmp_path):
    blobs(tmp_path / "pictures", 7)
    silent = "import sys, onematch.__main__ as main; sys.stdout = sys.stderr = None; main.run()"
    done = subprocess.run([sys.executable, "-c", silent, "make", "pictures"], cwd=tmp_path)
    assert done.returncode == 0
    assert (tmp_path / "deck.pdf").read_bytes().startswith(b"%PDF")


def test_a_progress_bar_leaves_standard_output_alone(monkeypatch):
    """There may be none, and Windows takes the null device for a terminal."""
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stdout", None)
    with progress_bar() as report:
        report("reading", 1, 2)
    assert sys.stdout is None


def test_windows_is_advised_a_command_that_its_prompt_can_run(run, monkeypatch):
    Path("Zoë's deck.txt").write_text("a b\na c\na b\n")
    monkeypatch.setattr("onematch.files.names._WINDOWS", True)
    advice = run("check", "Zoë's deck.txt", "--no-header")[2]
    assert advice == 'Try: onematch repair "Zoë\'s deck.txt" --no-header\n'


def test_names_from_a_zip_are_made_fit_for_windows(run, monkeypatch):
    with zipfile.ZipFile("a.zip", "w") as archive:
        for name in ("at 10:30.png", "who?.png", "who*.png"):
            archive.writestr(name, saved(blob(0, 2, 80)))
    monkeypatch.setattr("onematch.files.names._WINDOWS", True)
    assert run("cut", "a.zip", "-o", "out")[0] == 0
    assert {path.stem for path in Path("out").iterdir()} == {"at 10-30", "who-", "who- 2"}


def test_no_picture_is_written_to_one_of_the_devices_of_windows(run, monkeypatch):
    with zipfile.ZipFile("a.zip", "w") as archive:
        for name in ("Aux.png", "com1 .old.png", "conker.png", "bacon.png"):
            archive.writestr(name, saved(blob(0, 2, 80)))
    monkeypatch.setattr("onematch.files.names._WINDOWS", True)
    assert run("cut", "a.zip", "-o", "out")[0] == 0
    assert {p.stem for p in Path("out").iterdir()} == {"_Aux", "_com1 .old", "conker", "bacon"}


@on_windows
def test_faces_are_looked_for_though_the_install_has_an_accent_in_its_path(run):
    assert not sys.prefix.isascii(), "run this with tools/wine"
    photo(0).save("a.jpg")
    assert run("cut", "a.jpg", "--cut=disc", "-o", "out")[0] == 0


@on_windows
def test_a_pdf_that_a_viewer_has_open_is_refused_with_the_cure(run):
    Path("deck.pdf").write_text("old")
    with Path("deck.pdf").open("rb"):
        assert "another program has it open. Close it" in run("make", "--per-card=3")[2]
    assert run("make", "--per-card=3")[0] == 0
    assert Path("deck.pdf").read_bytes().startswith(b"%PDF")


@on_windows
def test_messages_are_in_the_language_of_windows(run, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("ctypes.windll.kernel32.GetUserDefaultUILanguage", lambda: 0x0C07)
    assert "lässt sich nicht lesen" in run("check", "nowhere.txt")[2]


@pytest.mark.skipif(sys.platform == "win32", reason="the launcher is for a POSIX shell")
def test_git_for_windows_leaves_the_launchers_line_ends_alone(tmp_path):
    for name in (".gitattributes", "bin/onematch"):
        shutil.copy(Path(__file__).parents[2] / name, tmp_path)
    git = [program("git"), "-C", tmp_path, "-c", "core.autocrlf=true"]
    for step in ("init", "add .", "checkout-index --all --prefix=out/"):
        subprocess.run([*git, *step.split()], check=True, capture_output=True)
    assert b"\r" not in (tmp_path / "out/onematch").read_bytes()
