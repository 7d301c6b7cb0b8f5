# PyInstaller's recipe, which build.py runs. It names no module or data file: it takes all of
# picmaze, and the data of each library that picmaze asks for.
import sys
from importlib.metadata import packages_distributions, requires, version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.utils.hooks import collect_all, collect_data_files, copy_metadata

datas, binaries, hiddenimports = collect_all("picmaze", include_py_files=False)
wanted = {canonicalize_name(Requirement(line).name) for line in requires("picmaze")}
for package, owners in packages_distributions().items():
    for owner in {*map(canonicalize_name, owners)} & wanted - {"picmaze", "pyinstaller"}:
        datas += collect_data_files(package, excludes=["**/tests", "**/*.pyi"])
        datas += copy_metadata(owner, recursive=True)  # which holds the licences too
        hiddenimports.append(package)

found = Analysis(["start.py"], datas=datas, binaries=binaries, hiddenimports=hiddenimports)
is_mac = sys.platform == "darwin"
program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="picmaze",
    exclude_binaries=True,  # a folder, since one file would unpack itself at every start
    console=not is_mac,
    hide_console="hide-early",  # on Windows, unless it was run from a terminal
)
folder = COLLECT(program, found.binaries, found.datas, name="picmaze")
if is_mac:
    BUNDLE(folder, name="picmaze.app", version=version("picmaze"), info_plist={"LSUIElement": True})
