"""The one exception that users are meant to see."""


class PicmazeError(Exception):
    """Bad input or an unmet need. The message is one line: the cause, then the remedy."""


def unreadable(name: object, error: OSError) -> PicmazeError:
    return PicmazeError(f"Cannot read {name}: {error.strerror}; check the path.")
