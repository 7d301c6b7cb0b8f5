"""Show the files that are meant for machines."""

import io
from pathlib import Path

import numpy as np
import pytiled_parser
import resvg_py
import trimesh
from PIL import Image, ImageChops, ImageDraw

from picmaze.colors import mix

FILAMENTS = "#e8c9a0", "#2f8fff"


def linework(path: Path) -> Image.Image:
    """An SVG for a machine, with any hairlines made thick enough to see."""
    svg = path.read_text().replace('stroke-width="0.025"', 'stroke-width="0.3"')
    png = resvg_py.svg_to_bytes(svg_string=svg, dpi=96, width=1600, background="white")
    return Image.open(io.BytesIO(png)).convert("RGB")


def model(path: Path) -> Image.Image:
    """Slices of the file's parts, stacked from the bed up, as seen from the front right."""
    parts, size = list(trimesh.load_scene(path).geometry.values()), (1560, 1300)
    image, (_, (width, depth, height)) = Image.new("RGB", size, "white"), parts[0].bounds
    zoom, levels = 1300 / max(width, depth), np.arange(0.1, height, 0.2)
    for level in levels:
        is_top = level == levels[-1] or np.isclose(level, 1.9)
        for part, color in zip(parts, FILAMENTS, strict=False):
            if section := part.section(plane_origin=(0, 0, level), plane_normal=(0, 0, 1)):
                mask = Image.new("1", size)
                for ring in section.discrete:
                    seen = ring @ [[1, 0.06], [0.08, -0.85], [-0.1, -0.3]] * zoom + (60, 1170)
                    ImageDraw.Draw(one := Image.new("1", size)).polygon(seen.ravel().tolist(), 1)
                    mask = ImageChops.logical_xor(mask, one)
                light = "#ffffff" if level == levels[-1] else color
                image.paste(mix(color, light, 0.55) if is_top else mix(color, "#000000", 0.4), mask)
    return image


def game_map(path: Path) -> Image.Image:
    """A Tiled map's tiles, with its solution and its two ends."""
    tiled = pytiled_parser.parse_map(path)
    (tileset,), (floor, marks) = tiled.tilesets.values(), tiled.layers
    tiles = np.array(
        np.split(np.asarray(Image.open(path.parent / tileset.image)), tileset.columns, axis=1)
    )
    image = Image.fromarray(np.vstack([np.hstack(tiles[np.array(row) - 1]) for row in floor.data]))
    *ends, way = marks.tiled_objects
    pen = ImageDraw.Draw(image)
    pen.line(np.add(way.points, way.coordinates).ravel().tolist(), "#ef7a35", 5)
    for end, color in zip(ends, ("#12a150", "#c9402a"), strict=True):
        pen.circle(end.coordinates, 7, color)
    return image
