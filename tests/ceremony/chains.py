"""Deterministic ceremonies that snarkjs and snarkplug must both turn into the same bytes and hashes.

tests/fixtures/ceremony/make.sh runs this file, which then asks snarkjs what to expect."""

import hashlib
import json
import random
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from ptau_files import Ptau, pack, unpack

EXPECTED = Path(__file__).resolve().parent.parent / "fixtures" / "ceremony" / "expected.json"
ORDERS = {
    "bn128": 21888242871839275222246405745257275088548364400416034343698204186575808495617,
    "bls12381": 52435875175126190479447740508185965837690552500527637822603658699938581184513,
}
SMALL_FILES = {"bn128": "bn254_4", "bls12381": "bls12381_3"}

# snarkjs cuts this name in the middle of its last character.
LONG_NAME = "é" * 63 + "\U0001f511"


def circuit(curve, constraints, wires, publics=2, every=1):
    """A .r1cs with all that a setup must keep: terms unsorted, repeated and zero, coefficients of
    every size, empty sums, and a wire that nothing uses. Only one row in `every` has terms."""
    r, chance = ORDERS[curve], random.Random(constraints)

    def below(limit):
        return chance.getrandbits(320) % limit

    rows = b""
    for row in range(constraints):
        for _ in range(3):
            terms = [below(2) * below(wires - 1) for _ in range(0 if row % every else below(4))]
            rows += struct.pack("<I", len(terms))
            for wire in terms:
                value = (0, 1, 1, r - 1, 2 ** below(250), r - 1 - below(2**40), below(r))[below(7)]
                rows += struct.pack("<I", wire) + value.to_bytes(32, "little")
    counts = struct.pack("<4IQI", wires, 0, publics, wires - publics - 1, wires, constraints)
    header = struct.pack("<I", 32) + r.to_bytes(32, "little") + counts
    return pack([(2, rows), (1, header), (3, bytes(8 * wires))], b"r1cs")


def repeated_ptau(curve, power, prepared):
    """A large file of a few points over and over. Neither setup nor a contribution can tell."""
    file = Ptau(SMALL_FILES[curve]).grow(power)
    struct.pack_into("<I", file.sections[1], 8 + file.width, power)
    for kind in (2, 3, 4, 5) if prepared else ():
        count = 2 ** (power + (2 if kind == 2 else 1)) - 1
        file.sections[kind + 10] = (file.sections[kind] * 3)[: count * file.point_bytes(kind)]
    return file.packed()


def whole(folder, curve, power):
    """From `new` to a verified key, for a circuit that only just fits."""
    (folder / "c.r1cs").write_bytes(circuit(curve, 2**power - 3, 2**power - 7))
    return [
        ["powersoftau", "new", curve, power, "0.ptau"],
        ["powersoftau", "beacon", "0.ptau", "1.ptau", "00ff", 10, "-n=" + LONG_NAME],
        ["ptb", "1.ptau", "2.ptau", "A1" * 255, 11],
        ["pt2", "2.ptau", "p.ptau"],
        ["powersoftau", "verify", "p.ptau"],
        ["powersoftau", "truncate", "p.ptau"],
        ["ptv", "p_02.ptau"],
        ["groth16", "setup", "c.r1cs", "p.ptau", "0.zkey"],
        ["zkey", "beacon", "0.zkey", "1.zkey", "00ff", 10, "--name=first"],
        ["zkb", "1.zkey", "2.zkey", "17", 10],
        ["zkey", "verify", "c.r1cs", "p.ptau", "2.zkey"],
        ["zkvi", "0.zkey", "p.ptau", "2.zkey"],
    ]


def large_setup(folder, curve, power, log2_domain):
    (folder / "c.r1cs").write_bytes(circuit(curve, 2 ** (log2_domain - 1), 1500, every=16))
    (folder / "p.ptau").write_bytes(repeated_ptau(curve, power, prepared=True))
    return [["zkey", "new", "c.r1cs", "p.ptau", "0.zkey"]]


def large_beacon(folder, curve, power):
    """All points are infinity, which is quick, but those near the ends of snarkjs's pieces."""
    sections = unpack(repeated_ptau(curve, power, prepared=False))
    for kind in (2, 3, 4, 5):
        size = len(sections[6]) // (1 if kind == 3 else 2)
        piece, margin = 2**20 // size * size, 8 * size
        for start in range(0, len(sections[kind]), piece):
            end = min(start + piece, len(sections[kind]))
            sections[kind][start + margin : end - margin] = bytes(max(0, end - start - 2 * margin))
    (folder / "0.ptau").write_bytes(pack(sections.items()))
    return [["ptb", "0.ptau", "1.ptau", "5a", 10]]


def without_privates(folder):
    (folder / "c.r1cs").write_bytes(circuit("bn128", 0, 1, publics=0))
    (folder / "p.ptau").write_bytes(repeated_ptau("bn128", 1, prepared=True))
    return [["g16s", "c.r1cs", "p.ptau", "0.zkey"], ["zkb", "0.zkey", "1.zkey", "5a", 10]]


CHAINS = {
    "bn254": (whole, "bn128", 6),
    "bls12381": (whole, "bls12381", 5),
    "no_constraints": (without_privates,),
    # The three forms of the circuit's hash: n - 1 differences, n of them, and the stray point.
    "one_chunk": (large_setup, "bn128", 14, 14),
    "spare_powers": (large_setup, "bn128", 16, 15),
    "stray_bn254": (large_setup, "bn128", 15, 15),
    "stray_bls12381": (large_setup, "bls12381", 15, 15),
    # A section of several pieces decides the stale bytes of the response's saved state.
    "pieces_bn254": (large_beacon, "bn128", 15),
    "pieces_bls12381": (large_beacon, "bls12381", 14),
}


def printed_hashes(text):
    return ["".join(found.split()) for found in re.findall(r"(?:\n\t\t[0-9a-f ]{35}){4}", text)]


def outcome(chain, program):
    """The start of each hash that the chain prints, and of the SHA-256 of each file."""
    make, *arguments = chain
    with tempfile.TemporaryDirectory() as path:
        printed = []
        for words in make(Path(path), *arguments):
            run = subprocess.run([*program, *map(str, words)], cwd=path, capture_output=True,
                                 encoding="utf-8")
            assert run.returncode == 0, (words, run.stdout, run.stderr)
            printed.append(" ".join(digits[:16] for digits in printed_hashes(run.stdout)))
        files = {file.name: hashlib.sha256(file.read_bytes()).hexdigest()[:32]
                 for file in sorted(Path(path).iterdir())}
    return {"printed": printed, "files": files}


if __name__ == "__main__":
    print(json.dumps({name: outcome(chain, ["snarkjs"]) for name, chain in CHAINS.items()}, indent=1))
