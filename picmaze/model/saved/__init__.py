"""The saved maze: JSON that holds all it takes to draw or animate a maze again.

`docs/format.md` describes its fields. There are four versions, and every one must always open:

    1   a whole rectangle of squares, with a digit for each cell's ways to the east and the south
    2   the same, with a shape, stones, eyes or bent walls
    3   any other grid, by name, with a list of its open edges
    4   roads, and the scene that they run through; any maze with a sticker, an activity or a quiz

`writing` saves a maze, and `reading` opens one, with the help of `meshes` and `numbers`.
"""

#: The newest version.
VERSION = 4
#: In versions 1 and 2, the character for a cell that is outside the maze's shape.
OUTSIDE = ord(".")
#: The character for each of a route's tones, from 0 up.
TONES = b"0123456789abcdefghijklmnopqrstuvwxyz"
