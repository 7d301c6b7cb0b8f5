"""Push files into an album, and make sure that the gallery knows them."""

import hashlib
import re
import time
from itertools import count
from pathlib import Path
from urllib.parse import quote

from picmaze.apps.android.adb import Phone, adb_error, find_phone
from picmaze.errors import Kind, PicmazeError, unreadable
from picmaze.options.checks import StrPath
from picmaze.options.formats import GALLERY_SUFFIXES

# Not /sdcard: Android 11 to 13 would index that on the wrong volume.
ALBUM = "/storage/emulated/0/Pictures/picmaze"
ANDROID_11 = 30
INDEXING_SECONDS = 6  # for each way of asking
REFUSED_IN_NAMES = re.compile(r'^\.|["*:<>?\\|\x00-\x1f\x7f\ud800-\udfff]')


def send(*files: StrPath, device: str | None = None) -> list[str]:
    """Put pictures and videos into the phone's `picmaze` album. Returns their paths there."""
    paths = [Path(file) for file in files]
    for path in paths:
        if path.suffix.lower() not in GALLERY_SUFFIXES:
            raise PicmazeError(
                f"Galleries do not show {path.name}",
                "send a PNG, JPEG, GIF, WebP or MP4",
                Kind.CANNOT_SEND,
            )
    digests = [_digest(path) for path in paths]
    phone = find_phone(device)
    release = phone.shell("getprop", "ro.build.version.sdk").strip()
    modern = not release.isdigit() or int(release) >= ANDROID_11
    places = []
    for path, digest in zip(paths, digests, strict=True):
        place, already_there = _place_for(phone, path, digest)
        if not already_there:
            phone.push(path, place)
        _index(phone, place, path.stat().st_size, modern)
        places.append(place)
    return places


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
    except OSError as error:
        raise unreadable(path, error) from error


def _place_for(phone: Phone, path: Path, digest: str) -> tuple[str, bool]:
    """The first name that is free or holds this very file, and which of the two it is."""
    stem = REFUSED_IN_NAMES.sub("_", path.stem)
    for number in count(1):
        place = f"{ALBUM}/{stem}{f'-{number}' if number > 1 else ''}{path.suffix}"
        said = phone.shell("md5sum", place)
        if found := re.match(r"[0-9a-f]{32}", said):
            if found[0] == digest:
                return place, True
        elif "No such file" in said:
            return place, False
        elif "Is a directory" not in said:
            raise adb_error(said)
    raise AssertionError


def _index(phone: Phone, place: str, size: int, modern: bool) -> None:
    """Ask for a media scan in each way, until the file is listed. They all claim success."""
    call = ("content", "call", "--uri", "content://media", "--method")
    scan = "android.intent.action.MEDIA_SCANNER_SCAN_FILE"
    broadcast = ("am", "broadcast", "-a", scan, "-d", f"file://{quote(place)}")
    whole_volume = (*call, "scan_volume", "--arg", "external_primary")
    ways = (
        [(*call, "scan_file", "--arg", place), broadcast, whole_volume] if modern else [broadcast]
    )
    for way in ways:
        phone.shell(*way)
        deadline = time.monotonic() + INDEXING_SECONDS * (way is broadcast)  # others block
        while not (listed := _is_listed(phone, place, size)) and time.monotonic() < deadline:
            time.sleep(0.25)
        if listed:
            return
    raise PicmazeError(
        f"{place} is on the phone, but its gallery has not listed it",
        "unlock the phone and send again, or restart it",
    )


def _is_listed(phone: Phone, place: str, size: int) -> bool:
    table = "video" if place.lower().endswith(".mp4") else "images"
    literal = place.replace("'", "''")
    rows = phone.shell(
        *("content", "query", "--uri", f"content://media/external/{table}/media"),
        *("--projection", "_id:_size", "--where", f"_data='{literal}'"),
    )
    return bool(re.search(rf"^Row: .*_size={size}\b", rows, re.MULTILINE))
