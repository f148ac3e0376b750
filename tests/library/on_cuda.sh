#!/bin/bash
# Proves through the shipped CUDA plugin: on a card, or with "emulated" on the emulator, where
# devices can also be added, removed and lost.
set -euo pipefail
snarkplug=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2; cat "$work/log" >&2' ERR

# prove FIXTURE OPTION...
prove() {
    local fixture=tests/fixtures/groth16/$1
    rm -f "$work"/*.json
    "$snarkplug" prove "$fixture"/{circuit.zkey,witness.wtns} "$work"/{proof,public}.json "${@:2}" \
        2>"$work/log" || return
    "$snarkplug" verify "$fixture"/{verification_key,public}.json "$work/proof.json"
}

# refused TEXT FIXTURE OPTION...
refused() {
    local status=0
    prove "${@:2}" || status=$?
    [[ $status == 2 && ! -e $work/proof.json ]] && grep -q "$1" "$work/log"
}

if [[ ${2:-} != emulated ]]; then
    "$snarkplug" probe --plugin cuda || exit 77
    for key in tests/fixtures/groth16/*/circuit.zkey; do
        prove "$(basename "$(dirname "$key")")" --plugin cuda --no-verify
    done
    prove range_check --plugin cuda --device 0,0
    exit
fi

for name in no_public all_public linear_only fresh; do
    prove $name --plugin cuda --no-verify
done
EMULATOR_DEVICES=3 prove range_check --plugin cuda --device all --log info
[[ $(grep -c 'started on device' "$work/log") == 3 ]]

CUDA_VISIBLE_DEVICES='' prove all_public --device 0
[[ $(cat "$work/log") == "snarkplug: using the CPU: cuda: "* && $(wc -l <"$work/log") == 1 ]]
CUDA_VISIBLE_DEVICES='' refused "cuda: " all_public --plugin cuda

EMULATOR_LOSE_AT_LAUNCH=8 prove range_check --device 0
grep -q 'using the CPU' "$work/log"
EMULATOR_LOSE_AT_LAUNCH=8 refused "out of use" range_check --fallback never
