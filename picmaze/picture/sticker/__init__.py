"""Make the user's picture into a sticker, to be a hero or to stand at a maze's door.

making      the steps, from a file to a `Sticker`
subjects    what in a picture is its subject, and how that looks on white
close_up    the part that it fills, at the size of the sticker
boldness    pale and thin strokes, made strong enough for a hero
die_cut     the smooth outline round it all
"""
