"""The decorator for hot loops."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(kernel: Kernel) -> Kernel:
    """Compile `kernel` with numba at its first call, so jobs that never call it skip the import.

    One kernel cannot call another. That suits numba's cache, which would miss an edit to a callee
    in another file.
    """

    @functools.cache
    def machine_code() -> Any:
        import numba

        try:
            return numba.njit(kernel, cache=True, error_model="numpy")
        except RuntimeError:
            # Numba has nowhere to write its cache, as when the install and the home are read-only.
            return numba.njit(kernel, error_model="numpy")

    @functools.wraps(kernel)
    def call(*arguments: Any) -> Any:
        return machine_code()(*arguments)

    return cast(Kernel, call)
