import http.client
import io
import json
import mimetypes
import multiprocessing
import re
import socket
import threading
import time
from base64 import b64decode
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
import segno
from flask import Blueprint, request
from helpers import DRAW, WHALE, client_of, cropped, difference, house, order, painted, serving
from PIL import Image

import picmaze
from picmaze import PicmazeError
from picmaze.apps.cli import phone
from picmaze.apps.web import draw, jobs, mazes, network
from picmaze.apps.web.language import LANGUAGES, words_in
from picmaze.apps.web.server import Server
from picmaze.apps.web.share import share_pages
from picmaze.player.page import player_words

FORM = "multipart/form-data; boundary=x"


def from_address(address):
    return b64decode(address.split(",")[1])


def fetch(url, method="GET", headers=None):
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=20)
    connection.request(method, f"{parts.path}?{parts.query}", headers=headers or {})
    with connection.getresponse() as response:
        return response.status, response.read()


def test_the_page_makes_the_maze_that_the_api_makes_of_every_choice(client):
    choices = {"size": 30, "seed": 3, "theme": "dark", "difficulty": "easy", "grid": "curved"}
    choices |= {"shape": "egg", "trace": "fill", "crop": "0%,0%,90%,100%"}
    made = order(client, "maze", WHALE, **choices).json
    picmaze.make(WHALE, **choices).save("m.json", "m.png")
    assert order(client, "save/json", WHALE, **choices).text == Path("m.json").read_text()
    assert from_address(made["game"]["poster"]["address"]) == Path("m.png").read_bytes()


@pytest.mark.parametrize("kind", ["draw", "share"])
@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/secret/", {}, 200),
        ("/secret/", {"Origin": "http://localhost"}, 200),
        ("/", {}, 404),
        ("/guess/", {}, 404),
        ("/é/static/player.css", {}, 404),
        ("/secret/", {"Host": "other.example"}, 403),
        ("/secret/", {"Origin": "http://other.example"}, 403),
        ("/secret/", {"Origin": "null"}, 403),
        ("/secret/static/../draw.py", {}, 404),
        ("/secret/static/%2e%2e/draw.py", {}, 404),
        ("/secret/1", {}, 404),
    ],
)
def test_only_the_secret_address_from_its_own_site_is_served(kind, path, headers, status):
    pages = draw.draw_pages(print) if kind == "draw" else share_pages([WHALE], 60)
    response = client_of(pages).get(path, headers=headers)
    assert response.status_code == status
    assert status == 200 or b"secret" not in response.data


@pytest.mark.parametrize(
    ("path", "files", "fields", "cause"),
    [
        ("maze", [b""], {}, "not a picture"),
        ("maze", [str(WHALE).encode()], {}, "not a picture"),
        ("maze", [b"{"], {}, "damaged"),
        ("maze", [b"<svg"], {}, "damaged"),
        ("maze", [], {"size": 241}, "2 to 240"),
        ("maze", [], {"size": "x"}, "size"),
        ("maze", [], {"theme": "<b>"}, "theme"),
        ("maze", [], {"shape": str(WHALE)}, "heart"),
        ("maze", [], {"text": "a" * 41}, "40 characters"),
        ("maze", [], {"text": " "}, "nothing to hide"),
        ("maze", [], {"text": "\U0010fffd"}, "write it by hand"),
        ("maze", [], {"strokes": "[[9, 1]]"}, "did not arrive whole"),
        ("maze", [], {"strokes": "[[9, 1, 1e9]]"}, "did not arrive whole"),
        ("maze", [], {"strokes": "{"}, "did not arrive whole"),
        ("found", [], {}, "not a picture"),
        ("save/wallpaper?screen=9000x9000", [], {}, "4096"),
        ("list", [b"\xff\xd8\xff"], {}, "paste them"),
        ("list", [b"a\n" * 10**6], {}, "over 1 MB"),
        ("job", [], {"names": json.dumps(["Al"] * 61)}, "60 names"),
        ("job", [], {"entries": json.dumps([{"subject": "cat"}] * 101)}, "100 mazes"),
        ("job", [], {"entries": json.dumps([{"picture": str(WHALE)}])}, "did not arrive whole"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_gets_plain_words_that_name_no_option(client, path, files, fields, cause):
    response = order(client, path, *files, **fields)
    assert (response.status_code // 100, response.mimetype) == (4, "text/plain")
    assert cause in response.text.replace(",", "")
    assert not re.search("--|`", response.text)


def test_every_choice_has_its_thumbnail(client):
    assert client.post("/secret/warm").status_code == 200


@pytest.mark.slow
def test_long_words_stay_within_the_cap(client):
    assert max(order(client, "maze", difficulty="hard", text="W" * 40).json["size"]) <= 240


def test_what_was_found_is_the_ink_of_the_maze(client):
    ink = Image.open(io.BytesIO(from_address(order(client, "found", WHALE).json["ink"])))
    assert difference(cropped(np.asarray(ink) < 128), Image.open(WHALE).convert("L")) < 0.05


def test_rubbing_leaves_no_mark_on_unevenly_lit_paper(client):
    (marked := house()).paste(0, (330, 20, 390, 50))
    lit = (
        np.asarray(painted(marked, (40, 40, 60), (240, 230, 205)))
        * np.linspace(1, 0.6, 400)[:, None]
    )
    Image.fromarray(lit.astype("u1")).save("lit.jpg")
    strokes = json.dumps([[100, 810, y, 990, y] for y in (60, 110)])
    found = order(client, "found", Path("lit.jpg"), strokes=strokes).json
    ink = Image.open(io.BytesIO(from_address(found["ink"])))
    assert difference(cropped(np.asarray(ink) < 128), house()) < 0.05


def test_a_huge_saved_maze_is_refused(client):
    (path,) = picmaze.make(plain=True, size=(241, 2)).save("m.json")
    assert "cannot be made" in order(client, "save/gif", path).text


def test_a_saved_maze_is_no_photo(client):
    (path,) = picmaze.make(plain=True, size=5).save("m.json")
    for place in ("photo", "found"):
        response = order(client, place, path)
        assert response.status_code == 422
        assert "not a picture" in response.text


@pytest.mark.parametrize("moment", ["answering", "sending"])
def test_a_failure_is_logged_without_the_token(caplog, capfd, moment):
    pages = Blueprint("faulty", __name__)

    @pages.get("/")
    def fail():
        def body(address):
            yield "so far"
            raise RuntimeError(address)

        parts = body(request.url)
        return "".join(parts) if moment == "answering" else parts

    with Server(pages, ["127.0.0.1"], 0) as server, suppress(http.client.IncompleteRead):
        assert fetch(server.urls[0])[0] == 500
    logged = caplog.text + "".join(capfd.readouterr())
    assert urlsplit(server.urls[0]).path.strip("/") not in logged
    assert moment == "sending" or "RuntimeError" in logged


def test_work_past_the_cap_is_turned_away(client, monkeypatch):
    working, release = threading.Semaphore(0), threading.Event()

    def slow(order):
        working.release()
        release.wait(20)
        raise PicmazeError("Done", "again")

    monkeypatch.setattr(mazes, "puzzle_for", slow)
    monkeypatch.setattr(mazes, "QUEUE_SECONDS", 0.05)
    post = partial(client.post, "/secret/maze")
    threads = [threading.Thread(target=post) for _ in range(mazes.AT_ONCE)]
    for thread in threads:
        thread.start()
        working.acquire()
    assert post().status_code == 503
    release.set()
    for thread in threads:
        thread.join()
    assert post().text == "Done; again."


@pytest.mark.slow
def test_a_long_book_holds_up_neither_a_maze_nor_a_class_set_and_can_be_stopped(client):
    entries = json.dumps([{"subject": "cat", "seed": seed} for seed in range(100)])
    book, again = (order(client, "job", entries=entries, title="T").json["id"] for _ in range(2))
    assert book == again
    names = order(client, "job", names='["Al"]', seed=1).json["id"]
    assert order(client, "maze", text="Hi").status_code == 200
    while "steps" in (ended := client.get(f"/secret/job/{names}").json):
        pass
    assert ended["puzzlePages"] == [0]
    assert client.get(f"/secret/job/{book}").json["steps"][0] < 100
    (job,) = (each for each in threading.enumerate() if isinstance(each, jobs.Job))
    client.delete(f"/secret/job/{book}")
    job.join()
    assert (job.printed, multiprocessing.active_children()) == (None, [])
    assert client.get(f"/secret/job/{book}/book.pdf").status_code == 410


def test_only_this_computer_may_quit():
    has_quit = threading.Event()
    client, phone = client_of(draw.draw_pages(has_quit.set)), {"REMOTE_ADDR": "192.168.1.9"}
    assert client.post("/secret/quit", environ_base=phone).status_code == 403
    assert re.search(r'id="quit".* hidden', client.get("/secret/", environ_base=phone).text)
    assert not has_quit.is_set()
    client.post("/secret/quit")
    assert has_quit.is_set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_word_with_its_slots(client, language):
    def slots(words):
        return {name: sorted(re.findall(r"\{\w+\}", text)) for name, text in words.items()}

    for words in (words_in, player_words):
        assert slots(words(language)) == slots(words("en"))
    page = client.get("/secret/", headers={"Accept-Language": f"nl, {language}-XX;q=0.8"}).text
    assert f'<html lang="{language}">' in page
    assert words_in(language)["motto"] in page


def test_a_shared_file_that_is_deleted_is_no_longer_listed():
    for path in (paths := [Path("one.pdf"), Path("two.pdf")]):
        path.write_text(path.stem)
    client = client_of(share_pages(paths, 60))
    paths[0].unlink()
    listing = client.get("/secret/").text
    assert re.findall(r"\w+\.pdf", listing) == ["two.pdf"]
    assert client.get("/secret/" + re.search(r'href="(\d+)"', listing)[1]).text == "two"


def test_draw_listens_on_loopback_and_refuses_a_huge_upload_unread():
    with serving(*DRAW) as (url, _):
        assert len(urlsplit(url).path) > 20
        assert (
            fetch(url + "maze", "POST", {"Content-Length": str(10**9), "Content-Type": FORM})[0]
            == 413
        )
        assert fetch(url)[0] == 200


def test_a_port_in_use_gets_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run("draw", "--no-browser", "--port", taken.getsockname()[1]).refused("--port")


def test_draw_keeps_to_one_port_unless_that_is_taken(run, monkeypatch):
    monkeypatch.setattr(Server, "run", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(phone, "DRAW_PORT", usual := taken.getsockname()[1])
        elsewhere = run("draw", "--no-browser")
    assert urlsplit(elsewhere.out).port != usual
    assert "earlier drawings will not show" in elsewhere.err
    assert urlsplit(run("draw", "--no-browser").out).port == usual


def test_shared_files_can_be_saved_until_the_time_is_up():
    Path(name := "ねこ & 'co'.png").write_bytes(b"picture")
    with serving("send", "--qr", name, "--address", "127.0.0.1", "--minutes", "0.05") as (
        url,
        process,
    ):
        assert "ねこ &amp; &#39;co&#39;.png" in fetch(url)[1].decode()
        assert fetch(url + "0") == (200, b"picture")
        assert process.wait(20) == 0
        assert len(process.stderr.read().splitlines()) > 15  # the QR code


def test_the_address_comes_from_the_interfaces(monkeypatch):
    def interfaces(**addresses):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)

    interfaces(lo="127.0.0.1", docker0="172.17.0.1", six=("fe80::1", 0, 2), wlan0="10.1.2.3")
    assert network.lan_address() == "10.1.2.3"
    with pytest.raises(PicmazeError, match="not this computer"):
        network.lan_address("0.0.0.0")
    interfaces(lo="127.0.0.1")
    with pytest.raises(PicmazeError, match="no local network"):
        network.lan_address()


def test_scripts_and_downloads_keep_their_types_whatever_the_system_says(client, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".png"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    links = re.findall(r'"((?:static|player)/.*?)"', client.get("/secret/").text)
    kinds = {client.get(f"/secret/{link}").mimetype for link in links}
    assert kinds == {"text/css", "text/javascript", "image/svg+xml"}
    assert client_of(share_pages([WHALE], 60)).get("/secret/0").mimetype == "image/png"


@pytest.mark.slow
def test_a_class_of_idle_phones_and_stalled_uploads_holds_no_one_up():
    with serving(*DRAW) as (url, _), ExitStack() as phones:
        parts = urlsplit(url)
        for number in range(35 * 6):
            link = phones.enter_context(socket.create_connection(("127.0.0.1", parts.port)))
            head = f"POST {parts.path}maze HTTP/1.1\r\nHost: {parts.netloc}\r\nContent-Length: 99"
            head += f"\r\nContent-Type: {FORM}"
            link.sendall(f"{head}\r\n\r\n".encode() * (number < 35))
        assert fetch(url + "maze", "POST")[0] == 200


def test_a_download_under_way_outlasts_the_page():
    Path("big.mp4").write_bytes(data := bytes(40_000_000))
    arguments = "send", "--qr", "big.mp4", "--address", "127.0.0.1", "--minutes", "0.03"
    with serving(*arguments) as (url, process):
        assert re.search(r"closes at \d\d:\d\d", fetch(url)[1].decode())
        connection = http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=20)
        connection.request("GET", urlsplit(url).path + "0")
        response = connection.getresponse()
        time.sleep(3)
        assert response.read() == data
        assert process.wait(20) == 0


def test_the_qr_code_is_dark_on_light_in_colours_of_its_own(capsys):
    phone._show_qr("http://x")
    lines = re.findall(r"\x1b\[38;5;16m\x1b\[48;5;231m(.*?)\x1b", capsys.readouterr().err)
    halves = np.array([[" ▀▄█".index(block) for block in line] for line in lines])
    dark = np.stack([halves & 1, halves >> 1], axis=1).reshape(-1, halves.shape[1])
    assert np.array_equal(dark[3:-4, 3:-3], segno.make("http://x", error="l").matrix)
