"""What is done to many lines at once is what would be done to each."""

import numpy as np
import shapely
from hypothesis import given
from hypothesis import strategies as st

from picmaze.imaging.simplifying import simplified
from picmaze.model.bundles import Bundle
from picmaze.model.curves import pairs
from picmaze.scene.frames import Frame

POINTS = st.builds(complex, st.integers(-20, 40), st.integers(-20, 40))
LINES = st.lists(st.lists(POINTS, min_size=1, max_size=12).map(np.array), max_size=6)
FRAME = Frame(size=20 + 25j, horizon=5)


@given(LINES)
def test_a_bundle_parts_into_its_lines(lines):
    assert list(map(list, Bundle.of(lines).lines())) == list(map(list, lines))


@given(LINES)
def test_simplified_lines_keep_their_ends(lines):
    for line, light in zip(lines, simplified(lines, tolerance=5), strict=True):
        assert (light[0], light[-1]) == (line[0], line[-1])
        assert set(light) <= set(line)


@given(st.lists(st.tuples(POINTS, POINTS, POINTS).map(np.array), max_size=5))
def test_cropping_leaves_just_what_is_within_the_frame(triangles):
    bottom = 12
    shown = shapely.Polygon(pairs(FRAME.outline)) & shapely.box(0, 0, 20, bottom)
    for triangle, cropped in zip(triangles, FRAME.cropped(triangles, bottom), strict=True):
        wanted = shapely.Polygon(pairs(triangle)).buffer(0) & shown
        area = abs((cropped.conj() * np.roll(cropped, -1)).imag.sum()) / 2
        assert abs(area - wanted.area) < 0.1
        assert shapely.distance(shown, shapely.points(pairs(cropped))).max() < 0.01
