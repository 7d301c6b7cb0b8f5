"""Decode a file, tell ink from paper, and set text as ink."""
