"""Fetch and run the neural network (the *model*) that is trained to find a photo's subject.

It runs on this computer, through onnxruntime. It is downloaded once, and the photo is never sent
anywhere. Its libraries are the `cutout` extra, and are imported only here, when a photo needs them.
"""

import logging
import os
import sys
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from picmaze.errors import OUT_OF_MEMORY, PicmazeError, Problem, missing_extra, missing_library
from picmaze.imaging import masks
from picmaze.model.arrays import Floats

# Where the model is, at huggingface.co.
REPOSITORY = "onnx-community/ormbg-ONNX"
FILE = "onnx/model_quantized.onnx"
REVISION = "034e2d884afbab897e10e78fc5bb566b29533fd6"
MEGABYTES = 44
#: The environment variable in which a user may name a folder that has the model already.
FOLDER_VARIABLE = "PICMAZE_MODELS"
FETCH_BY_HAND = f"put {Path(FILE).name} from huggingface.co/{REPOSITORY}"

LIBRARIES = "huggingface_hub", "onnx", "onnxruntime"
#: Each library reads its switch as it is imported, and onnxruntime starts reporting right then.
NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
#: The level at which onnxruntime logs only fatal errors.
LOG_FATAL_ONLY = 4
#: The model's file is for square pictures with this many pixels to a side.
SAVED_SIDE = 1024


def has_extra() -> bool:
    """Whether the libraries of `picmaze[cutout]` are installed."""
    return all(map(find_spec, LIBRARIES))


def awaits_download() -> bool:
    """Whether the next photo to be cut out would make picmaze download the model."""
    return has_extra() and not os.environ.get(FOLDER_VARIABLE) and _downloaded_file() is None


def model_file() -> Path:
    """Return the model's file: in the user's folder, or else in Hugging Face's cache.

    It is downloaded to that cache if it is not there yet.
    """
    if not has_extra():
        raise missing_extra("Cutting out", "cutout")
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder:
        return _file_in(folder)
    found = _downloaded_file() or _only_try_at_downloading()
    if isinstance(found, Problem):
        raise PicmazeError.of(found)
    return found


def _file_in(folder: str) -> Path:
    for place in (Path(folder, Path(FILE).name), Path(folder, FILE)):
        if os.path.isfile(place):  # noqa: PTH113 (it is False, too, where access is denied)
            return place
    raise PicmazeError(f"The folder {folder} has no cut-out model", f"{FETCH_BY_HAND} in it")


def _downloaded_file() -> Path | None:
    os.environ.update(NO_TELEMETRY)
    import huggingface_hub

    cached = huggingface_hub.try_to_load_from_cache(REPOSITORY, FILE, revision=REVISION)
    return Path(cached) if isinstance(cached, str) else None


@cache
def _only_try_at_downloading() -> Path | Problem:
    """Return the downloaded file, or else the problem. It is tried just once in a run.

    A failure is returned, since `cache` would not remember one that was raised. With no network, a
    batch would then wait at every photo.
    """
    notice = f"Downloading the cut-out model from huggingface.co, once ({MEGABYTES} MB)."
    print(notice, file=sys.stderr)  # noqa: T201
    try:
        return download()
    except PicmazeError as error:
        return error.problem


def download() -> Path:
    """Fetch the model into Hugging Face's cache, and return its file."""
    os.environ.update(NO_TELEMETRY)
    import huggingface_hub

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        fetched = huggingface_hub.hf_hub_download(REPOSITORY, FILE, revision=REVISION, token=False)
    except Exception as error:  # the hub's client and each library under it have their own
        raise PicmazeError(
            "The cut-out model could not be downloaded",
            f"check the network, or {FETCH_BY_HAND} in a folder and name that in {FOLDER_VARIABLE}",
        ) from error
    return Path(fetched)


def subject_chances(photo: Image.Image, side: int) -> Floats:
    """Return the chance that each pixel is the subject, for the photo squeezed into a square.

    The square has `side` pixels, a multiple of 64. Time and memory grow with its area.
    """
    session = _session(model_file(), side)
    pixels = masks.planes(photo.resize((side, side), Image.Resampling.BILINEAR))
    batch_of_one = pixels[np.newaxis]
    try:
        outputs = session.run(None, {session.get_inputs()[0].name: batch_of_one})
    except Exception as error:  # all that can fail in a model that has loaded is an allocation
        raise PicmazeError.of(OUT_OF_MEMORY) from error
    chances: Floats = outputs[0][0, 0]  # the only picture, and its only channel
    return chances


@lru_cache(maxsize=1)  # the next look is often at the same size
def _session(file: Path, side: int) -> Any:
    """Load the model, ready to run on squares of this side."""
    os.environ.update(NO_TELEMETRY)
    try:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # in case the program had imported it already
        settings = onnxruntime.SessionOptions()
        settings.enable_cpu_mem_arena = False  # with one, it needs far more memory
        settings.log_severity_level = LOG_FATAL_ONLY
        model = _resized_model(file, side)
        return onnxruntime.InferenceSession(model, settings, ["CPUExecutionProvider"])
    except ImportError as error:
        raise PicmazeError.of(missing_library(error)) from error
    except Exception as error:  # the libraries' errors have no other base
        raise PicmazeError(f"{file} is damaged", "delete it, and fetch it again") from error


def _resized_model(file: Path, side: int) -> bytes:
    """Return the model, rewritten for squares of another side.

    It is made of convolutions, which work at any size. Only its input, its output and its steps of
    enlarging have sizes written in, each as (pictures, channels, rows, columns).
    """
    import onnx

    model = onnx.load(file, load_external_data=False)
    graph = model.graph
    enlarged_sizes = {node.input[-1] for node in graph.node if node.op_type == "Resize"}
    for constant in graph.initializer:
        if constant.name in enlarged_sizes:
            size = onnx.numpy_helper.to_array(constant).copy()
            size[2:] = size[2:] * side // SAVED_SIDE
            constant.CopyFrom(onnx.numpy_helper.from_array(size, constant.name))
    for picture in (*graph.input, *graph.output):
        for length in picture.type.tensor_type.shape.dim[2:]:
            length.dim_value = side
    del graph.value_info[:]  # the sizes between the steps, which onnxruntime works out again
    return bytes(model.SerializeToString())
