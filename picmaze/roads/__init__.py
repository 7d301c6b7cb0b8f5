"""Mazes of smooth roads, as children's books have them, and the scenes that they run through.

A maze of roads is first carved on squares, like any other. Its passages are then taken as the
middle lines of roads, and relaxed until they are round and evenly spaced:

    +--+--+--+         o--o--o          .-----.
    |        |            |  |             |   \\
    +--+  +  +   ->    o--o  o    ->   `---'   |

Throughout this package a length of 1 is the distance between neighbouring roads.
"""
