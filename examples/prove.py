#!/usr/bin/env python3
"""Proves through libsnarkplug with ctypes alone: one load of the key, then any number of witnesses.

    examples/prove.py --library build/lib/libsnarkplug.so circuit.zkey witness.wtns

Prints a line of JSON for each witness. The SNARKPLUG_ variables choose the plugin and the device.
"""

import argparse
import ctypes
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import POINTER, Structure, byref, c_char_p, c_uint64, c_void_p, sizeof
from pathlib import Path

KEY_OFTEN = 1
ERROR_BYTES = 1024


class Source(Structure):
    _fields_ = [("path", c_char_p), ("data", c_char_p), ("bytes", c_uint64)]


class Args(Structure):
    """The start of both snarkplug_key_args and snarkplug_prove_args. The size tells the library
    where the struct ends, and it takes the defaults for the rest."""

    _fields_ = [("size", c_uint64), ("source", Source), ("flags", c_uint64)]


class Proof(Structure):
    """The start of snarkplug_proof."""

    _fields_ = [("size", c_uint64), ("proof_json", c_char_p), ("public_json", c_char_p)]


class SnarkplugError(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


def call(library: ctypes.CDLL, name: str, *arguments: object) -> None:
    error = ctypes.create_string_buffer(ERROR_BYTES)
    status = library[name](*arguments, error)
    if status != 0:
        raise SnarkplugError(status, error.value.decode(errors="replace"))


@contextmanager
def load_key(library: ctypes.CDLL, zkey: Path, often: bool) -> Iterator[c_void_p]:
    engine, key = c_void_p(), c_void_p()
    args = Args(sizeof(Args), Source(path=os.fsencode(zkey)), KEY_OFTEN if often else 0)
    with ExitStack() as cleanup:
        call(library, "snarkplug_engine_open", None, byref(engine))
        cleanup.callback(library.snarkplug_engine_close, engine)
        call(library, "snarkplug_key_load", engine, byref(args), byref(key))
        cleanup.callback(library.snarkplug_key_free, key)
        yield key


def prove(library: ctypes.CDLL, key: c_void_p, witness: bytes, name: str) -> dict[str, object]:
    """ctypes lets go of the interpreter's lock, so threads can prove on one key at once."""
    proof = POINTER(Proof)()
    args = Args(sizeof(Args), Source(os.fsencode(name), witness, len(witness)))
    call(library, "snarkplug_prove", key, byref(args), byref(proof))
    try:
        return {
            "proof": json.loads(proof.contents.proof_json),
            "public": json.loads(proof.contents.public_json),
        }
    finally:
        library.snarkplug_proof_free(proof)


def main() -> int:
    parser = argparse.ArgumentParser(description="Prove through libsnarkplug.")
    parser.add_argument("--library", default="libsnarkplug.so.1")
    parser.add_argument("zkey", type=Path)
    parser.add_argument("witnesses", type=Path, nargs="+")
    options = parser.parse_args()
    try:
        library = ctypes.CDLL(options.library)
        with load_key(library, options.zkey, often=len(options.witnesses) > 1) as key:
            for path in options.witnesses:
                print(json.dumps(prove(library, key, path.read_bytes(), str(path))))
    except (OSError, SnarkplugError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
