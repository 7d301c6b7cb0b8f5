"""The one exception that users are meant to see."""


class PicmazeError(Exception):
    """Bad input or an unmet need. The message is one line: the cause, then the remedy."""
