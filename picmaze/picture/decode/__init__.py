"""Decode a picture file of any kind into pixels. `files.decode` is the way in."""
