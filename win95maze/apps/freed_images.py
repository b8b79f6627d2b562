"""Keeping the memory small when large images come and go, as themes and light maps do."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def give_back_freed_images() -> None:
    """Stop glibc from keeping large freed blocks, which leave holes in its heap."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 2**19)
        mallopt(_M_TRIM_THRESHOLD, 2**22)


def trim_heap() -> None:
    """Give the free pages in the middle of glibc's heap back, as the driver leaves many there."""
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)
