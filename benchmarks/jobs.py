"""The jobs that are timed, on the files that inputs.py draws."""

from dataclasses import dataclass
from pathlib import Path

BOOK = Path(__file__).resolve().parent.parent / "samples" / "book.toml"


@dataclass
class Job:
    name: str
    command: str = ""
    python: str = ""
    #: A path on the web page, and the picture and the options to post to it.
    web: tuple[str, str, dict[str, object]] | None = None
    runs: int = 5


def _flags(options: dict[str, object]) -> str:
    return " ".join(_flag(name.replace("_", "-"), value) for name, value in options.items())


def _flag(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name} '{value}'"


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


#: Each with its usual size, at which it is measured through every interface, and its largest.
FEATURES = {
    "curved doodle": ("doodle.png", {"grid": "curved"}, 60, 500),
    "doodle in a heart": ("doodle.png", {"shape": "heart"}, 90, 1000),
    "plain curved heart": ("", {"plain": True, "shape": "heart", "grid": "curved"}, 40, 500),
    "portrait": ("pet.jpg", {"cut_out": False}, 200, 1000),
    "doodle in the walls": ("doodle.png", {"picture_in": "walls"}, 34, 240),
    "scene": ("", {"subject": "turtle", "picture_in": "scene"}, 24, 120),
    "engraving": ("pet.jpg", {"picture_in": "walls", "cut_out": False}, 76, 240),
}
#: Sides with ten times the cells, and the largest.
LARGER = {name: (round(side * 10**0.5), most) for name, (*_, side, most) in FEATURES.items()}

#: What is made off the page, at 40 cells.
THINGS = "--for plotter -o m.svg", "-o m.dxf", "-o m.stl", "-o m.3mf", "-o m.tmj"
FIVE = " ".join(f"folder/{number}.png" for number in range(5))
FOR_CHILDREN = "--subject animals --puzzles 30 --age 5-8 --kdp --paper 8.5x11"

JOBS = [
    Job("help", "--help", runs=15),
    making("doodle", "doodle.png", runs=9),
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
            not side and bool(picture) and "cut_out" not in options,
            1 if side else 5,
            **options,
            **{"size": side} if side else {},
        )
        for name, (picture, options, *_) in FEATURES.items()
        for side in dict.fromkeys([None, *LARGER[name]])
    ),
    *(Job(f"doodle, `{it}`", f"make doodle.png --seed 1 --size 40 {it}") for it in THINGS),
    making("subject, age 6", "", True, subject="turtle", age=6, paper="a4", out="m.pdf"),
    making("drawing, age 5", "photo.jpg", False, age=5, out="m.pdf"),
    making("photo, cut out", "person.jpg", False, 3),
    making("name", "", False, text="Oliver", shape="picture", out="m.pdf"),
    making("quiz", "", False, 3, quiz="add-to-20", out="m.pdf"),
    making("worksheet", "", False, trail="rabbit", age=6, out="m.pdf"),
    *(
        making(f"500 {grid}", "", False, 3, plain=True, size=500, grid=grid, out="m.svg")
        for grid in ("square", "hex", "triangle", "round")
    ),
    making("plain, 30 cells", "", False, plain=True),
    making("plain, 1000 cells, to svg", "", False, 3, plain=True, size=1000, out="poster.svg"),
    *(
        Job(f"plain, 1000 cells, {a}", python=f"make(plain=True, size=1000, algorithm={a!r})")
        for a in ("walk", "kruskal", "dfs")
    ),
    filming("animate to gif", "animate", "m.gif", "gif"),
    *(filming(f"animate to {out}", "animate", out) for out in ("m.webp", "m.mp4", "f/%04d.png")),
    Job("long GIF", python="make('doodle.png', seed=1).animate('m.gif', seconds=140)", runs=1),
    filming("walls, animate to gif", "animate", "m.gif", "gif", picture_in="walls"),
    filming("curved, animate to gif", "animate", "m.gif", "gif", grid="curved"),
    filming("portrait, animate to gif", "animate", "m.gif", picture="pet.jpg", cut_out=False),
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
    Job("100 of 5 pictures", f"sheets {FIVE} --puzzles 100 -o 5.pdf", runs=2),
    Job("children's book", f"sheets {FOR_CHILDREN} --title Animals -o b.pdf --cover c.pdf", runs=2),
    Job("the sample book and its cover", f"sheets '{BOOK}' -o b.pdf --cover c.pdf", runs=2),
    Job("1,000 puzzles", "sheets folder --count 10 -o 1000.pdf", runs=1),
    Job("300-frame GIF, drawn and encoded", python="film('ours.gif')"),
    Job("300-frame GIF, encoded", python="our_gif()"),
    Job("peer: Pillow, given the RGB frames", python="pillow_gif('RGB')", runs=1),
    Job("peer: Pillow, given the palette frames", python="pillow_gif('P')"),
    Job("peer: labmaze, 1000 cells", python="labmaze()"),
]
