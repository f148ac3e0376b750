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


def _source(file: File) -> c.Source:
    if isinstance(file, (str, os.PathLike)):
        # The job may start after a change of folder.
        return c.Source(path=text(os.path.join(os.getcwd(), file)))
    view = memoryview(file)
    data: Any
    if view.readonly or not view.c_contiguous or not view.nbytes:
        copy = file if isinstance(file, bytes) else view.tobytes()
        data = ctypes.cast(ctypes.c_char_p(copy), ctypes.POINTER(ctypes.c_char))
    else:
        data = (ctypes.c_char * view.nbytes).from_buffer(view)
    return c.Source(data=data, bytes=view.nbytes)


def _plain(value: Any) -> object:
    """What json does not know: other mappings and sequences, and NumPy's or gmpy's integers."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "__index__"):
        return value.__index__()
    raise TypeError(f"a value of type {type(value).__name__} is not an integer")


def _document(document: Document) -> c.Source:
    if isinstance(document, (str, os.PathLike, bytes, bytearray, memoryview)):
        return _source(document)
    return _source(json.dumps(document, default=_plain).encode())


def calculate(inputs: Document, wasm: File, log: Log | None) -> c.JobArgs:
    args = c.CalculateArgs(inputs=_document(inputs))
    if log is not None:
        take = log
        args.print = c.PRINT_FN(lambda _, line: take(line.decode(errors="replace")))
    return c.JobArgs(task=c.TASK_CALCULATE, wasm=_source(wasm), calculate=ctypes.pointer(args))


def full_prove(inputs: Document, wasm: File, zkey: File, log: Log | None) -> c.JobArgs:
    job = calculate(inputs, wasm, log)
    job.task, job.zkey = c.TASK_FULLPROVE, _source(zkey)
    return job


def prove(zkey: File, wtns: File) -> c.JobArgs:
    args = c.ProveArgs(witness=_source(wtns))
    return c.JobArgs(task=c.TASK_PROVE, zkey=_source(zkey), prove=ctypes.pointer(args))


def verify(key: Document, public_signals: Document, proof: Document) -> c.JobArgs:
    args = c.VerifyJsonArgs(publics=_document(public_signals), proof=_document(proof))
    return c.JobArgs(
        task=c.TASK_VERIFY, verification_key=_document(key), verify=ctypes.pointer(args)
    )
