"""Remove a photo's background with a segmentation model. Only the model is ever downloaded."""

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

REPOSITORY, FILE = "onnx-community/ormbg-ONNX", "onnx/model_quantized.onnx"
REVISION = "034e2d884afbab897e10e78fc5bb566b29533fd6"
#: Each library reads its switch as it is imported, and onnxruntime starts reporting right then.
NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
FOLDER_VARIABLE = "PICMAZE_MODELS"
MODEL_SIDE = 1024
#: As shares of the photo: the subject, and the part of which the model is unsure.
LEAST_SUBJECT, MOST_SUBJECT, MOST_UNSURE = 0.005, 0.97, 0.5
SPECK = 0.08  # of the largest part: a smaller part, or a smaller hole, is the model's mistake


def cut_out(photo: Image.Image, name: str) -> Image.Image:
    """The subject alone, on a transparent ground."""
    session = _session(model_file())
    pixels = masks.planes(photo.convert("RGB").resize((MODEL_SIDE, MODEL_SIDE)))
    odds = session.run(None, {session.get_inputs()[0].name: pixels[None]})[0][0, 0]
    subject = masks.resized(odds, photo.size[::-1]) > 0.5
    unsure = np.mean(np.abs(odds - 0.5) < 0.4)
    if not LEAST_SUBJECT < subject.mean() < MOST_SUBJECT or unsure > MOST_UNSURE:
        raise PicmazeError(
            f"No subject was found in {name}", "leave `cut_out` out, and `crop` to it", Kind.POOR
        )
    largest = masks.count_in(masks.numbered(subject), subject).max()
    subject = masks.parts_of_at_least(subject, SPECK * largest)
    # Fill the holes that the model is unsure of, as in fur, but not real gaps, as between legs.
    subject |= masks.with_holes_filled(subject) & (masks.resized(odds, subject.shape) > 0.05)
    alone = np.dstack([np.asarray(photo.convert("RGB")), subject * np.uint8(255)])
    return Image.fromarray(np.pad(alone[masks.bounds(subject)], ((1, 1), (1, 1), (0, 0))))


def model_file() -> Path:
    """In the folder that the user named, or else in Hugging Face's cache, fetched if need be."""
    os.environ.update(NO_TELEMETRY)
    try:
        import huggingface_hub
        import onnxruntime  # noqa: F401
    except ImportError:
        raise missing_extra("Cutting out", "cutout") from None
    by_hand = f"put {Path(FILE).name} from huggingface.co/{REPOSITORY}"
    if folder := os.environ.get(FOLDER_VARIABLE):
        places = Path(folder, Path(FILE).name), Path(folder, FILE)
        if found := next(filter(os.path.isfile, places), None):
            return found
        raise PicmazeError(f"The folder {folder} has no cut-out model", f"{by_hand} in it")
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
            f"check the network, or {by_hand} in a folder and name that in {FOLDER_VARIABLE}",
        ) from error


@cache
def _session(model: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the program had imported it already
    settings = onnxruntime.SessionOptions()
    settings.enable_cpu_mem_arena, settings.log_severity_level = False, 4
    try:
        return onnxruntime.InferenceSession(model, settings, ["CPUExecutionProvider"])
    except Exception as error:  # its errors have no other base
        raise PicmazeError(f"{model} is damaged", "delete it, and fetch it again") from error
