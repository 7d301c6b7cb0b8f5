"""Build the app for this system, and an archive of it, in dist/:  python3 app/build.py"""

import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

os.chdir(Path(__file__).resolve().parent.parent)
# An environment of its own, so that the app holds what picmaze needs and nothing else.
venv.create("build/venv", with_pip=True, clear=True)
python = Path("build/venv", "Scripts" if os.name == "nt" else "bin", "python")
for command in (
    "pip install -q .[app]",
    "PyInstaller -y --clean --log-level WARN app/picmaze.spec",
):
    subprocess.run([python, "-m", *command.split()], check=True)

name = f"dist/picmaze-{platform.system()}-{platform.machine()}".lower()
app = "picmaze.app" if sys.platform == "darwin" else "picmaze"
# Only tar keeps the links and permissions that macOS and Linux need.
print(shutil.make_archive(name, "zip" if os.name == "nt" else "gztar", "dist", app))
