"""The two local web pages: one to draw and play in, one to save files from."""
