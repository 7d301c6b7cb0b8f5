"""Remove a photo's background with a neural network that is trained to find the subject.

The network (the *model*) runs on this computer, through onnxruntime. It is downloaded once, and the
photo is never sent anywhere.
"""

import logging
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from picmaze.errors import Kind, PicmazeError, missing_extra
from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask

# Where the model is, at huggingface.co.
REPOSITORY = "onnx-community/ormbg-ONNX"
FILE = "onnx/model_quantized.onnx"
REVISION = "034e2d884afbab897e10e78fc5bb566b29533fd6"
#: The environment variable in which a user may name a folder that has the model already.
FOLDER_VARIABLE = "PICMAZE_MODELS"
#: Each library reads its switch as it is imported, and onnxruntime starts reporting right then.
NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
#: The level at which onnxruntime logs only fatal errors.
LOG_FATAL_ONLY = 4

#: The model takes only square pictures, with this many pixels to a side.
MODEL_SIDE = 1024
#: A subject covers more than this share of the photo.
LEAST_SUBJECT = 0.005
#: It covers less than this share, or no background was found.
MOST_SUBJECT = 0.97
#: The model is unsure of a pixel if the chance that it gives is within this of a half.
UNSURE_WITHIN = 0.4
#: It may be unsure of up to this share of the photo.
MOST_UNSURE = 0.5
#: A part with less than this share of the area of the largest is the model's mistake.
LEAST_PART = 0.08
#: A hole with a higher chance than this is filled, as in fur. A gap between legs has less.
HOLE_CHANCE = 0.05


def cut_out(photo: Image.Image, name: str) -> Image.Image:
    """Return the subject alone, cropped, on a transparent ground. `name` is for messages."""
    colors = photo.convert("RGB")
    subject = _subject(_subject_chances(colors), colors, name)
    alpha = np.where(subject, np.uint8(255), np.uint8(0))
    cropped = np.dstack([np.asarray(colors), alpha])[masks.bounds(subject)]
    # A clear border gives it transparent corners, by which later steps know a cut-out.
    return Image.fromarray(np.pad(cropped, ((1, 1), (1, 1), (0, 0))))


def _subject_chances(photo: Image.Image) -> Floats:
    """Run the model. Returns, on its own square of pixels, the chance that each is the subject."""
    session = _session(model_file())
    pixels = masks.planes(photo.resize((MODEL_SIDE, MODEL_SIDE)))
    batch_of_one = pixels[np.newaxis]
    outputs = session.run(None, {session.get_inputs()[0].name: batch_of_one})
    chances: Floats = outputs[0][0, 0]  # the only picture, and its only channel
    return chances


def _subject(model_chances: Floats, photo: Image.Image, name: str) -> Mask:
    """Return the subject's pixels in the photo, or raise an error if the model found none."""
    chances = masks.resized(model_chances, (photo.height, photo.width))
    subject = chances > 0.5
    unsure_share = np.mean(np.abs(model_chances - 0.5) < UNSURE_WITHIN)
    if not LEAST_SUBJECT < subject.mean() < MOST_SUBJECT or unsure_share > MOST_UNSURE:
        raise PicmazeError(
            f"No subject was found in {name}", "leave `cut_out` out, and `crop` to it", Kind.POOR
        )
    subject = masks.parts_of_at_least(subject, LEAST_PART * masks.largest_area(subject))
    return subject | (masks.with_holes_filled(subject) & (chances > HOLE_CHANCE))


def model_file() -> Path:
    """Return the model's file: in the user's folder, or else in Hugging Face's cache.

    It is downloaded to that cache if it is not there yet.
    """
    os.environ.update(NO_TELEMETRY)
    try:
        import huggingface_hub
        import onnxruntime  # noqa: F401 (to fail now, and not after the download)
    except ImportError:
        raise missing_extra("Cutting out", "cutout") from None
    fetch_by_hand = f"put {Path(FILE).name} from huggingface.co/{REPOSITORY}"
    if folder := os.environ.get(FOLDER_VARIABLE):
        for place in (Path(folder, Path(FILE).name), Path(folder, FILE)):
            if os.path.isfile(place):  # noqa: PTH113 (it is False, too, where access is denied)
                return place
        raise PicmazeError(f"The folder {folder} has no cut-out model", f"{fetch_by_hand} in it")
    cached = huggingface_hub.try_to_load_from_cache(REPOSITORY, FILE, revision=REVISION)
    if isinstance(cached, str):
        return Path(cached)
    print("Downloading the cut-out model from huggingface.co, once (44 MB).", file=sys.stderr)  # noqa: T201
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        fetched = huggingface_hub.hf_hub_download(REPOSITORY, FILE, revision=REVISION, token=False)
        return Path(fetched)
    except Exception as error:  # the hub's client and each library under it have their own
        raise PicmazeError(
            "The cut-out model could not be downloaded",
            f"check the network, or {fetch_by_hand} in a folder and name that in {FOLDER_VARIABLE}",
        ) from error


@cache
def _session(model: Path) -> Any:
    """Load the model, ready to run."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the program had imported it already
    settings = onnxruntime.SessionOptions()
    settings.enable_cpu_mem_arena = False  # so that memory is given back after each run
    settings.log_severity_level = LOG_FATAL_ONLY
    try:
        return onnxruntime.InferenceSession(model, settings, ["CPUExecutionProvider"])
    except Exception as error:  # its errors have no other base
        raise PicmazeError(f"{model} is damaged", "delete it, and fetch it again") from error
