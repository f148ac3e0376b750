"""snarkjs's wtns.calculate, on the prover that the whole process has in common."""

from ._prover import common as _common

calculate = _common.calculate
calculate_async = _common.calculate_async
