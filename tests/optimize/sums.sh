#!/bin/bash
# sums.sh SNARKPLUG SAME_SUMS PLUGIN FIXTURE...: the plugin writes each fixture's .zkey.opt, and gets
# the plain key's unblinded sums with it, whole and in shards. With the plugin "card", that is the
# CUDA plugin on a real GPU.
set -euo pipefail
snarkplug=$1 same_sums=$2
export SNARKPLUG_PLUGIN=${3/#card/cuda}
[[ $3 != card ]] || "$snarkplug" probe || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for name in "${@:4}"; do
    fixture=tests/fixtures/groth16/$name
    cp "$fixture/circuit.zkey" "$work/$name.zkey"
    "$snarkplug" zkey optimize "$work/$name.zkey" "$fixture/circuit.r1cs"
    "$snarkplug" zkey optimize "$work/$name.zkey" "$fixture/circuit.r1cs" "$work/by_cpu" --plugin cpu
    cmp "$work/$name.zkey.opt" "$work/by_cpu"
    for witness in "$fixture"/*.wtns; do
        "$same_sums" "$work/$name.zkey" "$witness"
    done
    "$same_sums" "$work/$name.zkey" "$fixture/witness.wtns" 5
done
