"""The colours of a *key*: a maze's printed answer."""

from dataclasses import replace

from picmaze.colors import WHITE
from picmaze.options.look import Look
from picmaze.scene.view import View

#: In black ink, the solution stands out only if it is the darkest thing, and the walls step back.
KEY_LOOK = Look(wall_color="#7a7a7a", path_color="#1c1c1c")


def as_key(view: View) -> View:
    """Return the view in a key's colours, if it is to be printed in black ink."""
    is_black_on_white = view.theme.paper == WHITE and view.look.theme == "print"
    if is_black_on_white and not view.maze.route.colors:
        return replace(view, look=view.look.over(KEY_LOOK))
    return view
