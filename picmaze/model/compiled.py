"""Run a plain-loop function as it is or, for a large job with numba installed, compiled.

Such a function (a *kernel*) takes numbers, tuples and flat arrays, and calls nothing but `find`.
Both ways give the same result.
"""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec

import numpy as np

from picmaze.model.clusters import find

Kernel = Callable[..., int]

#: Below this many cells, importing numba takes longer than it saves.
WORTH_COMPILING = 200_000


def run(kernel: Kernel, cells: int, *arguments: object) -> int:
    flat = [a.reshape(-1) if isinstance(a, np.ndarray) else a for a in arguments]
    if cells >= WORTH_COMPILING and find_spec("numba"):
        return _compiler()(kernel)(*flat)
    # Python indexes a memoryview several times faster than an array.
    return kernel(*(a.data if isinstance(a, np.ndarray) else a for a in flat))


@cache
def _compiler() -> Callable[[Kernel], Kernel]:
    import numba
    from numba.extending import register_jitable

    register_jitable(find)

    @cache
    def compiled(kernel: Kernel) -> Kernel:
        try:
            return numba.njit(cache=True)(kernel)
        except RuntimeError:  # there is nowhere to keep the machine code
            return numba.njit(cache=False)(kernel)

    return compiled
