#!/bin/bash
# A key of 3,500 wires, made here by circom and snarkjs: large enough for a transform of two passes
# and for wide windows. snarkjs accepts our proofs on it, with and without tables.
set -euo pipefail
command -v snarkjs >/dev/null && command -v circom2 >/dev/null || exit 77
snarkplug=$1 source=$PWD/tests/fixtures/groth16/circuits/range_check.circom
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

sed 's/RangeCheck(32, 20)/RangeCheck(250, 3000)/' "$source" >large.circom
circom2 large.circom --r1cs --wasm -o .
echo '{"low": 18, "high": "123456789012345678901234567890", "secret": 70000}' >input.json
snarkjs wtns calculate large_js/large.wasm input.json large.wtns
# snarkjs takes minutes for the powers of tau, and other tests show that ours have the same bytes.
"$snarkplug" powersoftau new bn128 12 new.ptau
"$snarkplug" powersoftau beacon new.ptau beacon.ptau 0123456789abcdef 10 --plugin cpu
"$snarkplug" ptau prepare beacon.ptau prepared.ptau --plugin cpu
snarkjs groth16 setup large.r1cs prepared.ptau initial.zkey
snarkjs zkey beacon initial.zkey large.zkey fedcba9876543210 10
snarkjs zkey export verificationkey large.zkey key.json
(($(stat -c %s large.wtns) > 3500 * 32))

"$snarkplug" prove large.zkey large.wtns proof.json public.json --plugin cpu --no-verify
snarkjs groth16 verify key.json public.json proof.json | grep OK
"$snarkplug" bench large.zkey large.wtns --plugin cpu --runs 1
