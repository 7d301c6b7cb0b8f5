"""Read a class list or a spelling list, as people save them: text, CSV or Excel.

`text` and `workbooks` turn a file into rows of `cells`. `rows` tells the entries from headings,
titles and totals, and `columns` takes the one column that is wanted. `reading` joins those steps.
"""
