"""The shapes of picmaze's own letters, as pen strokes. `alphabet` draws them on a grid of cells.

An ordinary font turns to mush when a letter is only a few cells wide. These letters stay clear,
since every point of a stroke is on a named guide line, which is put on a whole row at each size.

A stroke is a run of points, and a space starts the next stroke. A point is two characters: a column
from 0 to 8 across the letter, and a guide line. In lower case, the stroke's corner there is
rounded. A stroke from a point to itself is a dot. For example, h is "0T0B 0X8x8B":

         0       8
      T  |                 "0T0B"    the stem, from the top to the baseline
         |
      X  +------.          "0X8x8B"  across, round a corner, and down
         |       |
      B  |       |

The guide lines are:

    for tall letters       for small letters          for accents
    T  the top             I  the dot of an i         P  the top
    U  a quarter down      X  the top                 Q  the middle
    M  halfway down        F  just below that         R  the foot
    L  two thirds down     E  halfway down
                           G  just above B            below the baseline
    B  the baseline, for both                         H  halfway to D
                                                      D  the foot of a descender
"""

from typing import NamedTuple


class Letterform(NamedTuple):
    #: As a share of the width of an n. It is 0 for a letter that is a single upright stroke.
    width: float
    strokes: str


#: The column at a letter's right side.
LAST_COLUMN = 8
#: An i loses its dot under an accent.
DOTLESS_I = "\u0131"

LETTERFORMS = {
    "a": Letterform(1, "1X8x8B 8E0e0b8B"),
    "b": Letterform(1, "0T0B8b8x0X"),
    "c": Letterform(0.9, "8X0x0b8B"),
    "d": Letterform(1, "8T8B0b0x8X"),
    "e": Letterform(1, "0E8E8x0x0b7B"),
    "f": Letterform(0.75, "8T2t2B 0X8X"),
    "g": Letterform(1, "8B0b0x8X8d1D"),
    "h": Letterform(1, "0T0B 0X8x8B"),
    "i": Letterform(0, "0X0B 0I0I"),
    "j": Letterform(0.5, "8X8d0D 8I8I"),
    "k": Letterform(0.95, "0T0B 8X1E8B"),
    "l": Letterform(0.35, "0T0b8B"),
    "m": Letterform(1.6, "0B0X8x8B 4X4B"),
    "n": Letterform(1, "0B0X8x8B"),
    "o": Letterform(1, "4X0x0b8b8x4X"),
    "p": Letterform(1, "0D0X8x8b0B"),
    "q": Letterform(1, "8D8X0x0b8B"),
    "r": Letterform(0.75, "0X0B 0F4X8X"),
    "s": Letterform(0.95, "8X0x0e8e8b0B"),
    "t": Letterform(0.75, "2I2b8B 0X8X"),
    "u": Letterform(1, "0X0b8B8X"),
    "v": Letterform(1.05, "0X0F4B8F8X"),
    "w": Letterform(1.55, "0X0F2B4F6B8F8X"),
    "x": Letterform(1.05, "0X8B 8X0B"),
    "y": Letterform(1, "0X0b8B 8X8d1D"),
    "z": Letterform(0.95, "0X8X0B8B"),
    "A": Letterform(1.15, "0B0L4T8L8B 0L8L"),
    "B": Letterform(1.05, "0M8m8t0T0B8b8m0M"),
    "C": Letterform(1.1, "8U8t0t0b8b8G"),
    "D": Letterform(1.1, "0T0B8b8t0T"),
    "E": Letterform(1, "8T0T0B8B 0M6M"),
    "F": Letterform(1, "8T0T0B 0M6M"),
    "G": Letterform(1.2, "8U8t0t0b8b8E4E"),
    "H": Letterform(1.1, "0T0B 8T8B 0M8M"),
    "I": Letterform(0.6, "0T8T 4T4B 0B8B"),
    "J": Letterform(0.9, "8T8b0b0G"),
    "K": Letterform(1.1, "0T0B 8T1M8B"),
    "L": Letterform(0.95, "0T0B8B"),
    "M": Letterform(1.45, "0B0T4L8T8B"),
    "N": Letterform(1.2, "0B0T8B8T"),
    "O": Letterform(1.35, "4T0t0b8b8t4T"),
    "P": Letterform(1.05, "0B0T8t8m0M"),
    "Q": Letterform(1.35, "4T0t0b8b8t4T 4G8H"),
    "R": Letterform(1.05, "0B0T8t8m0M 3M8B"),
    "S": Letterform(1.05, "8T0t0m8m8b0B"),
    "T": Letterform(1.1, "0T8T 4T4B"),
    "U": Letterform(1.1, "0T0b8b8T"),
    "V": Letterform(1.2, "0T0U4B8U8T"),
    "W": Letterform(1.7, "0T0U2B4U6B8U8T"),
    "X": Letterform(1.15, "0T8B 8T0B"),
    "Y": Letterform(1.15, "0T4M8T 4M4B"),
    "Z": Letterform(1.05, "0T8T0B8B"),
    "0": Letterform(1, "4T0t0b8b8t4T"),
    "1": Letterform(0.7, "0U4T4B 0B8B"),
    "2": Letterform(1, "0U0t8t8M0B8B"),
    "3": Letterform(1, "0T8t8m3M 3M8m8b0B"),
    "4": Letterform(1.1, "6B6T0L8L"),
    "5": Letterform(1, "8T0T0M8m8b0B"),
    "6": Letterform(1, "7T0t0b8b8m0M"),
    "7": Letterform(1, "0T8T2B"),
    "8": Letterform(1, "4M0m0t8t8m0m0b8b8m4M"),
    "9": Letterform(1, "1B8b8t0t0m8M"),
    "ß": Letterform(1, "0B0t8t8m4M 4M8m8b4B"),
    "ø": Letterform(1.1, "4X0x0b8b8x4X 8X0B"),
    DOTLESS_I: Letterform(0, "0X0B"),
    "Ø": Letterform(1.25, "4T0t0b8b8t4T 8T0B"),
    "ł": Letterform(0.7, "4T4B 0L8U"),
    "Ł": Letterform(1.1, "2T2B8B 0L6U"),
    "æ": Letterform(1.6, "0X4x4b8B 8E0e0b4B 8E8x4X"),
    "Æ": Letterform(1.6, "0B0t8T 4T4B8B 0M7M"),
    ".": Letterform(0, "0B0B"),
    ",": Letterform(0.3, "8B0H"),
    ":": Letterform(0, "0F0F 0B0B"),
    "!": Letterform(0, "0T0L 0B0B"),
    "?": Letterform(1, "0U0t8t8m4m4L 4B4B"),
    "'": Letterform(0, "0T0U"),
    "\u2019": Letterform(0, "0T0U"),
    "-": Letterform(0.6, "0E8E"),
    "+": Letterform(1, "0E8E 4X4B"),
    "=": Letterform(0.9, "0F8F 0G8G"),
    "/": Letterform(0.8, "0B8T"),
}

#: The strokes of each of Unicode's combining marks, which are added to those of its letter.
ACCENTS = {
    "\u0300": "2P6R",  # grave
    "\u0301": "6P2R",  # acute
    "\u0302": "0R4P8R",  # circumflex
    "\u0303": "0R3P5R8P",  # tilde
    "\u0304": "0R8R",  # macron
    "\u0306": "0P0r8r8P",  # breve
    "\u0307": "4R4R",  # dot above
    "\u0308": "0R0R 8R8R",  # diaeresis
    "\u030a": "4P0Q4R8Q4P",  # ring above
    "\u030b": "3P0R 8P5R",  # double acute
    "\u030c": "0P4R8P",  # caron
    "\u0327": "4B4h2D",  # cedilla
    "\u0328": "6B5h8D",  # ogonek
    "\u0326": "4H3D",  # comma below
}

#: These have something in their middle column, so their two sides must be an even distance apart.
SYMMETRIC = set("mvwxAIMTVWXY1?+æÆł")
#: These are three strokes across, with two gaps between.
THREE_STEMMED = set("mwMWæÆ")
#: These have a diagonal or a spur within them, which needs a gap of two cells.
CROWDED = set("NGKØ")
