"""Time every feature through every interface, beside its peers. Prints Markdown tables.

    python benchmarks/run.py [SEED]

Needs the `bench` extra, and Linux or macOS. Nothing heavy is imported here, because a child
process's peak memory starts from its parent's.
"""

import json
import os
import random
import shlex
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from jobs import JOBS, LARGER, THINGS, Job

HERE = Path(__file__).resolve().parent
PICMAZE = [sys.executable, "-m", "picmaze"]
SKELETONIZE = "from skimage.morphology import skeletonize"
BOUNDARY = "between-the-parts-of-an-order"


def spawn(command: list[str]) -> tuple[float, float, str]:
    """Seconds, the largest process's peak megabytes, and what was printed."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {shlex.join(command)}")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return time.perf_counter() - began, usage.ru_maxrss / unit, printed


def best_spawn(command: list[str], runs: int) -> tuple[float, float]:
    results = [spawn(command) for _ in range(runs)]
    return min(result[0] for result in results), min(result[1] for result in results)


def post(url: str, path: str, picture: str, options: dict[str, object]) -> float:
    """The server remembers its last few mazes, so each order has a field that makes it new."""
    fields = {"seed": 1, "time": time.time()} | options
    parts = [f'"{name}"\r\n\r\n{value}'.encode() for name, value in fields.items()]
    parts += [b'"file"; filename="x"\r\n\r\n' + Path(picture).read_bytes()] if picture else []
    head = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name=".encode()
    body = b"".join(head + part + b"\r\n" for part in parts) + f"--{BOUNDARY}--\r\n".encode()
    headers = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
    began = time.perf_counter()
    build_opener(ProxyHandler({})).open(Request(url + path, body, headers)).read()
    return time.perf_counter() - began


def measure(job: Job, url: str) -> dict[str, float]:
    figures = {}
    if job.python:
        warm = [sys.executable, str(HERE / "warm.py"), job.python, str(job.runs)]
        _, figures["python MB"], printed = spawn(warm)
        figures["python"] = json.loads(printed)
    if job.command:
        figures["command"], figures["MB"] = best_spawn(PICMAZE + shlex.split(job.command), job.runs)
    if job.web:
        figures["web"] = min(post(url, *job.web) for _ in range(job.runs))
    return figures


def targets(
    times: dict[str, dict[str, float]], click: float, skimage: float
) -> list[tuple[str, float, str]]:
    def command(name: str) -> float:
        return times[name]["command"]

    def warm(name: str) -> float:
        return times[name]["python"]

    def size(path: str) -> float:
        return Path(path).stat().st_size / 1e6

    doodle, labmaze = command("doodle"), warm("peer: labmaze, 1000 cells")
    gif = warm("300-frame GIF, drawn and encoded")
    pillow = warm("peer: Pillow, given the palette frames")
    steps = [
        time_of(f"{name}, {large} cells") / time_of(f"{name}, {small} cells")
        for time_of in (command, warm)
        for name in ("doodle", "silhouette")
        for small, large in ((100, 316), (316, 1000))
    ]
    growth = [
        (times[f"{name}, {tenfold} cells"][figure] / times[name][figure])
        for name, (tenfold, _) in LARGER.items()
        for figure in ("python", "MB")
    ]
    posters = [times[f"{name}, 1000 cells"] for name in ("doodle", "silhouette")]
    huge = [times[name]["MB"] for name in ("200 MP photo", "200 MP photo, HEIC")]
    films = [times[f"wallpaper to {out}"]["MB"] for out in ("w.gif", "w.mp4", "w/%04d.png")]
    return [
        ("`--help` / `import click`", command("help") / click, "≤ 3"),
        ("doodle, command / importing `skeletonize`", doodle / skimage, "≤ 1.3"),
        ("doodle, Python / that import", warm("doodle") / skimage, "≤ 1"),
        ("doodle, web page / that import", times["doodle"]["web"] / skimage, "≤ 1"),
        ("12 MP photo / doodle", command("12 MP photo") / doodle, "≤ 1.5"),
        ("the same, as HEIC", command("12 MP photo, HEIC") / doodle, "≤ 1.5"),
        ("200 MP photo, JPEG or HEIC, MB of memory", max(huge), "≤ 500"),
        ("curved doodle / doodle", command("curved doodle") / doodle, "≤ 1.6"),
        ("its GIF / doodle", command("curved, animate to gif") / doodle, "≤ 3"),
        (
            "slowest machine's file / doodle",
            max(command(f"doodle, `{it}`") for it in THINGS) / doodle,
            "≤ 2",
        ),
        ("doodle in the walls / doodle", command("doodle in the walls") / doodle, "≤ 2.5"),
        ("engraving / doodle", command("engraving") / doodle, "≤ 2.5"),
        ("250,000 hexagons / squares, to SVG", command("500 hex") / command("500 square"), "≤ 3"),
        ("scene / doodle", command("subject, age 6") / doodle, "≤ 2"),
        ("photo, cut out / doodle", command("photo, cut out") / doodle, "≤ 7"),
        ("walls, 240 cells / doodle", command("doodle in the walls, 240 cells") / doodle, "≤ 12"),
        ("curved, 500 cells / doodle", command("curved doodle, 500 cells") / doodle, "≤ 10"),
        ("portrait / doodle", command("portrait") / doodle, "≤ 3"),
        (
            "curves, shapes, photos, walls: worst growth in time or memory, for tenfold cells",
            max(growth),
            "≤ 10",
        ),
        *(
            (f"labmaze / plain 1000, {name}", labmaze / warm(f"plain, 1000 cells, {name}"), target)
            for name, target in (("walk", "≥ 6.4"), ("kruskal", "≥ 6.4"), ("dfs", "≥ 24"))
        ),
        ("plain 1000 to SVG / labmaze", command("plain, 1000 cells, to svg") / labmaze, "≤ 1.2"),
        ("that SVG, MB", size("poster.svg"), "≤ 10"),
        ("worst tenfold step in cells", max(steps), "≤ 12"),
        ("1000-cell poster / doodle", max(p["command"] for p in posters) / doodle, "≤ 4"),
        ("1000-cell poster, MB of memory", max(p["MB"] for p in posters), "≤ 1000"),
        (
            "Pillow on RGB frames / our drawing and encoding",
            warm("peer: Pillow, given the RGB frames") / gif,
            "≥ 2",
        ),
        ("Pillow on palette frames / our encoding", pillow / warm("300-frame GIF, encoded"), "≥ 2"),
        ("Pillow on palette frames / our drawing and encoding", pillow / gif, ""),
        (
            "our GIF's size / Pillow's smaller",
            size("ours.gif") / min(size("pillow-RGB.gif"), size("pillow-P.gif")),
            "≤ 1",
        ),
        ("MP4 live wallpaper / doodle", command("wallpaper to w.mp4") / doodle, "≤ 3.5"),
        ("live wallpaper, MB of memory", max(films), "≤ 250"),
        ("100 puzzles of 100 pictures / doodle", command("100 puzzles") / doodle, "≤ 8"),
        ("100 puzzles of 5 pictures / doodle", command("100 of 5 pictures") / doodle, "≤ 8"),
        ("children's book of 30 / doodle", command("children's book") / doodle, "≤ 12"),
        ("100 puzzles, MB of PDF", size("100.pdf"), "≤ 5"),
        ("GIF of ten times the frames / GIF", warm("long GIF") / warm("animate to gif"), "≤ 10"),
        ("1,000 puzzles / 100", command("1,000 puzzles") / command("100 puzzles"), "≤ 11"),
    ]


def main(seed: int) -> None:
    spawn([sys.executable, str(HERE / "inputs.py"), str(seed)])
    spawn([*PICMAZE, "make", "doodle.png", "--seed", "1", "-o", "saved.json"])
    print(f"Inputs drawn with seed {seed}.\n")
    print("| Job | Command, s | Python, s | Web page, s | Peak MB |\n|---|--:|--:|--:|--:|")
    # Just before the jobs that they are compared with, as a machine's speed drifts.
    imports = [best_spawn([sys.executable, "-c", it], 9)[0] for it in ("import click", SKELETONIZE)]
    times, serve = {}, [*PICMAZE, "draw", "--no-browser"]
    with subprocess.Popen(
        serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            url = server.stdout.readline().strip()
            for job in JOBS:
                times[job.name] = got = measure(job, url)
                cells = [f"{got[k]:.2f}" if k in got else "" for k in ("command", "python", "web")]
                memory = got.get("MB") or got["python MB"]
                print(f"| {job.name} | {' | '.join(cells)} | {memory:.0f} |", flush=True)
        finally:
            server.terminate()
    print("\n| Figure | Measured | Target |\n|---|--:|--:|")
    for name, value, target in targets(times, *imports):
        print(f"| {name} | {value:.{2 if value < 10 else 1 if value < 100 else 0}f} | {target} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(10**6))
