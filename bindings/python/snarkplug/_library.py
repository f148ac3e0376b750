"""The parts of libsnarkplug's headers that the package uses, for ctypes.

Each class is the struct snarkplug_NAME, up to the last member that is needed. ctypes releases the
GIL during every call.
"""

from __future__ import annotations

import ctypes
from ctypes import CFUNCTYPE, POINTER, Structure, c_char, c_char_p, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

OK, INVALID_PROOF, STATUS_SLOTS = 0, 1, 64
TASK_PROVE, TASK_FULLPROVE, TASK_CALCULATE, TASK_VERIFY = range(4)
FALLBACK_NEVER, FALLBACK_START, FALLBACK_ALWAYS = 1, 2, 3
VERIFY_ON, VERIFY_OFF = 1, 2
ENGINE_CATCH_SIGBUS = 1
FAULT_KINDS = "none syntax value unknown too_few too_many repeated missing assert trap".split()


def members(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Sized(Structure):
    """A struct that starts with its own size."""

    _fields_ = members(c_uint64, "size")

    def __init__(self, **values: Any) -> None:
        super().__init__(size=ctypes.sizeof(self), **values)


class Error(Structure):
    _fields_ = [("text", c_char * 1024)]


class Source(Structure):
    _fields_ = [("path", c_char_p), ("data", POINTER(c_char)), ("bytes", c_uint64)]


class Options(Sized):
    _fields_ = [
        *members(c_char_p, "plugin plugin_path devices memory cache_folder kernel_folder"),
        *members(c_uint32, "threads fallback verify log_level"),
        *members(c_void_p, "log log_user"),
        ("flags", c_uint64),
    ]


class Health(Sized):
    _fields_ = [
        ("plugin", c_char * 32),
        ("device_name", c_char * 128),
        ("note", c_char * 512),
        *members(c_uint32, "devices lanes devices_lost waiting"),
        *members(c_uint64, "keys proofs failures retries fallbacks"),
        *members(c_uint64, "memory_budget memory_in_use memory_peak memory_tables"),
        *members(c_uint64, "key_cache_hits key_cache_misses key_cache_bytes"),
        *members(c_uint32, "threads lanes_in_use"),
        ("failures_by_status", c_uint64 * STATUS_SLOTS),
        *members(c_uint64, "optimized_keys optimized_dropped"),
    ]


class CacheOptions(Sized):
    _fields_ = [("limit", c_char_p)]


class CacheInfo(Sized):
    _fields_ = members(c_uint64, "limit bytes keys hits misses")


class QueueOptions(Sized):
    _fields_ = members(c_uint32, "capacity workers")


class QueueInfo(Sized):
    _fields_ = [
        *members(c_uint32, "capacity workers"),
        *members(c_uint64, "waiting running accepted refused succeeded cancelled timed_out failed"),
    ]


class ProveArgs(Sized):
    _fields_ = [
        ("witness", Source),
        ("flags", c_uint64),
        *members(c_void_p, "progress progress_user"),
        *members(c_uint32, "verify reserved"),
    ]


PRINT_FN = CFUNCTYPE(None, c_void_p, c_char_p)


class CalculateArgs(Sized):
    _fields_ = [
        ("inputs", Source),
        ("timeout_ns", c_uint64),
        *members(c_void_p, "progress progress_user"),
        ("print", PRINT_FN),
        *members(c_void_p, "print_user fault"),
    ]


class VerifyJsonArgs(Sized):
    _fields_ = members(Source, "publics proof witness")


class Proof(Sized):
    _fields_ = members(c_char_p, "proof_json public_json")


class Witness(Sized):
    _fields_ = [("wtns", c_void_p), ("wtns_bytes", c_uint64)]


class InputFault(Sized):
    _fields_ = [
        *members(c_uint32, "kind reserved"),
        *members(c_uint64, "expected given"),
        ("name", c_char * 256),
        ("detail", c_char * 1024),
    ]


class JobResult(Sized):
    _fields_ = [
        ("job", c_uint64),
        *members(c_uint32, "status reserved"),
        *members(c_uint64, "queue_ns run_ns"),
        ("proof", POINTER(Proof)),
        ("error", Error),
        ("witness", POINTER(Witness)),
        ("fault", POINTER(InputFault)),
    ]


JOB_FN = CFUNCTYPE(None, c_void_p, POINTER(JobResult))


class JobArgs(Sized):
    _fields_ = [
        ("done", JOB_FN),
        ("user", c_void_p),
        *members(c_uint64, "flags timeout_ns"),
        *members(c_void_p, "key cache"),
        ("zkey", Source),
        ("prove", POINTER(ProveArgs)),
        ("task", c_uint64),
        ("circuit", c_void_p),
        ("wasm", Source),
        ("calculate", POINTER(CalculateArgs)),
        ("verifier", c_void_p),
        ("verification_key", Source),
        ("verify", POINTER(VerifyJsonArgs)),
    ]


_library = ctypes.CDLL(str(Path(__file__).with_name("lib") / "libsnarkplug.so.1"))


def declare(name: str, result: Any, *arguments: Any) -> Any:
    function = _library[f"snarkplug_{name}"]
    function.restype, function.argtypes = result, arguments
    return function


def fallible(name: str, *arguments: Any) -> Any:
    """A function that returns a status, and whose last argument is an error."""
    return declare(name, c_uint32, *arguments, POINTER(Error))


version = declare("version", c_char_p)
status_name = declare("status_name", c_char_p, c_uint32)
engine_open = fallible("engine_open", POINTER(Options), POINTER(c_void_p))
engine_health = fallible("engine_health", c_void_p, POINTER(Health))
engine_close = declare("engine_close", None, c_void_p)
cache_open = fallible("cache_open", c_void_p, POINTER(CacheOptions), POINTER(c_void_p))
cache_describe = fallible("cache_describe", c_void_p, POINTER(CacheInfo))
cache_close = declare("cache_close", None, c_void_p)
queue_open = fallible("queue_open", c_void_p, POINTER(QueueOptions), POINTER(c_void_p))
queue_describe = fallible("queue_describe", c_void_p, c_void_p, POINTER(QueueInfo))
queue_submit = fallible("queue_submit", c_void_p, POINTER(JobArgs), POINTER(c_uint64))
queue_cancel = declare("queue_cancel", c_uint32, c_void_p, c_uint64)
queue_close = declare("queue_close", None, c_void_p)
job_result_free = declare("job_result_free", None, POINTER(JobResult))
