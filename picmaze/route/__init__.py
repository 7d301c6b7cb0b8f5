"""Choose the grid, and turn ink into one path on it."""
