"""Arrays of masks, in which bit i is a game's cell i."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError


def as_masks(masks: ArrayLike) -> NDArray[Any]:
    # NumPy would make floats of a list that has integers on both sides of 2**63.
    array = np.array(masks, object) if isinstance(masks, (list, tuple)) else np.asarray(masks)
    are_whole = (
        all(isinstance(mask, (int, np.integer)) for mask in array.flat)
        if array.dtype == object
        else array.dtype.kind in "iu"
    )
    if array.size and not (are_whole and array.min() >= 0):
        raise InputError("masks must be integers that are not negative")
    return array


def packed(first: ArrayLike, second: ArrayLike, width: int) -> tuple[tuple[int, ...], bytes, bytes]:
    """The shape that the two arrays share, and each with `width` bytes a mask, the lowest first."""

    def as_bytes(masks: NDArray[Any]) -> bytes:
        if width == 8:
            return masks.astype("<u8").tobytes()
        return b"".join(int(mask).to_bytes(width, "little") for mask in masks.flat)

    firsts, seconds = np.broadcast_arrays(as_masks(first), as_masks(second))
    return firsts.shape, as_bytes(firsts), as_bytes(seconds)
