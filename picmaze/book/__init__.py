"""A book is a *plan*, which is a list of *entries*, and the pages that are made from it.

`plan` and `entries` say what goes in, and `contents` says on which page. `build` then has the mazes
made (`mazes`), and the pages set (`printer`, `cover`), and writes the PDFs.
"""
