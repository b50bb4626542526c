#!/usr/bin/env python3
"""peers.py LIBRARY [cpu] [gpu] [tool]: times libcudpp beside NumPy, SciPy, PyTorch and CuPy.

It prints lines of docs/sweep.csv. The CPU rows use one thread. Below these sizes, Python's own time
would be most of a call's. `tool` times the cudpp-rand beside LIBRARY, from start to exit.
"""

import ctypes
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import qmc

UCHAR, INT, UINT, FLOAT, DOUBLE, LONGLONG, HALF, BFLOAT16 = 1, 4, 5, 6, 7, 8, 11, 12
PHILOX, SCRAMBLED_SOBOL32 = 32, 40
SIZES = (65_537, 10**6, 3 * 10**7)

Work = Callable[[], object]


class Distribution(ctypes.Structure):
    _fields_ = (("opaque", ctypes.c_uint64 * 8),)


class Library:
    def __init__(self, path: str, create: str) -> None:
        self.calls = ctypes.CDLL(path)
        self.handle = ctypes.c_size_t()
        self.call(create, ctypes.byref(self.handle))
        self.call("cudppSetThreads", self.handle, 1)

    def call(self, name: str, *arguments: object) -> None:
        if getattr(self.calls, name)(*arguments) != 0:
            sys.exit(f"{name} failed")

    def made(self, name: str, *arguments: object) -> ctypes.c_size_t:
        handle = ctypes.c_size_t()
        self.call(name, self.handle, ctypes.byref(handle), *arguments)
        return handle

    def dist(self, name: str, datatype: int, *parameters: float) -> Distribution:
        make = getattr(self.calls, "cudpp" + name)
        make.restype = Distribution
        typed = (
            ctypes.c_double(p) if type(p) is float else ctypes.c_int64(int(p)) for p in parameters
        )
        made: Distribution = make(datatype, *typed)
        return made

    def discrete(self, weights: NDArray[np.float64]) -> Distribution:
        address, n = ctypes.c_void_p(weights.ctypes.data), ctypes.c_size_t(len(weights))
        return self.dist("Discrete", INT, self.made("cudppDiscreteTable", address, n).value)

    def filler(self, address: int, n: int, dist: Distribution, dimensions: int = 0) -> Work:
        plan = self.made(
            "cudppRandPlan", SCRAMBLED_SOBOL32 if dimensions else PHILOX, ctypes.c_uint64(1)
        )
        if dimensions:
            self.call("cudppRandSetDimensions", plan, dimensions)
        return partial(
            self.call, "cudppRandFill", plan, ctypes.c_void_p(address), ctypes.c_size_t(n), dist
        )


def compare(
    row: str, n: int, ours: Work, theirs: Work, peer: str, wait: Work = int, batch: int = 1
) -> None:
    def seconds(work: Work) -> float:
        start = time.perf_counter()
        for _ in range(batch):
            work()
        wait()
        return (time.perf_counter() - start) / batch

    turns = [(seconds(ours), seconds(theirs)) for _ in range(4)][1:]
    us, them = (1e6 * statistics.median(column) for column in zip(*turns, strict=True))
    print(f"{row},{n},{us:.4g},{peer},{them:.4g}", flush=True)


def on_cpu(path: str, n: int) -> None:
    lib, g = Library(path, "cudppCreateHost"), np.random.default_rng(1)
    out, weights, d = np.zeros(n), g.random(1000), lib.dist
    floats, chances = np.zeros(n, np.float32), weights / weights.sum()
    rows: list[tuple[str, Distribution, Work]] = [
        (
            "exponential float",
            d("Exponential", FLOAT, 1.0),
            lambda: g.standard_exponential(dtype=np.float32, out=floats),
        ),
        (
            "exponential double",
            d("Exponential", DOUBLE, 1.0),
            lambda: g.standard_exponential(out=out),
        ),
        (
            "integers below 1000003",
            d("UniformInt", INT, 0, 1000002),
            lambda: g.integers(1000003, size=n, dtype=np.int32),
        ),
        (
            "integers below 3e9",
            d("UniformUInt", UINT, 0, 3 * 10**9 - 1),
            lambda: g.integers(3 * 10**9, size=n, dtype=np.uint32),
        ),
        (
            "Bernoulli bytes",
            d("Bernoulli", UCHAR, 0.3),
            lambda: g.random(dtype=np.float32, out=floats) < 0.3,
        ),
        ("Poisson(10)", d("Poisson", LONGLONG, 10.0), lambda: g.poisson(10, n)),
        ("Poisson(1000)", d("Poisson", LONGLONG, 1e3), lambda: g.poisson(1e3, n)),
        ("Poisson(10^6)", d("Poisson", LONGLONG, 1e6), lambda: g.poisson(1e6, n)),
        ("binomial 100", d("Binomial", LONGLONG, 100, 0.3), lambda: g.binomial(100, 0.3, n)),
        ("gamma(2.5) double", d("Gamma", DOUBLE, 2.5, 1.0), lambda: g.standard_gamma(2.5, out=out)),
        ("gamma(0.3) double", d("Gamma", DOUBLE, 0.3, 1.0), lambda: g.standard_gamma(0.3, out=out)),
        ("beta double", d("Beta", DOUBLE, 2.0, 5.0), lambda: g.beta(2, 5, n)),
        ("discrete over 1000", lib.discrete(weights), lambda: g.choice(1000, n, p=chances)),
    ]
    for name, dist, theirs in rows:
        compare(f"CPU plan,{name}", n, lib.filler(out.ctypes.data, n, dist), theirs, "NumPy")
    for dimensions in (2, 128):
        ours = lib.filler(
            out.ctypes.data, n - n % dimensions, d("Uniform", DOUBLE, 0.0, 1.0), dimensions
        )
        theirs = partial(qmc.Sobol(dimensions).random, n // dimensions)
        compare(f"CPU plan,Sobol in {dimensions} dimensions", n, ours, theirs, "SciPy")


def on_gpu(path: str, n: int) -> None:
    import cupy
    import torch

    lib = Library(path, "cudppCreate")
    out, d = torch.empty(n, dtype=torch.float64, device="cuda"), lib.dist

    def view(dtype: torch.dtype) -> torch.Tensor:
        return out.view(dtype)[:n]

    shapes, weights = torch.full((n,), 2.5, device="cuda"), np.random.default_rng(1).random(1000)
    on_device, g = (
        torch.tensor(weights, dtype=torch.float32, device="cuda"),
        cupy.random.default_rng(1),
    )
    rows: list[tuple[str, Distribution, Work]] = [
        ("uniform half", d("Uniform", HALF, 0.0, 1.0), view(torch.half).uniform_),
        ("uniform bfloat16", d("Uniform", BFLOAT16, 0.0, 1.0), view(torch.bfloat16).uniform_),
        ("normal half", d("Normal", HALF, 0.0, 1.0), view(torch.half).normal_),
        ("normal bfloat16", d("Normal", BFLOAT16, 0.0, 1.0), view(torch.bfloat16).normal_),
        ("exponential float", d("Exponential", FLOAT, 1.0), view(torch.float).exponential_),
        ("exponential double", d("Exponential", DOUBLE, 1.0), out.exponential_),
        (
            "integers below 1000003",
            d("UniformInt", INT, 0, 1000002),
            partial(view(torch.int).random_, 1000003),
        ),
        (
            "integers below 1e9",
            d("UniformInt", INT, 0, 10**9 - 1),
            partial(view(torch.int).random_, 10**9),
        ),
        ("Bernoulli bytes", d("Bernoulli", UCHAR, 0.3), partial(view(torch.uint8).bernoulli_, 0.3)),
        ("gamma(2.5) float", d("Gamma", FLOAT, 2.5, 1.0), partial(torch._standard_gamma, shapes)),
        (
            "truncated normal float",
            d("TruncatedNormal", FLOAT, 0.0, 1.0, -2.0, 2.0),
            partial(torch.nn.init.trunc_normal_, view(torch.float)),
        ),
        (
            "discrete over 1000",
            lib.discrete(weights),
            partial(torch.multinomial, on_device, n, True),
        ),
    ]
    for name, dist, theirs in rows:
        compare(
            f"GPU plan,{name}",
            n,
            lib.filler(out.data_ptr(), n, dist),
            theirs,
            "PyTorch",
            torch.cuda.synchronize,
            5,
        )
    ours = lib.filler(out.data_ptr(), n, d("Binomial", INT, 100, 0.3))
    compare(
        "GPU plan,binomial 100",
        n,
        ours,
        partial(g.binomial, 100, 0.3, n),
        "CuPy",
        torch.cuda.synchronize,
        3,
    )


def on_tool(path: str, n: int) -> None:
    def command(*words: str) -> Work:
        return partial(subprocess.run, words, stdout=subprocess.DEVNULL, check=True)

    tool = str(Path(path).parent.parent / "bin" / "cudpp-rand")
    script = f"import numpy, sys; numpy.random.default_rng().standard_normal({n}, 'f').tofile"
    for form, separator in (("raw", ""), ("text", "\n")):
        theirs = command(sys.executable, "-c", f"{script}(sys.stdout, {separator!r})")
        for device in ("auto", "cpu") if form == "raw" or n <= 10**6 else ():
            ours = command(tool, "-d", "normal", "-n", str(n), "-f", form, "--device", device)
            compare(f"cudpp-rand,{form} normals on {device}", n, ours, theirs, "NumPy")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    warnings.filterwarnings("ignore", "The balance properties")  # of SciPy's Sobol points
    sections = {
        "cpu": (on_cpu, SIZES),
        "gpu": (on_gpu, (*SIZES, 1 << 28)),
        "tool": (on_tool, (1, *SIZES)),
    }
    for run, sizes in (sections[name] for name in sys.argv[2:] or sections):
        for size in sizes:
            run(sys.argv[1], size)
