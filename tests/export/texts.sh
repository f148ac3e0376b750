#!/bin/bash
# The exported texts are snarkjs's, and bad input is refused. Usage: texts.sh SNARKPLUG
set -euo pipefail
snarkplug=$1 fixtures=tests/fixtures/groth16
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2; cat "$work/log" >&2' ERR
command -v snarkjs >/dev/null || exit 77

# refused STATUS TEXT ARGUMENT...
refused() {
    local status=0
    "$snarkplug" "${@:3}" >"$work/out" 2>"$work/log" || status=$?
    [[ $status == "$1" && ! -s $work/out ]] && grep -q "$2" "$work/log"
}

for key in "$fixtures"/*/circuit.zkey; do
    "$snarkplug" zkey export verificationkey "$key" "$work/key.json" 2>"$work/log"
    cmp "$work/key.json" "${key%/*}/verification_key.json"
    if [[ $key == */fresh/* ]]; then grep -q forge "$work/log"; else [[ ! -s $work/log ]]; fi
done

for name in range_check range_check_bls12381 no_public; do
    files=("$fixtures/$name"/{public,proof}.json)
    "$snarkplug" zkey export soliditycalldata "${files[@]}" >"$work/calldata"
    snarkjs zkey export soliditycalldata "${files[@]}" | cmp - "$work/calldata"
done

fixture=$fixtures/range_check
printf '{"proof": %s, "publicSignals": %s}' "$(<$fixture/proof.json)" "$(<$fixture/public.json)" |
    "$snarkplug" zkesc - - | cmp - <("$snarkplug" zkesc $fixture/{public,proof}.json)

refused 2 'range_check_bls12381/circuit.zkey: .*only bn254' \
    zkesv $fixtures/range_check_bls12381/circuit.zkey "$work/verifier.sol"
refused 2 PLONK zkev $fixtures/plonk.zkey "$work/none.json"
[[ ! -e $work/verifier.sol && ! -e $work/none.json ]]
refused 2 proof.json zkesc $fixture/{proof,public}.json
sed '3s/"./"7/' $fixture/proof.json >"$work/moved.json"
refused 1 'moved.json: pi_a' zkesc $fixture/public.json "$work/moved.json"

cp $fixture/circuit.zkey "$work/key.zkey"
refused 2 key.zkey zkev $fixture/circuit.zkey "$work/key.zkey"
cmp $fixture/circuit.zkey "$work/key.zkey"
