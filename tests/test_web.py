import http.client
import io
import mimetypes
import re
import socket
import threading
import time
from base64 import b64decode
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
import segno
from helpers import DRAW, WHALE, client_of, cropped, difference, serving
from PIL import Image

import picmaze
from picmaze import PicmazeError
from picmaze.apps.cli import phone
from picmaze.apps.web import draw, network, puzzles
from picmaze.apps.web.server import Server
from picmaze.apps.web.share import share_pages


@pytest.fixture
def client():
    return client_of(draw.draw_pages())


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
    made = client.post("/secret/maze", query_string=choices, data=WHALE.read_bytes()).json
    picmaze.make(WHALE, **choices).save("m.json", "m.png")
    assert made["saved"] == Path("m.json").read_text()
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
    pages = draw.draw_pages() if kind == "draw" else share_pages([WHALE], 60)
    response = client_of(pages).get(path, headers=headers)
    assert response.status_code == status
    assert status == 200 or b"secret" not in response.data


@pytest.mark.parametrize(
    ("query", "body", "cause"),
    [
        ("", b"", "not a picture"),
        ("", str(WHALE).encode(), "not a picture"),
        ("size=201", b"", "2 to 200"),
        ("size=x", b"", "size"),
        ("theme=<b>", b"", "theme"),
        ("text=" + "a" * 41, b"", "40 characters"),
        ("text=%20", b"", "nothing to hide"),
        ("", b"{", "damaged"),
    ],
)
def test_a_bad_request_gets_a_plain_message(client, query, body, cause):
    response = client.post(f"/secret/maze?{query}", data=body)
    assert (response.status_code, response.mimetype) == (400, "text/plain")
    assert cause in response.text


def test_long_words_stay_within_the_cap(client):
    game = client.post("/secret/maze?difficulty=hard&text=" + "W" * 40).json["game"]
    assert max(game["columns"], game["height"]) <= puzzles.MAX_SIDE


@pytest.mark.parametrize("name", ["Mia", "Happy birthday Maximilian"])
def test_a_name_is_made_with_cells_that_a_pen_can_follow_on_a4(client, name):
    made = client.post("/secret/maze", query_string={"text": name}).json
    assert 265 / max(made["game"]["columns"], made["game"]["height"]) > 2.2  # millimetres
    assert (made["narrow"], made["advice"]) == (False, None)


def test_what_was_found_is_the_ink_of_the_maze(client):
    found = client.post("/secret/found", data=WHALE.read_bytes()).json
    ink, whole = (Image.open(io.BytesIO(from_address(found[key]))) for key in ("ink", "picture"))
    assert difference(cropped(np.asarray(ink) < 128), Image.open(WHALE).convert("L")) < 0.05
    assert max(whole.size) == draw.SHOWN_SIDE


def test_a_shape_is_never_read_from_a_file(client):
    refused = client.post("/secret/maze", query_string={"text": "Hi", "shape": str(WHALE)})
    assert (refused.status_code, "heart" in refused.text) == (400, True)


def test_a_huge_saved_maze_is_refused(client):
    picmaze.make(plain=True, size=(201, 2)).save("m.json")
    assert "200 cells" in client.post("/secret/save/gif", data=Path("m.json").read_bytes()).text


def test_a_huge_screen_is_refused(client):
    saved = picmaze.make(plain=True, size=3).save("m.json")[0].read_bytes()
    assert client.post("/secret/save/wallpaper?screen=9000x9000", data=saved).status_code == 400


def test_work_past_the_cap_is_turned_away(client, monkeypatch):
    working, release = threading.Semaphore(0), threading.Event()

    def slow(query, upload):
        working.release()
        release.wait(20)
        raise PicmazeError("Done", "again")

    monkeypatch.setattr(draw, "requested_puzzle", slow)
    monkeypatch.setattr(draw, "QUEUE_SECONDS", 0.05)
    post = lambda: client.application.test_client().post("/secret/maze")  # noqa: E731
    threads = [threading.Thread(target=post) for _ in range(draw.AT_ONCE)]
    for thread in threads:
        thread.start()
        working.acquire()
    assert post().status_code == 503
    release.set()
    for thread in threads:
        thread.join()
    assert post().text == "Done; again."


def test_draw_listens_on_loopback_and_refuses_a_huge_upload_unread():
    with serving(*DRAW) as (url, _):
        assert len(urlsplit(url).path) > 20
        assert fetch(url + "maze", "POST", {"Content-Length": str(10**9)})[0] == 413
        assert fetch(url)[0] == 200


def test_a_port_in_use_gets_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run("draw", "--no-browser", "--port", taken.getsockname()[1]).refused("--port")


def test_draw_keeps_to_one_port_unless_that_is_taken(run, monkeypatch):
    monkeypatch.setattr(Server, "run", lambda _: None)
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


def test_the_page_names_no_option(client):
    Image.new("L", (99, 99), 255).save("blank.png")
    for query, body in (
        ("", Path("blank.png").read_bytes()),
        ("text=\U0010fffd", b""),
        ("", b"<svg"),
    ):
        said = client.post(f"/secret/maze?{query}", data=body)
        assert said.status_code == 400
        assert not re.search(r"--|`|\(", said.text)


def test_scripts_and_downloads_keep_their_types_whatever_the_system_says(client, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".png"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    links = re.findall(r'"((?:static|player)/.*?)"', client.get("/secret/").text)
    kinds = {client.get(f"/secret/{link}").mimetype for link in links}
    assert kinds == {"text/css", "text/javascript"}
    assert client_of(share_pages([WHALE], 60)).get("/secret/0").mimetype == "image/png"


def test_a_class_of_idle_phones_and_stalled_uploads_holds_no_one_up():
    with serving(*DRAW) as (url, _), ExitStack() as phones:
        parts = urlsplit(url)
        for number in range(35 * 6):
            link = phones.enter_context(socket.create_connection(("127.0.0.1", parts.port)))
            head = f"POST {parts.path}maze HTTP/1.1\r\nHost: {parts.netloc}\r\nContent-Length: 99"
            link.sendall(f"{head}\r\n\r\n".encode() * (number < 35))
        assert fetch(url + "maze?text=Hi", "POST")[0] == 200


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
