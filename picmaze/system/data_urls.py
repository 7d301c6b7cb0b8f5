"""Put a file's bytes into a URL, for a page or an SVG that must stand alone."""

from base64 import b64encode


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
