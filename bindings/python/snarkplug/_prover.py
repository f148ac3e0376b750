"""A prover's calls, each in a form that blocks and one for asyncio."""

from __future__ import annotations

import asyncio
import os
import pathlib
import threading
import warnings
from concurrent.futures import Future
from typing import Any, Literal, cast

from . import _arguments as arguments
from . import _library as c
from ._session import Session
from ._types import Document, Error, FallbackWarning, File, Health, Log, Path, ProofResult

_FALLBACKS = {
    None: 0,
    "never": c.FALLBACK_NEVER,
    "start": c.FALLBACK_START,
    "always": c.FALLBACK_ALWAYS,
}
_MAX_COUNT = 2**32 - 1

# Guards each prover's start. A fork waits for it, so that no child inherits it from another thread.
# It is reentrant because a signal's handler may close a prover between any two lines of a call.
_opening = threading.RLock()
os.register_at_fork(
    before=_opening.acquire, after_in_parent=_opening.release, after_in_child=_opening.release
)


def _warn(session: Session) -> None:
    reason = session.take_warning()
    if reason is not None:
        message = f"snarkplug could not use this machine's GPU; {reason}"
        warnings.warn(message, FallbackWarning, stacklevel=4)


class Prover:
    """A prover with its own options, devices and loaded keys, for any number of threads and tasks.

    It starts with its first call, and holds its keys until it is closed or the program ends. An
    option that is left out takes its SNARKPLUG_ variable, or else the default.
    """

    def __init__(
        self,
        *,
        plugin: Path | None = None,
        plugin_path: Path | None = None,
        devices: str | None = None,
        memory: str | None = None,
        cache_folder: Path | None = None,
        kernel_folder: Path | None = None,
        key_cache: str | None = None,
        threads: int | None = None,
        fallback: Literal["never", "start", "always"] | None = None,
        verify: bool | None = None,
        capacity: int | None = None,
    ) -> None:
        if fallback not in _FALLBACKS:
            raise ValueError("fallback must be never, start or always")
        for name, count in ("threads", threads), ("capacity", capacity):
            if count is not None and not 0 < count <= _MAX_COUNT:
                raise ValueError(f"{name} must be a positive integer below 2^32")
        engine = c.Options(
            plugin=arguments.text(plugin),
            plugin_path=arguments.text(plugin_path),
            devices=arguments.text(devices),
            memory=arguments.text(memory),
            cache_folder=arguments.text(cache_folder),
            kernel_folder=arguments.text(kernel_folder),
            threads=threads or 0,
            fallback=_FALLBACKS[fallback],
            verify=0 if verify is None else c.VERIFY_ON if verify else c.VERIFY_OFF,
            flags=c.ENGINE_CATCH_SIGBUS,
        )
        cache = c.CacheOptions(limit=arguments.text(key_cache))
        self._options = engine, cache, c.QueueOptions(capacity=capacity or _MAX_COUNT)
        self._sessions: dict[int, Session] = {}  # By process: a fork's child opens its own.
        self._closed = False

    def _session(self) -> Session:
        with _opening:
            if not self._closed and os.getpid() not in self._sessions:
                self._sessions = {os.getpid(): Session(*self._options)}
            session = self._sessions.get(os.getpid())
        if session is None or self._closed:
            self.close()  # A handler's close() misses a session that was still opening.
            raise Error("the prover is closed", "bad_argument")
        return session

    def _run(self, job: arguments.Job) -> object:
        session = self._session()
        future: Future[Any] = Future()
        try:
            session.submit(job, future)
            return future.result()
        finally:
            future.cancel()  # After Ctrl-C. It does nothing to a job that has ended.
            _warn(session)

    async def _run_async(self, job: arguments.Job) -> object:
        session = self._session()
        future: Future[Any] = Future()
        try:
            session.submit(job, future)
            return await asyncio.wrap_future(future)
        finally:
            future.cancel()
            _warn(session)

    def full_prove(
        self, inputs: Document, wasm: File, zkey: File, *, log: Log | None = None
    ) -> ProofResult:
        """Calculates the witness and proves it."""
        return cast(ProofResult, self._run(arguments.full_prove(inputs, wasm, zkey, log)))

    async def full_prove_async(
        self, inputs: Document, wasm: File, zkey: File, *, log: Log | None = None
    ) -> ProofResult:
        job = arguments.full_prove(inputs, wasm, zkey, log)
        return cast(ProofResult, await self._run_async(job))

    def prove(self, zkey: File, wtns: File) -> ProofResult:
        """Proves a witness."""
        return cast(ProofResult, self._run(arguments.prove(zkey, wtns)))

    async def prove_async(self, zkey: File, wtns: File) -> ProofResult:
        return cast(ProofResult, await self._run_async(arguments.prove(zkey, wtns)))

    def verify(self, verification_key: Document, public_signals: Document, proof: Document) -> bool:
        """Whether the proof is valid. A malformed argument raises Error."""
        return cast(bool, self._run(arguments.verify(verification_key, public_signals, proof)))

    async def verify_async(
        self, verification_key: Document, public_signals: Document, proof: Document
    ) -> bool:
        job = arguments.verify(verification_key, public_signals, proof)
        return cast(bool, await self._run_async(job))

    def calculate(
        self, inputs: Document, wasm: File, out: Path | None = None, *, log: Log | None = None
    ) -> bytes:
        """The bytes of the .wtns, which are also written to `out` if that is given."""
        witness = cast(bytes, self._run(arguments.calculate(inputs, wasm, log)))
        if out is not None:
            pathlib.Path(out).write_bytes(witness)
        return witness

    async def calculate_async(
        self, inputs: Document, wasm: File, out: Path | None = None, *, log: Log | None = None
    ) -> bytes:
        witness = cast(bytes, await self._run_async(arguments.calculate(inputs, wasm, log)))
        if out is not None:
            await asyncio.to_thread(pathlib.Path(out).write_bytes, witness)
        return witness

    def health(self) -> Health:
        """Starts no device, and waits for no job."""
        return self._session().health()

    def close(self) -> None:
        """Cancels the calls in progress, and unloads the keys."""
        with _opening:
            self._closed = True
            session = self._sessions.pop(os.getpid(), None)
        if session:
            session.close()

    def __enter__(self) -> Prover:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def __aenter__(self) -> Prover:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await asyncio.to_thread(self.close)


common = Prover()
"""Behind the modules groth16 and wtns."""
