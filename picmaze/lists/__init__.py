"""Read a class list or a spelling list, as people save them: text, CSV or Excel."""
