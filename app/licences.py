"""Gather the licence of everything that goes into the app. `picmaze.spec` calls this.

PyInstaller knows where each bundled file came from. That is an installed package, Python itself,
or a library of the system that builds the app; and each of those has its licence near at hand.
"""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

import shapely

LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|^OFL", re.IGNORECASE)
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()
#: Debian keeps the full texts of the GPL and others here, and its packages refer to them.
COMMON_TEXTS = Path("/usr/share/common-licenses")
NOT_FOUND = "No licence was found for"

INTRODUCTION = f"""\
picmaze is under the MIT licence. This app also holds the parts that are listed below, each with its
version and where its source code is. Each has a folder here with its licence.

Some are under the GPL or the LGPL. If you pass the app on, you must offer their source code too:

- x265 (GPL), libheif and libde265 (LGPL), within pillow_heif, whose folder says where each is
- GEOS (LGPL), within shapely: https://github.com/libgeos/geos/tree/{shapely.geos_version_string}
- fpdf2 (LGPL), and any library of the system whose licence says so

"""


class Part(NamedTuple):
    name: str
    version: str
    source: str
    licences: tuple[Path, ...]


def write_licences(bundled: Iterable[str], folder: Path) -> None:
    """Fill the folder anew, given the path that each of the app's files was taken from."""
    files = {Path(path).resolve() for path in bundled if Path(path).is_absolute()}
    parts = {_python()}
    for package in distributions():
        own = {Path(file.locate()).resolve() for file in package.files or ()}
        if own & files or package.name == "picmaze":
            parts.add(_package(package))
        files -= own
    project = Path(__file__).resolve().parent.parent
    unknown = []
    for file in sorted(files):
        if file.is_relative_to(project) or _is_pythons(file):
            continue
        if part := _system_library(file):
            parts.add(part)
        else:
            unknown.append(f"{NOT_FOUND} {file.name}, a library of the system that built the app\n")

    shutil.rmtree(folder, ignore_errors=True)
    for part in parts:
        _copy_licences(part, folder / part.name)
    if COMMON_TEXTS.is_dir():
        shutil.copytree(COMMON_TEXTS, folder / COMMON_TEXTS.name)
    listed = [f"{part.name} {part.version}: {part.source}\n" for part in parts]
    text = INTRODUCTION + "".join(sorted(listed, key=str.lower) + unknown)
    (folder / "README.txt").write_text(text, "utf-8")


def _copy_licences(part: Part, folder: Path) -> None:
    """They are numbered, since a package may have many that are called LICENSE."""
    folder.mkdir(parents=True)
    for number, licence in enumerate(part.licences, 1):
        shutil.copyfile(licence, folder / f"{number}-{licence.name}")


def _python() -> Part:
    places = STANDARD_LIBRARY / "LICENSE.txt", Path(sys.base_prefix, "LICENSE.txt")
    licence = next(place for place in places if place.exists())
    return Part("Python", platform.python_version(), "https://www.python.org", (licence,))


def _is_pythons(file: Path) -> bool:
    """On Windows, Python's own licence covers the libraries that it comes with."""
    is_interpreter = "python" in file.name.lower()
    comes_with_it = sys.platform == "win32" and file.is_relative_to(Path(sys.base_prefix).resolve())
    return file.is_relative_to(STANDARD_LIBRARY) or is_interpreter or comes_with_it


def _package(package: Distribution) -> Part:
    files = package.files or []
    licences = [
        file
        for file in files
        if any(map(LICENCE_NAME.search, file.parts)) and file.suffix not in (".py", ".pyc")
    ]
    # A package that has no licence's text at least names one in its metadata.
    licences = licences or [file for file in files if file.name == "METADATA"]
    links = package.metadata.get_all("Project-URL", []) + package.metadata.get_all("Home-page", [])
    to_the_code = [link for link in links if re.search("source|repository|code|git", link, re.I)]
    source = next(iter(to_the_code + links), "no address is given").rpartition(", ")[2]
    return Part(package.name, package.version, source, tuple(Path(f.locate()) for f in licences))


def _system_library(file: Path) -> Part | None:
    """As Debian or Ubuntu knows it. Its list may have /usr/lib under its other name, /lib."""
    if not shutil.which("dpkg-query"):
        return None
    owners = _dpkg("--search", f"*{str(file).removeprefix('/usr')}")
    if not owners:
        return None
    owner, _, _ = owners.partition(": ")
    fields = "${Package}\t${Version}\t${source:Package}"
    name, version, source = _dpkg("--show", "--showformat", fields, owner).split("\t")
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    licence = Path("/usr/share/doc", name, "copyright")
    return Part(name, version, f"the source package {source} of {system}", (licence,))


def _dpkg(*arguments: str) -> str:
    command = ["dpkg-query", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout
