"""Push files into an album, and make sure that the gallery knows them.

A gallery shows only what is in Android's index of media, and a file that adb pushed is not there
until it has been scanned. No one way to ask for a scan works on every phone, and all of them claim
success. So each is tried in turn, until the index lists the file.
"""

import hashlib
import re
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from picmaze.apps.android.adb import Phone, adb_error, find_phone
from picmaze.errors import Kind, PicmazeError, unreadable
from picmaze.options.checks import StrPath
from picmaze.options.formats import GALLERY_SUFFIXES

# Not /sdcard: Android 11 to 13 would index that on the wrong volume.
ALBUM = "/storage/emulated/0/Pictures/picmaze"
#: Its API level. From this version on, a scan can be asked for and waited on.
ANDROID_11 = 30
#: How long a scan that goes on in the background may take.
INDEXING_SECONDS = 6
#: Between two looks at the index.
POLL_SECONDS = 0.25
#: A leading dot, which hides a file, and the characters that Android does not allow.
REFUSED_IN_NAMES = re.compile(r'^\.|["*:<>?\\|\x00-\x1f\x7f\ud800-\udfff]')


def send(*files: StrPath, device: str | None = None) -> list[str]:
    """Put pictures and videos into the phone's `picmaze` album. Returns their paths there.

    Args:
        *files: PNG, JPEG, GIF, WebP or MP4 files.
        device: The phone's serial number, if several are connected.
    """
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
    api_level = phone.shell("getprop", "ro.build.version.sdk").strip()
    is_old = api_level.isdigit() and int(api_level) < ANDROID_11
    places = []
    for path, digest in zip(paths, digests, strict=True):
        place, already_there = _place_for(phone, path, digest)
        if not already_there:
            phone.push(path, place)
        _index(phone, place, path.stat().st_size, is_old)
        places.append(place)
    return places


def _digest(path: Path) -> str:
    """MD5, which every phone can work out too."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
    except OSError as error:
        raise unreadable(path, error) from error


def _place_for(phone: Phone, path: Path, digest: str) -> tuple[str, bool]:
    """The first name that is free or holds this very file, and which of the two it is."""
    stem = REFUSED_IN_NAMES.sub("_", path.stem)
    for number in count(1):
        numbered = stem if number == 1 else f"{stem}-{number}"
        place = f"{ALBUM}/{numbered}{path.suffix}"
        said = phone.shell("md5sum", place)
        if found := re.match(r"[0-9a-f]{32}", said):
            if found[0] == digest:
                return place, True
        elif "No such file" in said:
            return place, False
        elif "Is a directory" not in said:
            raise adb_error(said)
    raise AssertionError("the numbers never run out")


class _Scan(NamedTuple):
    """One way to ask for a file to be indexed."""

    command: tuple[str, ...]
    #: How long to wait after the command has returned.
    seconds: float


def _scans_for(place: str, is_old: bool) -> list[_Scan]:
    """The quickest comes first."""
    intent = "android.intent.action.MEDIA_SCANNER_SCAN_FILE"
    broadcast = "am", "broadcast", "-a", intent, "-d", f"file://{quote(place)}"
    in_the_background = _Scan(broadcast, INDEXING_SECONDS)
    if is_old:
        return [in_the_background]
    call = "content", "call", "--uri", "content://media", "--method"
    one_file = _Scan((*call, "scan_file", "--arg", place), seconds=0)
    whole_volume = _Scan((*call, "scan_volume", "--arg", "external_primary"), seconds=0)
    return [one_file, in_the_background, whole_volume]


def _index(phone: Phone, place: str, size: int, is_old: bool) -> None:
    for scan in _scans_for(place, is_old):
        phone.shell(*scan.command)
        deadline = time.monotonic() + scan.seconds
        while True:
            if _is_listed(phone, place, size):
                return
            if time.monotonic() >= deadline:
                break
            time.sleep(POLL_SECONDS)
    raise PicmazeError(
        f"{place} is on the phone, but its gallery has not listed it",
        "unlock the phone and send again, or restart it",
    )


def _is_listed(phone: Phone, place: str, size: int) -> bool:
    table = "video" if place.lower().endswith(".mp4") else "images"
    query = "content", "query", "--uri", f"content://media/external/{table}/media"
    quoted_for_sql = place.replace("'", "''")
    rows = phone.shell(*query, "--projection", "_id:_size", "--where", f"_data='{quoted_for_sql}'")
    return bool(re.search(rf"^Row: .*_size={size}\b", rows, re.MULTILINE))
