"""Moving pictures. Each writer takes a `Reel`, and holds only a few of its frames at a time."""
