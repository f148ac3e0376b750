"""An engine with a cache and a queue, whose jobs are futures."""

from __future__ import annotations

import atexit
import ctypes
import itertools
import json
import os
import threading
from concurrent.futures import Future
from typing import Any

from . import _library as c
from ._arguments import Job
from ._types import Error, Health, InputFault

# The jobs that have not called back. Their arguments hold the buffers that the queue borrows.
_jobs: dict[int, tuple[Future[Any], Job]] = {}
_tokens = itertools.count(1)


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _check(function: Any, *arguments: object) -> None:
    error = c.Error()
    status = function(*arguments, error)
    if status != c.OK:
        raise Error(_text(error.text), _text(c.status_name(status)))


def _value_of(result: c.JobResult, task: int) -> object:
    if task == c.TASK_VERIFY and result.status in (c.OK, c.INVALID_PROOF):
        return result.status == c.OK
    if result.status != c.OK:
        raw, fault = result.fault.contents, None
        if raw.kind:
            fault = InputFault(c.FAULT_KINDS[raw.kind], _text(raw.name), raw.given, raw.expected)
        raise Error(_text(result.error.text), _text(c.status_name(result.status)), fault)
    if task == c.TASK_CALCULATE:
        witness = result.witness.contents
        return bytes((ctypes.c_char * witness.wtns_bytes).from_address(witness.wtns))
    proof = result.proof.contents
    return {"proof": json.loads(proof.proof_json), "publicSignals": json.loads(proof.public_json)}


def _finish(token: int, result: Any) -> None:
    """Runs on one of the queue's threads."""
    future, args = _jobs.pop(token)
    args.borrowed.clear()  # Before the caller wakes, which may then resize or close its buffers.
    try:
        if future.set_running_or_notify_cancel():
            future.set_result(_value_of(result.contents, args.task))
    except Exception as error:
        future.set_exception(error.with_traceback(None))
    finally:
        c.job_result_free(result)


_FINISH = c.JOB_FN(_finish)


def _machine_has_card() -> bool:
    """The plugin has loaded NVIDIA's driver, or the kernel has its device."""
    try:
        ctypes.CDLL("libcuda.so.1", os.RTLD_NOLOAD)
    except OSError:
        return os.path.exists("/dev/nvidiactl")
    return True


class Session:
    def __init__(self, engine: c.Options, cache: c.CacheOptions, queue: c.QueueOptions) -> None:
        self._engine, self._cache, self._queue = (ctypes.c_void_p() for _ in range(3))
        self._lock = threading.RLock()  # Keeps close() from freeing handles that are in use.
        self._process = os.getpid()
        self._closed = False
        self._warned = False
        # No thread may call back into an interpreter that is shutting down.
        atexit.register(self.close)
        try:
            _check(c.engine_open, engine, self._engine)
            _check(c.cache_open, self._engine, cache, self._cache)
            _check(c.queue_open, self._engine, queue, self._queue)
        except Error:
            self.close()
            raise

    def close(self) -> None:
        if os.getpid() != self._process:
            return  # In the child of a fork, the lock may be held by a thread that is gone.
        with self._lock:
            if self._closed:
                return
            self._closed = True
        c.queue_close(self._queue)
        c.cache_close(self._cache)
        c.engine_close(self._engine)
        # A call that a signal's handler interrupted goes on, and the library refuses NULL.
        self._queue.value = self._cache.value = self._engine.value = None
        atexit.unregister(self.close)

    def _require_open(self) -> None:
        if self._closed:
            raise Error("the prover is closed", "bad_argument")

    def submit(self, args: Job, future: Future[Any]) -> None:
        """The job's result goes to `future`, and cancelling that cancels the job."""
        token, number = next(_tokens), ctypes.c_uint64()
        args.done, args.user = _FINISH, token
        if args.task != c.TASK_VERIFY:
            args.cache = self._cache

        def cancel(ended: Future[Any]) -> None:
            if ended.cancelled():
                with self._lock:
                    if not self._closed:
                        c.queue_cancel(self._queue, number)

        future.add_done_callback(cancel)
        with self._lock:
            self._require_open()
            _jobs[token] = future, args
            try:
                _check(c.queue_submit, self._queue, args, number)
            except Error:
                del _jobs[token]
                args.borrowed.clear()
                raise

    def health(self) -> Health:
        engine, cache, queue = c.Health(), c.CacheInfo(), c.QueueInfo()
        with self._lock:
            self._require_open()
            _check(c.engine_health, self._engine, engine)
            _check(c.cache_describe, self._cache, cache)
            _check(c.queue_describe, self._queue, None, queue)
        return Health(
            plugin=_text(engine.plugin),
            device=_text(engine.device_name),
            note=_text(engine.note),
            proofs=engine.proofs,
            fallbacks=engine.fallbacks,
            devices_lost=engine.devices_lost,
            optimized_keys=engine.optimized_keys,
            optimized_dropped=engine.optimized_dropped,
            cache_hits=cache.hits,
            cache_misses=cache.misses,
            waiting=queue.waiting,
            running=queue.running,
        )

    def take_warning(self) -> str | None:
        """Gives the reason once, when the engine has left a card for the CPU."""
        with self._lock:
            if self._warned or self._closed:
                return None
            health = self.health()
            self._warned = health.fallbacks > 0
            return health.note if self._warned and _machine_has_card() else None
