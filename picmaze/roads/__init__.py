r"""Mazes of smooth roads, as children's books have them, and the scenes that they run through.

A maze of roads is first planned on squares. Its links are the middle lines of the roads. *Neat*
roads keep to them, and just have round corners. *Winding* ones are relaxed into free curves:

    o--o--o          o----.          .-----.
       |  |    ->      |  |    or       |   \
    o--o  o          o-'  o         `---'   |

Throughout this package a length of 1 is the distance between neighbouring roads.
"""
