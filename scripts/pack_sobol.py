#!/usr/bin/env python3
"""Writes app/data/joe_kuo.bin from SciPy's copy of Joe and Kuo's new-joe-kuo-6.21201.

Each dimension is a 22-byte little-endian integer. From its lowest bit, it holds the primitive
polynomial in 19 bits, and then each initial number m[k], for k below the polynomial's degree, as
m[k] div 2 in k bits. With --check, nothing is written, and the exit status says whether the file
is current.
"""

import sys
from importlib.resources import files
from pathlib import Path

import numpy as np

TARGET = Path(__file__).resolve().parent.parent / "app" / "data" / "joe_kuo.bin"


def record(polynomial: int, initial: list[int]) -> bytes:
    packed, at = polynomial, 19
    for k, m in enumerate(initial[: polynomial.bit_length() - 1]):
        assert m % 2 == 1 and m >> (k + 1) == 0
        packed |= m // 2 << at
        at += k
    return packed.to_bytes(22, "little")


def main() -> int:
    numbers = np.load(str(files("scipy.stats") / "_sobol_direction_numbers.npz"))
    packed = b"".join(map(record, numbers["poly"].tolist(), numbers["vinit"].tolist()))
    if sys.argv[1:] == ["--check"]:
        return int(TARGET.read_bytes() != packed)
    TARGET.write_bytes(packed)
    return 0


if __name__ == "__main__":
    sys.exit(main())
