"""Groth16 proofs for circom circuits, on the GPU or the CPU.

    result = snarkplug.groth16.full_prove({"a": 3, "b": 11}, "circuit.wasm", "circuit.zkey")
    snarkplug.groth16.verify("verification_key.json", result["publicSignals"], result["proof"])
"""

from . import _library, groth16, wtns
from ._prover import Prover
from ._prover import common as _common
from ._types import Error, FallbackWarning, Health, InputFault, Proof, ProofResult

__all__ = [
    "Error",
    "FallbackWarning",
    "Health",
    "InputFault",
    "Proof",
    "ProofResult",
    "Prover",
    "groth16",
    "health",
    "wtns",
]
__version__: str = _library.version().decode()

health = _common.health
