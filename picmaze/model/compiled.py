"""Run a loop over cells as plain Python or, for a large job with numba installed, compiled.

Such a loop is written once, as a *kernel*: a function that takes only numbers, tuples and flat
arrays, calls nothing of picmaze's but `find`, and returns a whole number. It hands back any other
result by writing into an array that it was given. Both ways of running it give the same result.
"""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec

import numpy as np

from picmaze.model.clusters import find

Kernel = Callable[..., int]

#: Cells. For fewer than this, importing numba takes longer than it saves.
WORTH_COMPILING = 200_000


def run(kernel: Kernel, cells: int, *arguments: object) -> int:
    """Call the kernel with these arguments, each array flattened, and return its result.

    `cells` is the size of the job, which decides whether the kernel is compiled.
    """
    flat = [each.reshape(-1) if isinstance(each, np.ndarray) else each for each in arguments]
    if cells >= WORTH_COMPILING and find_spec("numba"):
        compile_kernel = _compiler()
        return compile_kernel(kernel)(*flat)
    # Python indexes a memoryview several times faster than an array.
    views = [each.data if isinstance(each, np.ndarray) else each for each in flat]
    return kernel(*views)


@cache
def _compiler() -> Callable[[Kernel], Kernel]:
    """Set numba up, once, and return a function that compiles each kernel once."""
    import numba
    from numba.extending import register_jitable

    register_jitable(find)

    @cache
    def compile_kernel(kernel: Kernel) -> Kernel:
        try:
            return numba.njit(cache=True)(kernel)
        except RuntimeError:  # there is no writable folder in which to keep the machine code
            return numba.njit(cache=False)(kernel)

    return compile_kernel
