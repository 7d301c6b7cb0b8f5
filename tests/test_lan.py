"""A computer and a phone on one network: two network namespaces that the test makes and joins."""

import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from helpers import DRAW, serving

COMPUTER, PHONE = "192.168.77.1", "192.168.77.2"
#: Sends a method to an address, and writes out the status and then the body.
FETCH = """
import http.client, sys, urllib.parse
method, url = sys.argv[1], urllib.parse.urlsplit(sys.argv[2])
connection = http.client.HTTPConnection(url.netloc, timeout=100)
connection.request(method, url.path)
response = connection.getresponse()
sys.stdout.buffer.write(b"%d" % response.status + response.read())
"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


@pytest.fixture(scope="module")
def hosts():
    """For each address, what goes before a command to run it there. Neither can reach elsewhere."""
    if not shutil.which("ip"):
        pytest.skip("needs Linux's ip")
    names = {address: f"picmaze-{secrets.token_hex(4)}" for address in (COMPUTER, PHONE)}
    with ExitStack() as made:
        for name in names.values():
            try:
                ip(f"netns add {name}")
            except subprocess.CalledProcessError:
                pytest.skip("needs the right to make network namespaces")
            made.callback(ip, f"netns delete {name}")
        ip(f"-n {names[COMPUTER]} link add wlan0 type veth peer wlan0 netns {names[PHONE]}")
        for address, name in names.items():
            ip(f"-n {name} address add {address}/24 dev wlan0")
            ip(f"-n {name} link set wlan0 up")
            ip(f"-n {name} link set lo up")
        yield {address: ["ip", "netns", "exec", name] for address, name in names.items()}


def from_the_phone(hosts, method, url):
    assert urlsplit(url).hostname == COMPUTER
    command = [*hosts[PHONE], sys.executable, "-c", FETCH, method, url]
    answer = subprocess.run(command, check=True, capture_output=True).stdout
    return int(answer[:3]), answer[3:]


@pytest.mark.slow
def test_a_phone_makes_a_maze_at_the_whole_address_and_cannot_quit(hosts):
    with serving(*DRAW, "--lan", within=hosts[COMPUTER]) as (first, process):
        url = first if COMPUTER in first else process.stdout.readline().strip()
        assert from_the_phone(hosts, "GET", url)[0] == 200
        status, body = from_the_phone(hosts, "POST", url + "save/picture")
        assert (status, body[:4]) == (200, b"\x89PNG")
        assert from_the_phone(hosts, "GET", f"http://{urlsplit(url).netloc}/")[0] == 404
        assert from_the_phone(hosts, "POST", url + "quit")[0] == 403


def test_a_phone_saves_a_file_that_is_sent(hosts):
    Path("maze.pdf").write_bytes(b"pages")
    with serving("send", "--qr", "maze.pdf", within=hosts[COMPUTER]) as (url, _):
        assert b"maze.pdf" in from_the_phone(hosts, "GET", url)[1]
        assert from_the_phone(hosts, "GET", url + "0") == (200, b"pages")
