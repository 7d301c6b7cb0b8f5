"""Photos of a pet that the tests draw, and stand-ins for the cut-out model and for its hub."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from picmaze.picture.photo.network import REVISION, SAVED_SIDE

SIZE = WIDTH, HEIGHT = 640, 480
GINGER, WHITE = (215, 140, 90), (255, 240, 235)


def dog():
    """Its silhouette. It stands off to one side, and is twice as long as it is high."""
    mask = Image.new("L", SIZE)
    pen = ImageDraw.Draw(mask)
    pen.ellipse((240, 260, 520, 370), 255)
    pen.ellipse((480, 220, 580, 305), 255)
    pen.line((550, 275, 615, 285), 255, 34)
    pen.line((215, 235, 265, 300), 255, 18)
    for x in (275, 325, 430, 480):
        pen.line((x, 330, x, 440), 255, 24)
    return mask


def ball():
    mask = Image.new("L", SIZE)
    ImageDraw.Draw(mask).circle((320, 240), 150, 255)
    return mask


def noise(blur, seed):
    values = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(HEIGHT, WIDTH)), blur)
    return values / values.std()


def tinted(color, light):
    return Image.fromarray((light[..., None] * np.array(color)).clip(0, 255).astype("u1"))


def fur(color=GINGER, shading=0.3):
    return tinted(color, 0.9 * np.exp(shading * (noise(14, 1) + 0.3 * noise(2, 2) - 0.8)))


def grass():
    return tinted((70, 140, 50), np.exp(0.45 * noise((8, 2.5), 3)))


def sky():
    down = np.linspace(0, 1, HEIGHT)[:, None, None] * np.ones((1, WIDTH, 1))
    return Image.fromarray(((70, 130, 215) + down * (90, 70, 25)).astype("u1"))


def photo(ground, coat=None, shape=None):
    """With a ground of None, it is on a transparent one."""
    ground = ground or Image.new("RGBA", SIZE)
    return Image.composite((coat or fur()).convert(ground.mode), ground, shape or dog())


def chances_by_redness(picture, side):
    """Stands in for the network: whatever is redder than it is green is the subject."""
    red, green, _ = np.asarray(picture.resize((side, side)), np.float32).transpose(2, 0, 1)
    return ((red - green) / 4).clip(0, 1)


def tiny_model():
    """The same as an ONNX file, which has its sizes written in as the real one has."""
    from onnx import TensorProto, helper, numpy_helper

    square = [SAVED_SIDE, SAVED_SIDE]
    constants = {
        "weights": np.float32([200, -200, 0]).reshape(1, 3, 1, 1),
        "size": np.int64([1, 1, *square]),
    }
    graph = helper.make_graph(
        [
            helper.make_node("Conv", ["pixels", "weights"], ["redness"], strides=[2, 2]),
            helper.make_node("Resize", ["redness", "", "", "size"], ["enlarged"]),
            helper.make_node("Sigmoid", ["enlarged"], ["chances"]),
        ],
        "redness",
        [helper.make_tensor_value_info("pixels", TensorProto.FLOAT, [1, 3, *square])],
        [helper.make_tensor_value_info("chances", TensorProto.FLOAT, [1, 1, *square])],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7)
    return model.SerializeToString()


@contextmanager
def stand_in_hub():
    """Stands in for Hugging Face and, as the proxy, for every other host.

    It notes what it is `asked`, may be made `broken`, and has the `environment` that leads to it.
    """
    model = tiny_model()

    class Hub(BaseHTTPRequestHandler):
        def answer(self):
            self.server.asked.append(self.path)
            if self.command == "CONNECT" or self.server.broken:
                self.send_error(403)
                return
            self.send_response(200)
            headers = {"ETag": "e", "X-Repo-Commit": REVISION, "Content-Length": len(model)}
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(model)

        do_HEAD = do_GET = do_CONNECT = answer

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        server.broken = False
        address = f"http://127.0.0.1:{server.server_port}"
        server.environment = dict.fromkeys(["HF_ENDPOINT", "http_proxy", "https_proxy"], address)
        server.environment |= {"no_proxy": "127.0.0.1", "HF_HUB_CACHE": "models"}
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
