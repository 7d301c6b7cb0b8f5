"""A book is a plan, which is a list of entries, and the pages that are made from it."""
