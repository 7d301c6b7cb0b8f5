"""Tools for arrays of pixels, for paths on a grid, and for fonts, which several steps share."""
