"""A recipe: all that decides a maze, once its options have been resolved.

`pipeline.resolve` writes it, and it then never changes. Later steps read the recipe, and never ask
again which age, level or paper it came from.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from picmaze.model.doors import DoorRule
from picmaze.model.scenery import Cast
from picmaze.model.story import Story
from picmaze.options.checks import StrPath
from picmaze.options.levels import LEVELS, USUAL_DIFFICULTY, Level
from picmaze.options.maze import MAX_SIDE, Algorithm, Grid, Size


class MazeKind(StrEnum):
    PLAIN = "plain"
    #: The solution draws a drawing or words.
    HIDDEN = "hidden"
    #: The solution shades a photo.
    PORTRAIT = "portrait"
    #: The walls show a drawing or words.
    WALLS = "walls"
    #: The walls swell and thin with a photo's tones.
    ENGRAVING = "engraving"
    #: The picture stands whole, and roads lead from it to its goal.
    SCENE = "scene"
    #: Roads run inside the fat letters of a name.
    NAME = "name"

    @property
    def hides(self) -> bool:
        return self in (MazeKind.HIDDEN, MazeKind.PORTRAIT)

    @property
    def in_walls(self) -> bool:
        return self in (MazeKind.WALLS, MazeKind.ENGRAVING)

    @property
    def is_photo(self) -> bool:
        return self in (MazeKind.PORTRAIT, MazeKind.ENGRAVING)


@dataclass(frozen=True)
class Sizing:
    """How many cells a maze gets. `model.fitting` works that out from this and the room."""

    #: The size that the user gave. It wins over all the rest.
    asked: Size | None = None
    #: With no room to fill: the cells on the longer side. Any later ones are for more detail.
    usual: tuple[int, ...] = ()
    #: In a room: from one cell's centre to the next, in points. If empty, `usual` holds there too.
    pitches: tuple[float, ...] = ()
    #: The narrowest passage, as a share of the pitch. A room's own width of cell applies to that.
    passage: float = 1
    #: The most cells that a side may have.
    largest: int = MAX_SIDE


@dataclass(frozen=True, eq=False)
class Recipe:
    kind: MazeKind = MazeKind.PLAIN
    level: Level = LEVELS[USUAL_DIFFICULTY]
    seed: int = 0
    grid: Grid = "square"
    algorithm: Algorithm = "walk"
    weave: bool = False
    #: A built-in name, a file, or "picture" for the picture's own outline.
    shape: StrPath | None = None
    #: Whether that file is a photo whose background is to be removed.
    cuts_out_shape: bool = False
    #: Whether it is made of even lanes that follow its edge, as a gift is. See `lanes/`.
    has_lanes: bool = False
    #: Whether a hidden picture has stepping stones. With None, it gets them if it needs them.
    stones: bool | None = None
    doors: DoorRule = field(default_factory=DoorRule)
    sizing: Sizing = field(default_factory=Sizing)
    story: Story = field(default_factory=Story)
    #: For a scene. Its story then has no characters, since they stand within it.
    cast: Cast | None = None
    #: Whether the paper is dark, so that the walls and the solution are the light parts.
    on_dark: bool = False
    #: Each option that was given but could not be honoured, and why not.
    ignored: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_in_a_scene(self) -> bool:
        """Whether it has a landscape round it. So has a name, unless that is just lanes."""
        return self.kind in (MazeKind.SCENE, MazeKind.NAME) and not self.has_lanes
