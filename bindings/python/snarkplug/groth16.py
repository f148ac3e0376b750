"""snarkjs's groth16 calls, on the prover that the whole process has in common."""

from ._prover import common as _common

full_prove = _common.full_prove
full_prove_async = _common.full_prove_async
prove = _common.prove
prove_async = _common.prove_async
verify = _common.verify
verify_async = _common.verify_async
