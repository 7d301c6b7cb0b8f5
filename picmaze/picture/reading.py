"""Read a source as a drawing, or as words that are still to be set."""

from picmaze.maze import Drawing, Lettering, on_paper
from picmaze.options import Options
from picmaze.picture.decode import decode
from picmaze.picture.ink import find_ink
from picmaze.picture.text import Words
from picmaze.sources import Source

TRACED_EM = 120  # pixels, for words that are read like a picture


def read(source: Source, options: Options) -> Drawing | Lettering:
    if source.picture is not None:
        picture = decode(source.picture, source.name)
    else:
        words = Words(source.text or "", options.font)
        if options.trace == "auto" and not options.invert:
            return words
        picture = on_paper(words.at(TRACED_EM))
    return Drawing(picture, find_ink(picture, options, source.name))
