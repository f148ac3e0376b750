#!/bin/bash
# snarkjs is the judge: it accepts our proof of each fixture, and wrote the same public.json.
set -euo pipefail
command -v snarkjs >/dev/null || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for key in tests/fixtures/groth16/*/circuit.zkey; do
    fixture=$(dirname "$key")
    "$1" prove "$key" "$fixture/witness.wtns" "$work"/{proof,public}.json --plugin "$2" --no-verify
    # Its JSON writer may break an empty list over two lines.
    [[ $(tr -d '\n' <"$work/public.json") == "$(tr -d '\n' <"$fixture/public.json")" ]]
    snarkjs groth16 verify "$fixture/verification_key.json" "$work"/{public,proof}.json | grep OK
done
