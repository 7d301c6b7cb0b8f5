"""Python runs this as it starts, in each process that a test starts: see `conftest.py`."""

import sys

sys.modules["onnxruntime"] = None  # as if it were not installed
