"""Talk to one phone through `adb`, the Android Debug Bridge, and explain whatever goes wrong."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from picmaze.errors import Kind, PicmazeError, Problem

#: Seconds for one command.
TIMEOUT = 20
#: Bytes a second, over poor Wi-Fi. A large file gets this much more time.
SLOWEST_PUSH = 200_000

NO_PHONE = Problem(
    "No phone is connected", "plug it in and turn on USB debugging", Kind.CANNOT_SEND
)
UNAUTHORISED = Problem(
    "The phone has not authorised this computer", "unlock it and accept its prompt"
)
#: Words in adb's complaints, and what each means for the user.
ADB_ERRORS = {
    "unauthorized": UNAUTHORISED,
    "authorizing": UNAUTHORISED,
    "offline": Problem("The phone is offline", "plug it in again, or run adb connect again"),
    "connecting": Problem("The phone is still connecting", "try again in a moment"),
    "no permissions": Problem(
        "You may not use the phone's USB port", "add a udev rule or join plugdev"
    ),
    "no space left": Problem("The phone's storage is full", "free some space and send again"),
    "no devices": NO_PHONE,
    "' not found": NO_PHONE,
}


def _adb(*arguments: str, seconds: float | None = None) -> subprocess.CompletedProcess[str]:
    """Its output and its complaints come back together."""
    program = shutil.which("adb")
    if not program:
        raise PicmazeError(
            "adb is not installed", "install Android's platform tools", Kind.CANNOT_SEND
        )
    try:
        return subprocess.run(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=seconds or TIMEOUT,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise PicmazeError("The phone stopped answering", "reconnect it and try again") from None
    except OSError as error:
        raise PicmazeError(f"adb would not start ({error.strerror})", "install it again") from error


def adb_error(said: str) -> PicmazeError:
    """A complaint in plain words, if it is a known one; or else its last line."""
    for words, problem in ADB_ERRORS.items():
        if words in said.lower():
            return PicmazeError.of(problem)
    lines = said.strip().splitlines() or ["nothing"]
    return PicmazeError(f"The phone said: {lines[-1]}", "reconnect it and try again")


@dataclass(frozen=True)
class Phone:
    serial: str

    def shell(self, *words: str) -> str:
        """Run a command and return its output, since its exit status cannot be trusted."""
        # The phone parses the line again, so it is quoted here.
        done = _adb("-s", self.serial, "shell", shlex.join(words))
        if done.returncode and done.stdout.startswith(("adb:", "error:")):
            raise adb_error(done.stdout)
        return done.stdout

    def push(self, file: Path, place: str) -> None:
        """Copy a file to this path on the phone."""
        seconds = TIMEOUT + file.stat().st_size / SLOWEST_PUSH
        source = str(file.absolute())
        done = _adb("-s", self.serial, "push", source, place, seconds=seconds)
        if done.returncode:
            # Without the names, as one such as offline.png would pass for a known complaint.
            raise adb_error(done.stdout.replace(place, "").replace(source, ""))

    def screen(self) -> tuple[int, int]:
        """The size in use: an override, if there is one, comes last."""
        sizes = re.findall(r"size: (\d+)x(\d+)", self.shell("wm", "size"))
        if not sizes:
            raise PicmazeError(
                "The phone did not tell its screen's size", "give `screen` WIDTHxHEIGHT"
            )
        width, height = sizes[-1]
        return int(width), int(height)


def find_phone(serial: str | None) -> Phone:
    """The one that is named, here or in ANDROID_SERIAL; or else the only one."""
    listing = _adb("devices")
    if listing.returncode:
        raise adb_error(listing.stdout)
    # Each phone has a line: its serial number, a tab, and its state. "device" means ready.
    states = dict(re.findall(r"^(.+?)\t(.+?)\s*$", listing.stdout, re.MULTILINE))
    serial = serial or os.environ.get("ANDROID_SERIAL")
    if not states:
        raise PicmazeError.of(NO_PHONE)
    if serial and serial not in states:
        raise PicmazeError(
            f"Phone {serial} is not connected", f"give `device` one of {', '.join(states)}"
        )
    if not serial and len(states) > 1:
        raise PicmazeError(
            "Several phones are connected", f"give `device` one of {', '.join(states)}"
        )
    serial = serial or next(iter(states))
    if states[serial] != "device":
        raise adb_error(states[serial])
    return Phone(serial)
