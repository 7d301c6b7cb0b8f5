"""Lay out a page or a picture: its boxes first, then the maze and its story in them."""
