#!/bin/bash
# Runs the commands of docs/tutorial.md as they stand there. Usage: tutorial.sh SNARKPLUG
set -euo pipefail
command -v circom2 >/dev/null && command -v snarkjs >/dev/null || exit 77
page=$PWD/docs/tutorial.md
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# blocks LANGUAGE prints the page's code blocks in that language.
blocks() { awk -v start='```'"$1" '/^```/ { inside = $0 == start; next } inside' "$page"; }

# circom2 is circom, built for Node.
circom() { circom2 "$@"; }
export -f circom
blocks circom >factors.circom
PATH=$(dirname "$1"):$PATH XDG_CACHE_HOME=$work/cache bash -euxc "$(blocks sh)" </dev/null

[[ $(tr -d ' \n' <public.json) == '["33"]' && -s verifier.sol ]]
snarkjs groth16 verify verification_key.json public.json proof.json
snarkjs zkey verify factors.r1cs pot_final.ptau factors.zkey
