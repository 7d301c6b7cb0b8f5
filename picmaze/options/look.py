"""The options for how a maze looks, still and in motion."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from picmaze.colors import contrast, with_contrast
from picmaze.errors import PicmazeError
from picmaze.options.checks import check_range, is_pair
from picmaze.options.table import Heading, Need, Table, option
from picmaze.options.values import Color, Number, OneOf, parse_pair

Style = Literal["lines", "blocks", "rounded", "relief"]
Show = Literal["build", "solve", "reveal", "all"]
#: A width and a height.
Pixels = tuple[int, int]

#: The fewest and the most pixels along a side of a picture.
MIN_PIXELS = 16
MAX_PIXELS = 10_000
#: Frames per second. Browsers slow down a GIF that asks for more.
MAX_FPS = 50
#: A GIF keeps its number of loops in 16 bits.
MAX_LOOPS = 2**16 - 1

MAIN = Heading.MAIN
LOOK = Heading.LOOK
ANIMATION = Heading.ANIMATION


@dataclass(frozen=True)
class Theme:
    """A set of colours, each as #rrggbb."""

    paper: str
    wall: str
    #: The solution's colour at the top of the picture, and at the bottom.
    path: tuple[str, str]
    #: The colours of the marks at the two ends.
    start: str
    goal: str

    @property
    def is_grey(self) -> bool:
        colors = self.paper, self.wall, *self.path, self.start, self.goal
        # In a grey, the rr, gg and bb of #rrggbb are the same.
        return all(color[1:3] == color[3:5] == color[5:7] for color in colors)

    def on(self, paper: str) -> "Theme":
        """Return it on another background, with its colours adjusted to keep their contrast."""

        def shown(color: str) -> str:
            return with_contrast(color, paper, contrast(color, self.paper))

        path = shown(self.path[0]), shown(self.path[1])
        return Theme(paper, shown(self.wall), path, shown(self.start), shown(self.goal))


#: Each has its paper, wall, path, start and goal, in that order.
THEMES = {
    "light": Theme("#ffffff", "#1f2430", ("#2f8fff", "#2f8fff"), "#12a150", "#f59300"),
    "dark": Theme("#12151f", "#66739a", ("#ffd166", "#ff7b7b"), "#5ee6a8", "#ffd166"),
    "oled": Theme("#000000", "#5b6680", ("#3df5d0", "#8f7bff"), "#3df5d0", "#ffe066"),
    "ocean": Theme("#06283d", "#3585ad", ("#c4fff2", "#38d6f5"), "#9cf5a6", "#ffd97a"),
    "forest": Theme("#f5f1df", "#2d5a3d", ("#f7b32b", "#ef7a35"), "#2d8f52", "#c9402a"),
    "candy": Theme("#fff3f8", "#7d4a9e", ("#ff5fa2", "#ffb347"), "#10a9a0", "#ff3d8b"),
    "sunset": Theme("#2a1240", "#9763b5", ("#ffe08a", "#ff5c8a"), "#8ff0d2", "#ffe08a"),
    "navy": Theme("#ffffff", "#172c54", ("#6fa8dc", "#6fa8dc"), "#b8892d", "#b8892d"),
    "rose": Theme("#ffffff", "#8f1235", ("#f4738f", "#f4738f"), "#b8892d", "#b8892d"),
    "print": Theme("#ffffff", "#000000", ("#8c8c8c", "#8c8c8c"), "#000000", "#000000"),
}
#: Dimmer walls for wallpapers: the usual contrast of 3:1 or more distracts from icons.
QUIET_WALLS = {"dark": "#4a5573", "oled": "#343b4a", "ocean": "#246b8f", "sunset": "#71408c"}

SCREENS = {
    "phone": (1080, 2400),
    "phone-hd": (720, 1600),
    "phone-qhd": (1440, 3120),
    "iphone": (1179, 2556),
    "tablet": (1600, 2560),
    "desktop": (1920, 1080),
    "4k": (3840, 2160),
}
DEFAULT_SCREEN = "phone"


@dataclass(frozen=True)
class Look(Table):
    """What the user chose. Each kind of output has its own default for what is left as None."""

    style: Style | None = option(None, LOOK, "The walls' shape.")
    theme: str | None = option(None, MAIN, "The colours.", OneOf(THEMES))
    wall_width: float | None = option(
        None, LOOK, "As a share of a cell.", Number(0.02, 0.6, "0.02-0.6"), usual="by style"
    )
    wall_color: str | None = option(None, LOOK, "A name, or one like #ff8800.", Color())
    paper_color: str | None = option(None, LOOK, "The background's colour.", Color())
    path_color: str | None = option(None, LOOK, "The solution's colour.", Color())

    def chosen(self) -> dict[str, Any]:
        """Return the options that are not None."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def colors(self) -> Theme:
        """Return the theme, with any colours that were chosen in place of its own."""
        theme = THEMES[self.theme or "light"]
        theme = theme.on(self.paper_color) if self.paper_color else theme
        path = (self.path_color, self.path_color) if self.path_color else theme.path
        return replace(theme, wall=self.wall_color or theme.wall, path=path)

    def over(self, defaults: "Look") -> "Look":
        """Return this look, with whatever it leaves open taken from another."""
        return replace(defaults, **self.chosen())


# The look of each kind of output, where the user has chosen none.
SCREEN_LOOK = Look("lines", "light")
PAPER_LOOK = Look("lines", "print")
CARD_LOOK = Look("rounded", "light")
GIFT_LOOK = Look("rounded", "navy")
WALLPAPER_LOOK = Look("rounded", "dark")


def wallpaper_look(look: Look, to_be_solved: bool) -> Look:
    """Complete a wallpaper's look. Its walls are dimmed, unless they are there to be seen."""
    look = look.over(WALLPAPER_LOOK)
    if to_be_solved or look.paper_color:
        return look
    return look.over(Look(wall_color=QUIET_WALLS.get(look.theme or "")))


@dataclass(frozen=True)
class Motion(Table):
    """What an animation shows, and how it is timed."""

    show: Show = option(
        "all", MAIN, "What the animation shows; all is build, then solve.", needs=Need.ANIMATION
    )
    seconds: float = option(
        14.0,
        ANIMATION,
        "Its whole length.",
        Number(0.5, 600.0, "S"),
        needs=Need.ANIMATION,
        noun="number of seconds",
    )
    fps: int = option(
        25,
        ANIMATION,
        "Frames per second.",
        Number(1, MAX_FPS),
        needs=Need.ANIMATION,
        noun="frame rate",
    )
    loops: int = option(
        0,
        ANIMATION,
        "How many times a GIF or WebP plays.",
        Number(0, MAX_LOOPS),
        needs=Need.LOOP,
        noun="number of loops",
        usual="for ever",
    )

    @property
    def frames(self) -> int:
        return max(2, round(self.seconds * self.fps))

    @property
    def rate(self) -> float:
        """Frames per second, nudged so that the film lasts just as long as was asked."""
        return self.frames / self.seconds


def check_hidden(hidden: bool, show: str | None) -> None:
    """Refuse to animate the solution of a wallpaper that is to stay unsolved."""
    if hidden and show not in (None, "build"):
        raise PicmazeError(
            "That animation would give a hidden maze away", "leave out `show` or `hidden`"
        )


def pixels_of(given: str | int | Pixels) -> Pixels:
    """Return a width and a height.

    They are given as a pair, a square's side, text like 1080x2400, or the name of a screen.
    """
    pair: Any = given
    if isinstance(given, int):
        pair = given, given
    elif isinstance(given, str) and given.isdecimal():
        pair = int(given), int(given)
    elif isinstance(given, str):
        pair = SCREENS.get(given.lower()) or parse_pair(given)
    if not is_pair(pair):
        raise PicmazeError(f"{given!r} is not a size", f"give WIDTHxHEIGHT or {', '.join(SCREENS)}")
    for side in pair:
        check_range("number of pixels", side, MIN_PIXELS, MAX_PIXELS)
    width, height = pair
    return int(width), int(height)
