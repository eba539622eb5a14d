"""Arrays as short strings, so that per-question and per-word results fit in tracked JSON files."""

import base64
import zlib

import numpy as np
from numpy.typing import NDArray

SCORES_FORMAT = 2  # of the files in results/<study>/scores/
THETA_STEP = 1e-4


def _pack(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 9)).decode()


def _unpack(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))


def pack_flags(flags: NDArray[np.bool_]) -> str:
    return _pack(np.packbits(flags).tobytes())


def unpack_flags(text: str, count: int) -> NDArray[np.bool_]:
    return np.unpackbits(np.frombuffer(_unpack(text), np.uint8), count=count).astype(bool)


def pack_numbers(numbers: NDArray) -> str:
    return _pack(numbers.astype("<i4").tobytes())


def unpack_numbers(text: str) -> NDArray[np.int32]:
    return np.frombuffer(_unpack(text), "<i4")


def pack_theta(theta: NDArray) -> str:
    """Pack each weight's distance from 1, as little-endian int32 counts of THETA_STEP."""
    return pack_numbers(np.round((theta - 1) / THETA_STEP))


def unpack_theta(text: str, shape: tuple[int, ...]) -> NDArray[np.float64]:
    return 1 + THETA_STEP * unpack_numbers(text).reshape(shape)
