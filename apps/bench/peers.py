#!/usr/bin/env python3
"""peers.py LIBRARY [cpu] [gpu]: times libcudpp beside NumPy, SciPy, PyTorch and CuPy.

A ratio above 1 is a win. The CPU rows use one thread.
"""

import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.stats import qmc

UCHAR, INT, FLOAT, DOUBLE, LONGLONG, HALF, BFLOAT16 = 1, 4, 6, 7, 8, 11, 12
PHILOX, SCRAMBLED_SOBOL32 = 32, 40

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


def compare(name: str, n: int, ours: Work, theirs: Work, peer: str, wait: Work, batch: int) -> None:
    def seconds(work: Work) -> float:
        start = time.perf_counter()
        for _ in range(batch):
            work()
        wait()
        return (time.perf_counter() - start) / batch

    turns = [(seconds(ours), seconds(theirs)) for _ in range(6)][1:]
    us, them = (statistics.median(column) for column in zip(*turns, strict=True))
    print(
        f"{name:28}{n / us / 1e9:10.4g}{n / them / 1e9:10.4g}{them / us:8.2f}  {peer}", flush=True
    )


def heading(title: str) -> None:
    print(f"\n{title:28}{'ours, G/s':>10}{'peer':>10}{'ratio':>8}")


def on_cpu(path: str) -> None:
    lib, n, g = Library(path, "cudppCreateHost"), 1 << 20, np.random.default_rng(1)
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
            "Bernoulli bytes",
            d("Bernoulli", UCHAR, 0.3),
            lambda: g.random(dtype=np.float32, out=floats) < 0.3,
        ),
        ("Poisson(10)", d("Poisson", LONGLONG, 10.0), lambda: g.poisson(10, n)),
        ("Poisson(1000)", d("Poisson", LONGLONG, 1e3), lambda: g.poisson(1e3, n)),
        ("Poisson(10^6)", d("Poisson", LONGLONG, 1e6), lambda: g.poisson(1e6, n)),
        ("binomial(100, 0.3)", d("Binomial", LONGLONG, 100, 0.3), lambda: g.binomial(100, 0.3, n)),
        ("gamma(2.5) double", d("Gamma", DOUBLE, 2.5, 1.0), lambda: g.standard_gamma(2.5, out=out)),
        ("gamma(0.3) double", d("Gamma", DOUBLE, 0.3, 1.0), lambda: g.standard_gamma(0.3, out=out)),
        ("beta(2, 5) double", d("Beta", DOUBLE, 2.0, 5.0), lambda: g.beta(2, 5, n)),
        ("discrete over 1000", lib.discrete(weights), lambda: g.choice(1000, n, p=chances)),
    ]
    heading("CPU, 2^20 values")
    for name, dist, theirs in rows:
        compare(name, n, lib.filler(out.ctypes.data, n, dist), theirs, "NumPy", int, 1)
    for dimensions in (2, 128):
        ours = lib.filler(out.ctypes.data, n, d("Uniform", DOUBLE, 0.0, 1.0), dimensions)
        theirs = partial(qmc.Sobol(dimensions).random, n // dimensions)
        compare(f"Sobol, {dimensions} dimensions", n, ours, theirs, "SciPy", int, 1)


def on_gpu(path: str) -> None:
    import cupy
    import torch

    lib, n = Library(path, "cudppCreate"), 1 << 28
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
    heading("GPU, 2^28 values")
    for name, dist, theirs in rows:
        compare(
            name,
            n,
            lib.filler(out.data_ptr(), n, dist),
            theirs,
            "PyTorch",
            torch.cuda.synchronize,
            5,
        )
    ours = lib.filler(out.data_ptr(), n, d("Binomial", INT, 100, 0.3))
    compare(
        "binomial(100, 0.3)",
        n,
        ours,
        partial(g.binomial, 100, 0.3, n),
        "CuPy",
        torch.cuda.synchronize,
        3,
    )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for section in sys.argv[2:] or ["cpu", "gpu"]:
        {"cpu": on_cpu, "gpu": on_gpu}[section](sys.argv[1])
