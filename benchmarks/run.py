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
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

HERE = Path(__file__).resolve().parent
BOOK = HERE.parent / "samples" / "book.toml"
PICMAZE = [sys.executable, "-m", "picmaze"]
SKELETONIZE = "from skimage.morphology import skeletonize"
BOUNDARY = "between-the-parts-of-an-order"


@dataclass
class Job:
    name: str
    command: str = ""
    python: str = ""
    #: A path on the web page, and the picture and the options to post to it.
    web: tuple[str, str, dict[str, object]] | None = None
    runs: int = 5


def _flags(options: dict[str, object]) -> str:
    return " ".join(f"--{k}" if v is True else f"--{k} '{v}'" for k, v in options.items())


def making(name: str, picture: str, web: bool = True, runs: int = 5, **options: object) -> Job:
    out = options.pop("out", "m.png")
    flags = _flags(options)
    python = f"make({picture or None!r}, seed=1, **{options}).save({out!r})"
    post = ("maze", picture, options) if web else None
    return Job(name, f"make {picture} --seed 1 {flags} -o {out}", python, post, runs)


def filming(
    name: str,
    command: str,
    out: str,
    web: str = "",
    runs: int = 2,
    picture: str = "doodle.png",
    **options: object,
) -> Job:
    python = f"make({picture!r}, seed=1, **{options}).{command}({out!r})"
    post = (f"save/{web}", picture, options) if web else None
    return Job(name, f"{command} {picture} --seed 1 {_flags(options)} -o {out}", python, post, runs)


#: Each with its usual size, at which it is measured through every interface.
FEATURES = {
    "curved doodle": ("doodle.png", {"grid": "curved"}, 60),
    "doodle in a heart": ("doodle.png", {"shape": "heart"}, 90),
    "plain curved heart": ("", {"plain": True, "shape": "heart", "grid": "curved"}, 40),
    "portrait": ("pet.jpg", {}, 200),
}
#: Sides with ten times the cells, and the largest.
LARGER = {
    name: (round(side * 10**0.5), 500 if "grid" in options else 1000)
    for name, (_, options, side) in FEATURES.items()
}

#: What is made off the page, at 40 cells.
THINGS = "--for plotter -o m.svg", "-o m.dxf", "-o m.stl", "-o m.3mf", "-o m.tmj"

JOBS = [
    Job("help", "--help", runs=15),
    making("doodle", "doodle.png"),
    making("silhouette", "shape.png"),
    making("12 MP photo", "photo.jpg"),
    making("200 MP photo", "huge.jpg", runs=2),
    making("12 MP photo, HEIC", "photo.heic"),
    making("200 MP photo, HEIC", "huge.heic", runs=2),
    making("SVG", "doodle.svg"),
    making("text", "", text="Happy birthday"),
    *(making(f"doodle, {a}", "doodle.png", False, 3, algorithm=a) for a in ("kruskal", "dfs")),
    *(
        making(f"doodle to {kind}", "doodle.png", False, 3, out=f"m.{kind}")
        for kind in ("svg", "pdf", "json", "txt", "html")
    ),
    *(
        making(f"{name}, {side} cells", picture, side == 100, 2, size=side)
        for name, picture in (("doodle", "doodle.png"), ("silhouette", "shape.png"))
        for side in (100, 316, 1000)
    ),
    *(
        making(
            name + f", {side} cells" * bool(side),
            picture,
            not side and bool(picture),
            1 if side else 5,
            **options,
            **{"size": side} if side else {},
        )
        for name, (picture, options, _) in FEATURES.items()
        for side in (None, *LARGER[name])
    ),
    *(Job(f"doodle, `{it}`", f"make doodle.png --seed 1 --size 40 {it}") for it in THINGS),
    making("plain, 30 cells", "", False, plain=True),
    making("plain, 1000 cells, to svg", "", False, 3, plain=True, size=1000, out="poster.svg"),
    *(
        Job(f"plain, 1000 cells, {a}", python=f"make(plain=True, size=1000, algorithm={a!r})")
        for a in ("walk", "kruskal", "dfs")
    ),
    filming("animate to gif", "animate", "m.gif", "gif"),
    *(filming(f"animate to {out}", "animate", out) for out in ("m.webp", "m.mp4", "f/%04d.png")),
    filming("curved, animate to gif", "animate", "m.gif", "gif", grid="curved"),
    filming("portrait, animate to gif", "animate", "m.gif", picture="pet.jpg"),
    filming("wallpaper", "wallpaper", "w.png", "wallpaper?screen=1080x2400", 5),
    *(filming(f"wallpaper to {out}", "wallpaper", out) for out in ("w.gif", "w.mp4", "w/%04d.png")),
    Job(
        "one sheet",
        "sheets saved.json -o s.pdf",
        "sheets('saved.json', 's.pdf')",
        ("save/pdf", "saved.json", {"seed": ""}),
        3,
    ),
    Job(
        "100 puzzles", "sheets folder -o 100.pdf", "sheets('folder', 's.pdf', workers=None)", runs=2
    ),
    Job("the sample book and its cover", f"sheets '{BOOK}' -o b.pdf --cover c.pdf", runs=2),
    Job("1,000 puzzles", "sheets folder --count 10 -o 1000.pdf", runs=1),
    Job("300-frame GIF, drawn and encoded", python="film('ours.gif')"),
    Job("300-frame GIF, encoded", python="our_gif()"),
    Job("peer: Pillow, given the RGB frames", python="pillow_gif('RGB')", runs=1),
    Job("peer: Pillow, given the palette frames", python="pillow_gif('P')"),
    Job("peer: labmaze, 1000 cells", python="labmaze()"),
]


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


def targets(times: dict[str, dict[str, float]]) -> list[tuple[str, float, str]]:
    def command(name: str) -> float:
        return times[name]["command"]

    def warm(name: str) -> float:
        return times[name]["python"]

    def size(path: str) -> float:
        return Path(path).stat().st_size / 1e6

    click, skimage = (
        best_spawn([sys.executable, "-c", code], 9)[0] for code in ("import click", SKELETONIZE)
    )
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
        ("doodle, command / importing `skeletonize`", doodle / skimage, "≤ 2.5"),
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
        ("portrait / doodle", command("portrait") / doodle, "≤ 3"),
        (
            "curves, shapes and portraits: worst growth in time or memory, for ten times the cells",
            max(growth),
            "≤ 10",
        ),
        *(
            (f"labmaze / plain 1000, {name}", labmaze / warm(f"plain, 1000 cells, {name}"), target)
            for name, target in (("dfs", "≥ 12"), ("walk", "≥ 4"), ("kruskal", "≥ 4"))
        ),
        ("plain 1000 to SVG / labmaze", command("plain, 1000 cells, to svg") / labmaze, "≤ 3.5"),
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
        ("Pillow on palette frames / our drawing and encoding", pillow / gif, "see below"),
        (
            "our GIF's size / Pillow's smaller",
            size("ours.gif") / min(size("pillow-RGB.gif"), size("pillow-P.gif")),
            "≤ 1",
        ),
        ("MP4 live wallpaper / doodle", command("wallpaper to w.mp4") / doodle, "≤ 4"),
        ("live wallpaper, MB of memory", max(films), "≤ 250"),
        ("100 puzzles / doodle", command("100 puzzles") / doodle, "≤ 10"),
        ("100 puzzles, MB of PDF", size("100.pdf"), "≤ 5"),
        ("1,000 puzzles / 100", command("1,000 puzzles") / command("100 puzzles"), "≤ 11"),
    ]


def main(seed: int) -> None:
    spawn([sys.executable, str(HERE / "inputs.py"), str(seed)])
    spawn([*PICMAZE, "make", "doodle.png", "--seed", "1", "-o", "saved.json"])
    print(f"Inputs drawn with seed {seed}.\n")
    print("| Job | Command, s | Python, s | Web page, s | Peak MB |\n|---|--:|--:|--:|--:|")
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
    for name, value, target in targets(times):
        print(f"| {name} | {value:.{2 if value < 10 else 1 if value < 100 else 0}f} | {target} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(10**6))
