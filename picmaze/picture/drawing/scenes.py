"""Tell a photo of a *scene*, such as a face or a pet, from a drawing or a photo of a drawing.

A drawing is traced, while a scene is shaded as a portrait. A drawing is one smooth ground and a few
flat colours, however wide its strokes are. A scene has no such ground, or has a solid subject that
is shaded from light to dark within one hue. The more the ground is like a drawing's, the more such
shading it takes to make the picture a scene.

One figure on a plain or transparent ground is judged by its own surface, in `lifelike.py`. For the
rest, `scene_evidence.py` does the measuring. The *body* is the inside of whatever is wider than
lines.

This *scene* has nothing to do with the scenes in which a maze's roads run.
"""

import numpy as np
from PIL import Image

from picmaze.picture.drawing.lifelike import is_lifelike
from picmaze.picture.drawing.marks import Marks
from picmaze.picture.drawing.scene_evidence import SceneEvidence

#: Pixels. A smaller picture is an icon, whose soft edges would pass for shading.
LEAST_SIDE = 180
#: A picture has a body if that is more than this share of it.
LEAST_BODY = 0.025
#: With a body, it is a scene if more than this share of its ground is bumpy.
ROUGH_WITH_BODY = 0.3
#: With only lines it must be more than this, as they may be a drawing on crumpled paper.
ROUGH_WITHOUT_BODY = 0.5

#: The share of the body whose lightness changes gradually, above which it looks rounded.
MOSTLY_GRADUAL = 0.5
#: On paper, a scene needs more than this share.
PARTLY_GRADUAL = 0.25
#: On any other ground, it needs more than this.
SLIGHTLY_GRADUAL = 0.125
#: On such a ground, a foreground that covers more than this share is as good as a solid subject.
CROWDED = 0.5
#: Streaks are crayon if they cover less than this share of the paper. More may be fur or foliage.
MOST_CRAYON = 0.65
#: The shading that makes a rounded subject a scene, when no paper is in view.
SHADING_WITH_NO_PAPER = 0.08
#: The same, when nearly all of the picture is bare paper.
SHADING_ON_BARE_PAPER = 0.27
#: A subject that is not rounded needs this many times as much.
DOUBT_FACTOR = 2


def is_scene(picture: Image.Image, marks: Marks) -> bool:
    """Whether the picture, in which these marks were found, is a scene and not a drawing."""
    evidence = SceneEvidence(marks)
    has_body = evidence.body_share > LEAST_BODY
    if has_body and is_lifelike(picture):
        return True
    if not marks.is_photo:  # its ground is one exact colour
        return False
    # The marks are measured after any enlarging, so this is a limit on the picture's own size.
    if max(marks.mask.shape) < LEAST_SIDE * marks.enlargement:
        return False
    most_roughness = ROUGH_WITH_BODY if has_body else ROUGH_WITHOUT_BODY
    if evidence.ground_roughness() > most_roughness:
        return True
    if not has_body:
        return False
    if evidence.is_on_paper():
        return _is_scene_on_paper(evidence)
    return _is_scene_on_other_ground(evidence)


def _is_scene_on_paper(evidence: SceneEvidence) -> bool:
    """What looks like paper may be a pale wall, if the thing in front of it is shaded enough."""
    if evidence.is_streaked() and evidence.foreground_share < MOST_CRAYON:
        return False
    gradual_share = evidence.gradual_share()
    if gradual_share <= PARTLY_GRADUAL:
        return False
    bare_share = 1 - evidence.foreground_share
    needed = np.interp(bare_share, (0, 1), (SHADING_WITH_NO_PAPER, SHADING_ON_BARE_PAPER))
    is_rounded = evidence.is_solid() and gradual_share > MOSTLY_GRADUAL
    if not is_rounded:
        needed *= DOUBT_FACTOR
    return bool(evidence.shading() > needed)


def _is_scene_on_other_ground(evidence: SceneEvidence) -> bool:
    """Few drawings are on a dark or coloured ground, so a little evidence is enough."""
    has_subject = evidence.foreground_share > CROWDED or evidence.is_solid()
    return has_subject and evidence.gradual_share() > SLIGHTLY_GRADUAL
