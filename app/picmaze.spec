# PyInstaller's recipe, which build.py runs. It names no module or data file: it takes all of
# picmaze, and the data of each library that picmaze asks for.
import sys
from pathlib import Path
from importlib.metadata import packages_distributions, requires, version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.utils.hooks import collect_all, collect_data_files, copy_metadata

sys.path.append(SPECPATH)
from licences import write_licences

# Other libraries could use these, but picmaze does not. readline is under the GPL.
UNUSED = ["readline", "tkinter"]

datas, binaries, hiddenimports = collect_all("picmaze", include_py_files=False)
wanted = {canonicalize_name(Requirement(line).name) for line in requires("picmaze")}
for package, owners in packages_distributions().items():
    for owner in {*map(canonicalize_name, owners)} & wanted - {"picmaze", "pyinstaller"}:
        datas += collect_data_files(package, excludes=["**/tests", "**/*.pyi"])
        datas += copy_metadata(owner, recursive=True)
        hiddenimports.append(package)

found = Analysis(
    ["start.py"], datas=datas, binaries=binaries, hiddenimports=hiddenimports, excludes=UNUSED
)
everything = found.scripts + found.pure + found.binaries + found.datas
write_licences([source for _, source, _ in everything], Path(workpath, "licences"))
licences = Tree(str(Path(workpath, "licences")), prefix="licences")

is_mac = sys.platform == "darwin"
program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="picmaze",
    exclude_binaries=True,  # a folder, since one file would unpack itself at every start
    console=not is_mac,
    hide_console="hide-early",  # on Windows, unless it was run from a terminal
)
folder = COLLECT(program, found.binaries, found.datas, licences, name="picmaze")
if is_mac:
    BUNDLE(folder, name="picmaze.app", version=version("picmaze"), info_plist={"LSUIElement": True})
