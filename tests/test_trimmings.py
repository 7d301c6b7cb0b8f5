"""The shapes that follow a path, as the drawings write them."""

import numpy as np
import pytest

from picmaze.subjects.painting import Placing
from picmaze.subjects.shapes import area_of, lines_of


def test_a_taper_from_a_width_to_nothing_is_a_triangle():
    (outline,) = lines_of("taper 10 0 M0 0H40")
    assert abs(area_of(outline)) == pytest.approx(200)


@pytest.mark.parametrize("kind", ["spikes", "bumps"])
def test_arches_stand_above_a_path_that_runs_right(kind):
    tips = [arch[np.argmin(arch.imag)] for arch in lines_of(f"{kind} 3 2 8 4 M0 0H30")]
    assert tips == pytest.approx([5 - 2j, 15 - 8j, 25 - 4j])


def test_beads_run_from_end_to_end():
    middles = [bead[:-1].mean() for bead in lines_of("beads 3 2 M0 0H10V10")]
    assert middles == pytest.approx([0, 10, 10 + 10j])


def test_a_used_drawing_turns_clockwise():
    assert Placing().nested("5", "0", "2@90").point(1) == pytest.approx(5 + 2j)
