#!/bin/bash
# The examples' proofs verify. Usage: examples.sh BUILD_FOLDER
set -euo pipefail
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for name in range_check range_check_bls12381 all_public; do
    fixture=tests/fixtures/groth16/$name
    verify=("$build/bin/snarkplug" verify "$fixture/verification_key.json")
    for plugin in reference cpu; do
        "$build/tests/bin/minimal_host" "$build/lib/snarkplug/$plugin.so" "$fixture/circuit.zkey" \
            "$fixture/witness.wtns" >"$work/proof"
        "${verify[@]}" "$fixture/public.json" "$work/proof"
    done

    examples/prove.py --library "$build/lib/libsnarkplug.so" "$fixture/circuit.zkey" \
        "$fixture/witness.wtns" "$fixture/witness.wtns" >"$work/lines"
    [[ $(sort -u "$work/lines" | wc -l) == 2 ]]
    for part in proof public; do
        python3 -c "import json; print(json.dumps(json.loads(input())['$part']))" \
            <"$work/lines" >"$work/$part"
    done
    "${verify[@]}" "$work/public" "$work/proof"
done

status=0
examples/prove.py --library "$build/lib/libsnarkplug.so" "$fixture/witness.wtns" \
    "$fixture/circuit.zkey" 2>"$work/error" || status=$?
[[ $status == 2 ]]
grep witness.wtns "$work/error"
