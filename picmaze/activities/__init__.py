"""Things to do in a maze, beside finding the way. Each puts *tokens* on a finished maze's cells.

    trail     letters to collect, which spell a word
    collect   pictures to count on the way
    avoid     hazards, each in a way that would otherwise lead through
    which     several goals, of which the way reaches one
    quiz      a question at each fork, whose answer picks the way

`cells` has what they share. They work alike on every grid, and on roads.
"""
