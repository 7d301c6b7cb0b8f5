"""Meshes that curve: bent from squares, or grown along a drawing."""
