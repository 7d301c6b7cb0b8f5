"""Find the ink in a drawing, or in a photo of one.

`picture.reading` takes a picture through these steps, in this order:

    panel     cut out the page, board or canvas that the drawing is on
    marks     find whatever differs from the paper
    scenes    tell whether it is a drawing at all, or a photo of a scene
    cleanup   drop the marks that are not the drawing, such as ruling and fingers
    art       offer the ways to take ink from it, and the edges to judge them by
"""
