"""Mazes that show their picture from the start: drawn in the walls, or engraved in them."""
