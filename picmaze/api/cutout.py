"""What the web page needs to ask before the cut-out model is downloaded.

The command and Python download it when a photo first needs it, since installing the extra is the
consent to that. Someone who was given the app has agreed to nothing.
"""

from PIL import Image

from picmaze.picture.drawing.ground import is_cut_out
from picmaze.picture.drawing.marks import find_marks
from picmaze.picture.drawing.panel import innermost_panel
from picmaze.picture.drawing.scenes import is_scene
from picmaze.picture.photo.network import MEGABYTES, awaits_download, download, has_extra

__all__ = ["MEGABYTES", "awaits_download", "download", "has_background", "has_extra"]


def has_background(picture: Image.Image) -> bool:
    """Whether it is a photo that the model would be asked about. A drawing never is."""
    if is_cut_out(picture):
        return False
    panel, ground = innermost_panel(picture, light_ink=None)
    return is_scene(picture, find_marks(panel, ground, light_ink=None))
