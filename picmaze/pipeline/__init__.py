"""The one line of steps from what a user asks for to a maze.

request -> recipe -> page -> picture -> mesh -> maze -> warnings
"""
