import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from fake_phone import FakePhone
from helpers import WHALE
from PIL import Image

import picmaze
from picmaze.apps.android import adb, gallery
from picmaze.apps.android.gallery import ALBUM


@pytest.fixture
def connect(program, monkeypatch, tmp_path):
    """Connects stand-in phones to an adb server of the test's own, which looks for no others."""
    client = program("adb")
    program("sh")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    private = {"HOME": tmp_path, "TMPDIR": tmp_path, "ANDROID_ADB_SERVER_PORT": port}
    for name, value in (private | {"ADB_MDNS": 0, "ADB_USB": 0, "ADB_EMU": 0}).items():
        monkeypatch.setenv(name, str(value))
    for name in ("ANDROID_SERIAL", "ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    subprocess.run([client, "start-server"], check=True, capture_output=True)
    Path("m.png").write_bytes(b"picture")
    phones = []

    def connect(**traits):
        phones.append(phone := FakePhone(**traits))
        with suppress(subprocess.TimeoutExpired):  # it waits long for a phone that stays silent
            patience = 1.5 if phone.mood in ("offline", "unauthorized") else 20
            subprocess.run([client, "connect", phone.serial], capture_output=True, timeout=patience)
        return phone

    yield connect
    subprocess.run([client, "kill-server"], capture_output=True)
    for phone in phones:
        phone.close()


@pytest.mark.parametrize("traits", [{"sdk": 24}, {"sdk": 30}, {"sdk": 36, "mood": "fussy"}])
def test_files_with_awkward_names_reach_the_gallery(connect, traits):
    phone = connect(**traits)
    names = {"l'été #1 $HOME 100%.png": None, "ねこ `x`.mp4": None, '.a"b?.gif': "_a_b_.gif"}
    for name in names:
        Path(name).write_bytes(name.encode() * 9000)
    places = picmaze.send(*names)
    assert places == [f"{ALBUM}/{there or name}" for name, there in names.items()]
    assert phone.indexed == set(places)
    assert [phone.files[place] for place in places] == [Path(name).read_bytes() for name in names]


def test_a_different_file_is_never_replaced_and_the_same_one_is_not_sent_twice(connect, run):
    phone = connect()
    phone.files[f"{ALBUM}/m.png"] = b"another"
    assert run("send", "m.png").out == run("send", "m.png").out == f"{ALBUM}/m-2.png\n"
    assert (phone.files[f"{ALBUM}/m.png"], phone.pushes) == (b"another", 1)


def test_several_phones_need_a_choice(connect, run, monkeypatch):
    one, other = connect(), connect()
    assert run("send", "m.png").refused("--device", one.serial, other.serial)
    assert run("send", "m.png", "--device", "lost").refused("lost", "not connected")
    monkeypatch.setenv("ANDROID_SERIAL", other.serial)
    run("send", "m.png", "--device", one.serial)
    assert (one.pushes, other.pushes) == (1, 0)
    run("send", "m.png")
    assert other.pushes == 1


@pytest.mark.parametrize(
    ("mood", "advice"),
    [
        (None, "No phone"),
        ("unauthorized", "accept its prompt"),
        ("offline", "offline"),
        ("full", "storage is full"),
        ("hung", "stopped answering"),
        ("blind", "has not listed"),
    ],
)
def test_each_trouble_gets_one_line(connect, run, monkeypatch, mood, advice):
    if mood:
        connect(mood=mood)
    monkeypatch.setattr(adb, "TIMEOUT", 2 if mood == "hung" else adb.TIMEOUT)
    monkeypatch.setattr(gallery, "INDEXING_SECONDS", 0.5)
    assert run("send", "m.png").refused(advice)


def test_the_making_commands_send_what_galleries_show(connect, run):
    phone = connect()
    run("make", "--plain", "-o", "a.png", "-o", "a.json", "--send")
    run("animate", "--plain", "--seconds", 1, "--send")
    run("wallpaper", WHALE, "--screen", "device", "--send")
    names = {"a.png", "a-solution.png", "plain-maze.gif", "whale-wallpaper.png"}
    assert phone.indexed == {f"{ALBUM}/{name}" for name in names}
    assert Image.open("whale-wallpaper.png").size == (360, 780)


def test_without_adb_the_local_files_stay(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    ran = run("make", "--plain", "--send")
    assert ran.status == 1
    assert "adb is not installed" in ran.err.splitlines()[-1]
    assert Path("plain-maze.png").exists()


def test_a_format_that_galleries_do_not_show_is_refused(run):
    assert run("send", "m.svg").refused("PNG", "--qr")
