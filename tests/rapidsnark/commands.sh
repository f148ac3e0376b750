#!/bin/bash
# What `prover` and `verifier` print and return. Usage: commands.sh BIN_FOLDER
set -euo pipefail
bin=$1 fixture=tests/fixtures/groth16/range_check
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect STATUS PATTERN COMMAND...: the pattern is for all of standard error.
expect() {
    local status=0
    "$bin/$3" "${@:4}" >"$work/out" 2>"$work/err" || status=$?
    # shellcheck disable=SC2053 # The right side is a pattern.
    [[ $status == "$1" && ! -s $work/out && $(<"$work/err") == $2 ]] && return
    echo "${*:3}: status $status: $(cat "$work/out" "$work/err")"
    exit 1
}

key=$fixture/circuit.zkey witness=$fixture/witness.wtns verification=$fixture/verification_key.json
expect 0 '' prover $key $witness "$work/proof" "$work/public"
tr -d ' \n' <$fixture/public.json | cmp - "$work/public"
[[ $(tr -dc ' \n\0' <"$work/proof" | wc -c) == 0 ]]
expect 0 'Result: Valid proof' verifier $verification "$work/public" "$work/proof"

sed 's/"[0-9]*"/"12345"/' "$work/public" >"$work/altered"
expect 1 'Result: Invalid proof' verifier $verification "$work/altered" "$work/proof"
expect 1 'Error: *absent*' verifier $verification "$work/absent" "$work/proof"
expect 1 '*Usage: verifier*' verifier

cp "$work/proof" "$work/earlier"
expect 1 'Error: *witness.wtns*' prover $witness $key "$work/proof" "$work/new"
expect 1 'Error: *' prover $key $witness "$work/proof" "$work/proof"
expect 1 'Error: *absent*' prover $key $witness "$work/proof" "$work/absent/public"
SNARKPLUG_THREADS=many expect 1 'Error: *SNARKPLUG_THREADS*' \
    prover $key $witness "$work/proof" "$work/new"
cmp "$work/proof" "$work/earlier"
[[ ! -e $work/new ]]
expect 1 '*Usage: prover*' prover $key $witness
