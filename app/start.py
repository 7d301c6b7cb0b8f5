"""The app's entry: the page with no arguments, and the command with any."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker does its work here, and goes no further
    # A browser or adb must get the system's libraries, so each copy of the app finds its own anew.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = usual
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.argv[1:]:
        from picmaze.apps.cli import main

        main()
    else:
        from picmaze.apps.desktop import open_page

        open_page([sys.executable])
