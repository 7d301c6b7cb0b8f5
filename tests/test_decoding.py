import gzip
import io
import struct
import zlib
from base64 import b64encode
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pillow_heif
import pytest
from helpers import difference, house, ink_of, painted
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

import picmaze
from picmaze import PicmazeError
from picmaze.picture.decode.files import decode

HOUSE = house()
GREYS = np.asarray(HOUSE)


def on_nothing(color):
    image = Image.new("RGBA", HOUSE.size, color)
    image.putalpha(ImageOps.invert(HOUSE))
    return image


FORMS = {
    "black on nothing.png": on_nothing("black"),
    "white on nothing.png": on_nothing("white"),
    "palette.gif": on_nothing("black"),
    "grey and alpha.png": on_nothing("black").convert("LA"),
    "one bit.bmp": HOUSE.convert("1"),
    "sixteen bit.png": Image.fromarray(GREYS.astype("u2") * 200 + 9000),
    "float.tiff": Image.fromarray(GREYS.astype("f4") / 255),
    "cmyk.jpg": HOUSE.convert("CMYK"),
    "lab.tiff": HOUSE.convert("RGB").convert("LAB"),
    "lossy.webp": HOUSE,
    "new.avif": HOUSE.convert("RGB"),
    "ねこ (1) l'été.PNG": HOUSE,
    "yellow.png": painted(HOUSE, (250, 220, 0), (255, 255, 255)),
    "chalk.png": painted(HOUSE, (240, 240, 240), (30, 55, 40)),
    "margins.png": ImageOps.expand(HOUSE, (1500, 100, 300, 900), 255),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_way_of_saving_gives_the_same_ink(name):
    FORMS[name].save(name)
    assert difference(ink_of(name), HOUSE) < 0.02


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff"])
@pytest.mark.parametrize(("tag", "turn"), [(6, 90), (3, 180), (8, 270)])
def test_a_photo_is_turned_upright_once(suffix, tag, turn):
    exif = Image.Exif()
    exif[0x0112] = tag
    HOUSE.rotate(turn).save(f"p.{suffix}", exif=exif)
    assert difference(ink_of(f"p.{suffix}"), HOUSE) < 0.02


def test_an_iphone_photo_opens_upright_whatever_its_suffix():
    exif = Image.Exif()
    exif[0x0112] = 6
    pillow_heif.from_pillow(HOUSE.rotate(90).convert("RGB")).save("p.heic", exif=exif.tobytes())
    assert difference(ink_of(Path("p.heic").rename("p.jpg")), HOUSE) < 0.02


@pytest.mark.parametrize("tag", range(1, 9))
def test_a_huge_heic_is_decoded_small_from_its_tiles_and_turned_as_a_whole_one_is(tag, monkeypatch):
    exif = Image.Exif()
    exif[0x0112] = tag
    photo = pillow_heif.from_pillow(painted(HOUSE, (200, 0, 0), (255, 250, 200)).resize((600, 360)))
    photo.save("p.heic", exif=exif.tobytes(), tile_size=128, enc_params={"preset": "ultrafast"})
    whole = decode("p.heic", "it", least_side=110)
    monkeypatch.setattr("picmaze.picture.decode.files.LARGEST_WHOLE_HEIC", 0)
    tiled = decode("p.heic", "it", least_side=110)
    assert tiled.size == ((150, 90) if tag < 5 else (90, 150))  # 5 does not divide a tile
    assert np.abs(np.asarray(tiled.resize(whole.size), int) - np.asarray(whole)).mean() < 3
    with pytest.raises(PicmazeError, match="cut short"):
        decode(Path("p.heic").read_bytes()[:-200], "it", least_side=110)


@pytest.mark.parametrize(
    "array", [GREYS, GREYS / 255, GREYS < 128, GREYS.astype(int), np.dstack([GREYS] * 3)]
)
def test_arrays_are_pictures(array):
    assert difference(ink_of(array), HOUSE) < 0.02


def test_a_200_megapixel_photo_is_decoded_small_and_pillows_limit_is_left_alone():
    limit = Image.MAX_IMAGE_PIXELS
    HOUSE.resize((14200, 14200), Image.Resampling.NEAREST).save("big.jpg")
    assert max(decode("big.jpg", "it").size) < 2000
    assert difference(ink_of("big.jpg"), HOUSE) < 0.02
    assert limit == Image.MAX_IMAGE_PIXELS


def test_too_many_pixels_are_refused_from_the_header():
    file = io.BytesIO()
    HOUSE.save(file, "PNG")
    header = b"IHDR" + struct.pack(">II", 20000, 20000) + file.getvalue()[24:29]
    data = (
        file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + file.getvalue()[33:]
    )
    with pytest.raises(PicmazeError, match="250 megapixels"):
        decode(data, "it")


@given(
    st.sampled_from(["PNG", "JPEG", "GIF", "WEBP", "BMP"]),
    st.integers(0, 400),
    st.binary(max_size=6),
)
def test_a_damaged_file_gives_a_picture_or_a_message(kind, at, junk):
    file = io.BytesIO()
    house(48, 2).save(file, kind)
    data = file.getvalue()
    try:
        outcome = decode(data[:at] + junk + (data[at + len(junk) :] if junk else b""), "it").mode
    except PicmazeError as error:
        outcome = str(error)
    assert outcome in ("RGB", "RGBA") or outcome.startswith("it ")


def test_no_output_carries_the_photos_metadata_or_its_path(tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "SecretCamera"
    HOUSE.save("secretname.jpg", exif=exif)
    puzzle = picmaze.make(tmp_path / "secretname.jpg", size=16)
    names = [f"m.{suffix}" for suffix in ("png", "svg", "json", "pdf", "html")]
    for path in puzzle.save(*names, preview="p.png") + puzzle.animate("m.gif", seconds=1):
        assert b"secretcamera" not in (data := path.read_bytes().lower())
        assert b"secretname" not in data


def svg(body, attributes='viewBox="0 0 20 20"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {attributes}>{body}</svg>"


SVG_HOUSE = (
    '<path d="M4 17V8L8 3L16 8V17H9V12H6" fill="none" stroke="currentColor" stroke-width=".25"/>'
    '<circle cx="12" cy="10" r=".4" fill="currentColor"/>'
)


@pytest.mark.parametrize(
    "data",
    [
        svg(SVG_HOUSE).encode(),
        svg(SVG_HOUSE).encode("utf-16"),
        svg(SVG_HOUSE).encode("utf-8-sig"),
        gzip.compress(svg(SVG_HOUSE).encode()),
        svg(SVG_HOUSE, 'width="50mm" height="50mm" viewBox="0 0 20 20" color="white"').encode(),
        f'\n<svg viewBox="0 0 20 20">{SVG_HOUSE}</svg>'.encode(),
        svg(SVG_HOUSE.replace("currentColor", "var(--pen, var(--none, #123))")).encode(),
        svg(
            f"<style>:root{{--a:navy}}</style>{SVG_HOUSE.replace('currentColor', 'var(--a)')}"
        ).encode(),
        svg(SVG_HOUSE.replace("currentColor", "color(display-p3 0.1 0.2 0.6)")).encode(),
        svg(
            SVG_HOUSE.replace('fill="none"', 'style="fill:light-dark(rgb(255, 255, 255), #111)"')
        ).encode(),
        svg(f'<g id="top"><a href="#top">{SVG_HOUSE}</a></g>').encode(),
        svg(
            f'<image width="20" height="20" href="data:image/svg+xml,{quote(svg(SVG_HOUSE))}"/>'
        ).encode(),
        svg(f'<defs><g id="h">{SVG_HOUSE}</g></defs><use xlink:href="#h"/>').encode(),
    ],
    ids=[
        "plain",
        "utf-16",
        "mark",
        "svgz",
        "white in mm",
        "from a page",
        "fallback",
        "variable",
        "wide gamut",
        "light-dark",
        "linked",
        "embedded",
        "used",
    ],
)
def test_svgs_open(data):
    assert difference(ink_of(data), HOUSE) < 0.02


def test_text_in_an_svg_is_drawn():
    ink = ink_of(svg('<text y="15" font-size="9" font-family="serif">Hi!</text>').encode())
    assert 0.1 < ink.mean() < 0.6


def test_an_html_label_is_drawn_once_by_its_fallback_or_its_words():
    label = '<foreignObject width="20" height="20"><p style="font-size:9px">Hi!</p></foreignObject>'
    fallback = '<text x="10" y="13" font-size="9" text-anchor="middle">Hi!</text>'
    apology = '<switch><g requiredFeatures="x"/><text y="3" font-size="2">Not SVG</text></switch>'
    wanted = Image.fromarray(~ink_of(svg(fallback).encode())).convert("L")
    for body in (label, f"<switch>{label}{fallback}</switch>{apology}"):
        assert difference(ink_of(svg(body).encode()), wanted) < 0.02


def test_an_svg_shows_embedded_pictures_but_reads_no_file(tmp_path):
    HOUSE.save("private.png")
    Path("#a").write_bytes(png := Path("private.png").read_bytes())
    image = '<image id="a" width="20" height="20" {}="{}"/>'.format
    embedded = image("href", f"data:img/png;base64,{b64encode(png).decode()}")
    assert difference(ink_of(svg(embedded).encode()), HOUSE) < 0.02
    inner = b64encode(svg(image("href", tmp_path / "private.png")).encode()).decode()
    filtered = '<filter id="a"><feImage href="{}"/></filter><circle r="20" filter="url(#a)"/>'
    for body in (
        image("href", tmp_path / "private.png"),
        image("xlink:href", "private.png"),
        image("href", "#a"),
        image("href", f"data:image/svg+xml;base64,{inner}"),
        filtered.format(tmp_path / "private.png"),
    ):
        with pytest.raises(PicmazeError, match="blank"):
            ink_of(svg(body).encode())


DOUBLINGS = "".join(f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 2 + "</g>" for n in range(30))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (svg("<g>" * 200 + "</g>" * 200), "nested"),
        (svg(" " * 10_000_001), "10 MB"),
        (svg("<g/>" * 100_001), "100,000"),
        (svg(DOUBLINGS), "repeats"),
        (svg('<g id="a"><use href="#a"/></g>'), "without end"),
        (svg("<g>"), "not a valid SVG"),
        (
            '<!DOCTYPE svg [<!ENTITY x SYSTEM "private.txt">]>' + svg("<text>&x;</text>"),
            "not a valid",
        ),
        ("<html></html>", "web page"),
    ],
    ids=range(8),
)
def test_svgs_past_the_limits_are_refused(text, cause):
    with pytest.raises(PicmazeError, match=cause):
        decode(text.encode(), "it")
