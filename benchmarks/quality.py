"""Score the mazes of some clean pictures, for the table in docs/performance.md.

    python benchmarks/quality.py [FOLDER...]

Each folder gets a row of means for each setting. The pictures must be dark on white. Without a
folder, it takes the samples. scikit-image's sample photos get a last table.
"""

import io
import sys
from pathlib import Path

import numpy as np
import score
from PIL import Image
from skimage import data

import picmaze

SETTINGS = [
    {"size": 60},
    {"size": 60, "stones": False},
    {"size": 60, "difficulty": "easy"},
    {"size": 60, "difficulty": "hard"},
    {"size": 300},
    {"size": 40},
    {"size": 40, "grid": "curved"},
    {"size": 70, "shape": "heart"},
]


def scored(picture, compare, **options):
    file = io.BytesIO()
    # A photo keeps its background, since the scorer compares with the whole of it.
    picmaze.make(picture, seed=1, cut_out=False, **options).save(file, format="json")
    maze = score.Saved(file.getvalue())
    return compare(maze, picture) | score.secrecy(maze) | score.challenge(maze)


def with_ink(maze, picture):
    return score.likeness(maze, score.ink_in(picture))


def print_table(rows):
    for number, (name, scores) in enumerate(rows):
        if not number:
            print("| |", " | ".join(map(str.capitalize, scores[0])), "|")
            print("|---" + "|--:" * len(scores[0]) + "|")
        means = {key: np.mean([each[key] for each in scores]) for key in scores[0]}
        figures = (f"{mean:.{0 if key == 'forks' else 2}f}" for key, mean in means.items())
        print(f"| {name} |", " | ".join(figures), "|", flush=True)
    print()


def main(folders):
    print_table(
        (
            f"{folder.name}, {', '.join(f'{key} {value}' for key, value in options.items())}",
            [scored(picture, with_ink, **options) for picture in sorted(folder.glob("*.png"))],
        )
        for folder in folders
        for options in SETTINGS
    )
    photos = data.astronaut, data.camera, data.chelsea, data.coffee
    print_table([("photos", [scored(Image.fromarray(each()), score.portrait) for each in photos])])


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])] or [Path(__file__).parent.parent / "samples"])
