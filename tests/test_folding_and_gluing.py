"""The marks by which a card is folded and a poster is put together, and a card's decoration."""

import numpy as np
import pytest
from boxes import MM, Box, around, colors_of, line_on, lines_on, mazes_on, patches_in, shapes_on
from pdfs import pages

import picmaze


def card(orientation):
    """Its outside, its inside, and the half of the sheet that is its front."""
    choices = {"card": True, "message": "Love from Ann", "orientation": orientation}
    outside, inside = pages(picmaze.make(plain=True, seed=1, **choices).save("card.pdf")[0])
    width, height = outside.get_size()
    if width > height:
        return outside, inside, Box(width / 2, 0, width, height)
    return outside, inside, Box(0, height / 2, width, height)


def confetti_on(page):
    return patches_in(np.ptp(colors_of(page, 2), axis=2) > 50, 2)


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_a_coloured_mat_runs_evenly_all_round_a_cards_front(orientation):
    outside, _, front = card(orientation)
    mat = around(confetti_on(outside))
    margins = np.abs(np.subtract(mat, front))
    assert 5 * MM < margins.min() <= margins.max() < 10 * MM
    assert np.ptp(margins) < 1.5 * MM
    assert line_on(outside, "Just for you").x == pytest.approx(front.x, abs=2)


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_a_faint_tick_marks_each_end_of_a_cards_fold(orientation):
    outside, _, front = card(orientation)
    pixels = colors_of(outside, 3).min(2)
    if front.left:
        pixels = pixels.T
    fold = len(pixels) // 2
    band = pixels[fold - 30 : fold + 30]
    first, last = patches_in(band < 250, 3)
    assert band.min() > 120
    assert around([first, last]).x == pytest.approx(band.shape[1] / 6, abs=1)
    assert 5 * MM < first.left < 15 * MM
    for tick in (first, last):
        assert tick.y == pytest.approx(10, abs=0.7)
        assert 2 * MM < tick.width < 8 * MM
        assert tick.height < 2


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_a_cards_message_lies_between_two_rows_of_confetti_with_room_to_sign(orientation):
    _, inside, half = card(orientation)
    message = line_on(inside, "Love from Ann")
    above = around(box for box in confetti_on(inside) if box.y < message.y)
    below = around(box for box in confetti_on(inside) if box.y > message.y)
    assert [above.x, message.x, below.x] == pytest.approx([half.x] * 3, abs=2)
    assert 0.35 < (message.y - half.top) / half.height < 0.5
    assert 6 * MM < message.height < 15 * MM
    for row in (above, below):
        assert row.height < 7 * MM
        assert 30 * MM < row.width < message.width
        assert 2 * MM < abs(row.y - message.y) - (row.height + message.height) / 2 < 12 * MM


@pytest.fixture(scope="module")
def poster(tmp_path_factory):
    puzzle = picmaze.make(plain=True, seed=1, paper="350x300mm", cell="20mm", tile="a5")
    chart, *tiles = pages(puzzle.save(tmp_path_factory.mktemp("poster") / "poster.pdf")[0])
    return chart, {lines_on(tile)[-1][0]: tile for tile in tiles}


def row_and_column(name):
    return ord(name[0]) - ord("A"), int(name[1]) - 1


def test_a_tile_is_cut_where_it_overlaps_one_before_and_marked_where_the_next_is_glued(poster):
    _, tiles = poster
    last = np.max([row_and_column(name) for name in tiles], axis=0)
    assert last.min() >= 1
    for name, tile in tiles.items():
        thin = [box for box in shapes_on(tile) if min(box.width, box.height) < 1]
        level = [box for box in thin if box.width > box.height]
        upright = [
            Box(box.top, box.left, box.bottom, box.right) for box in thin if box not in level
        ]
        width, height = tile.get_size()
        ways = (level, width, height), (upright, height, width)
        for place, most, (lines, length, depth) in zip(
            row_and_column(name), last, ways, strict=True
        ):
            dashes = [box for box in lines if box.y < depth / 2]
            marks = [box for box in lines if box.y > depth / 2]
            assert bool(dashes) == (place > 0)
            assert len(marks) == 2 * (place < most)
            for line in filter(None, (dashes, marks)):
                assert around(line).height < 1, "straight"
                assert 0.75 * length < around(line).width < length - 10 * MM
            if dashes:
                assert 0.3 < sum(box.width for box in dashes) / around(dashes).width < 0.8
            assert all(2 * MM < box.width < 6 * MM for box in marks)


def test_tiles_that_are_glued_on_their_marks_join_up(poster):
    _, tiles = poster
    first = tiles["A1"]
    for name, axis in (("A2", 0), ("B1", 1)):

        def places(tile, axis=axis):
            """Of its dashes and marks that lie across the axis."""
            thin = [box for box in shapes_on(tile) if (box.width, box.height)[axis] < 1]
            return [(box.x, box.y)[axis] for box in thin]

        mark, cut = max(places(first)), min(places(tiles[name]))
        under, over = (
            np.moveaxis(colors_of(tile, 2).max(2) < 100, 1 - axis, 0)[round(2 * at) + 4 :][:45]
            for tile, at in ((first, mark), (tiles[name], cut))
        )
        under, over = under[:, 80:-160], over[:, 80:-160]
        assert np.sum(under & over) > 0.7 * np.sum(under | over)


def test_a_posters_map_shows_each_tile_in_its_place_over_the_whole_maze(poster):
    chart, tiles = poster
    names = {text: box for text, box in lines_on(chart) if text in tiles}
    pixels = colors_of(chart, 2)
    frames = around(patches_in(pixels[..., 0] - pixels[..., 1] > 100, 2))
    (maze,) = mazes_on(chart)
    rows, columns = np.add(row_and_column(max(tiles)), 1)
    assert names.keys() == tiles.keys()
    assert frames.holds(maze)
    assert maze.x == pytest.approx(frames.x, abs=2)
    assert frames.x == pytest.approx(chart.get_width() / 2, abs=2)
    assert max(frames.width / chart.get_width(), frames.height / chart.get_height()) > 0.55
    assert line_on(chart, "Print every page").bottom < frames.top
    for name, box in names.items():
        row, column = row_and_column(name)
        assert 0 < box.left - (frames.left + column * frames.width / columns) < 15
        assert 0 < box.top - (frames.top + row * frames.height / rows) < 15
        assert 5 < box.height < 16
