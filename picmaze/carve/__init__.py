"""Carve a maze to an effort: a route, false branches off it, and then all the other cells."""
