"""From the caller's arguments to a job's. ctypes keeps alive whatever a struct points to."""

from __future__ import annotations

import ctypes
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _library as c
from ._types import Document, File, Log, Path


def text(value: Path | None) -> bytes | None:
    encoded = None if value is None else os.fsencode(value)
    if encoded and b"\0" in encoded:
        raise ValueError("a path or an option holds a NUL")
    return encoded


class Job(c.JobArgs):
    """`borrowed` holds the caller's writable buffers in place. Until it is cleared, none of them
    can be resized or closed."""

    def __init__(self, task: int) -> None:
        super().__init__(task=task)
        self.borrowed: list[ctypes.c_char] = []


def _source(job: Job, file: File) -> c.Source:
    if isinstance(file, (str, os.PathLike)):
        # The job may start after a change of folder.
        path = file if os.path.isabs(file) else os.path.join(os.getcwd(), file)
        return c.Source(path=text(path))
    with memoryview(file) as view:
        if view.readonly or not view.c_contiguous or not view.nbytes:
            data = ctypes.c_char_p(file if isinstance(file, bytes) else view.tobytes())
        else:
            job.borrowed.append(ctypes.c_char.from_buffer(view))
            data = ctypes.c_char_p(ctypes.addressof(job.borrowed[-1]))
        return c.Source(data=ctypes.cast(data, ctypes.POINTER(ctypes.c_char)), bytes=view.nbytes)


def _plain(value: Any) -> object:
    """What json does not know: other mappings and sequences, and NumPy's or gmpy's integers."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "__index__"):
        return value.__index__()
    raise TypeError(f"a value of type {type(value).__name__} is not an integer")


def _document(job: Job, document: Document) -> c.Source:
    if isinstance(document, (str, os.PathLike, bytes, bytearray, memoryview)):
        return _source(job, document)
    return _source(job, json.dumps(document, default=_plain).encode())


def calculate(inputs: Document, wasm: File, log: Log | None) -> Job:
    job = Job(c.TASK_CALCULATE)
    args = c.CalculateArgs(inputs=_document(job, inputs))
    if log is not None:
        take = log
        args.print = c.PRINT_FN(lambda _, line: take(line.decode(errors="replace")))
    job.wasm, job.calculate = _source(job, wasm), ctypes.pointer(args)
    return job


def full_prove(inputs: Document, wasm: File, zkey: File, log: Log | None) -> Job:
    job = calculate(inputs, wasm, log)
    job.task, job.zkey = c.TASK_FULLPROVE, _source(job, zkey)
    return job


def prove(zkey: File, wtns: File) -> Job:
    job = Job(c.TASK_PROVE)
    job.zkey = _source(job, zkey)
    job.prove = ctypes.pointer(c.ProveArgs(witness=_source(job, wtns)))
    return job


def verify(key: Document, public_signals: Document, proof: Document) -> Job:
    job = Job(c.TASK_VERIFY)
    args = c.VerifyJsonArgs(publics=_document(job, public_signals), proof=_document(job, proof))
    job.verification_key, job.verify = _document(job, key), ctypes.pointer(args)
    return job
