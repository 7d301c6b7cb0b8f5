"""The three ways to merge all that is left of a maze."""
