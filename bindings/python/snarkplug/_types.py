"""The types of the package's arguments, results and errors."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, Union

Path = Union[str, "os.PathLike[str]"]
File = Union[Path, bytes, bytearray, memoryview]
"""A path, or the file's bytes."""
Document = Union[File, Mapping[str, Any], Sequence[Any]]
"""A JSON file, or what json.load would make of it."""
Log = Callable[[str], object]
"""Takes a line of the circuit's log(), on one of the library's threads."""


class Proof(TypedDict):
    """snarkjs's proof.json."""

    pi_a: list[str]
    pi_b: list[list[str]]
    pi_c: list[str]
    protocol: str
    curve: str


class ProofResult(TypedDict):
    proof: Proof
    publicSignals: list[str]


@dataclass(frozen=True)
class InputFault:
    """What is wrong with a circuit's inputs."""

    kind: str
    """Such as "missing", "unknown", "too_few", "too_many", "value", "assert" or "trap"."""
    name: str
    """The input's, if it is known."""
    given: int
    expected: int


@dataclass(frozen=True)
class Health:
    plugin: str
    """Empty until one has started."""
    device: str
    note: str
    """Why the prover last took the CPU or lost a device."""
    proofs: int
    fallbacks: int
    devices_lost: int
    optimized_keys: int
    """Loaded keys that prove with a .zkey.opt."""
    optimized_dropped: int
    """Such files that were refused or given up."""
    cache_hits: int
    cache_misses: int
    waiting: int
    running: int


class Error(Exception):
    """`code` names the library's status, such as "io_failed". `fault` blames the inputs."""

    def __init__(self, message: str, code: str = "unknown", fault: InputFault | None = None):
        super().__init__(message)
        self.code = code
        self.fault = fault


class FallbackWarning(RuntimeWarning):
    """The machine has a card, but proofs are made on the CPU."""
