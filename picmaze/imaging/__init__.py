"""Tools for arrays of pixels and for type, which several steps share."""
