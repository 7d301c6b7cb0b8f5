"""The game that runs in a browser."""
