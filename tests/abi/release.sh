#!/bin/bash
# Builds the last release from the repository's history, and mixes its programs, plugins and
# library with today's. Usage: release.sh BUILD_FOLDER, from the repository's root.
set -euo pipefail
trap 'echo "failed at line $LINENO" >&2' ERR

release=dc44683
new=$1 source=$1/tests/release-$release
old=$source/build
fixture=$PWD/tests/fixtures/groth16/range_check
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git cat-file -e "$release^{commit}" 2>/dev/null || exit 77
if [[ ! -d $source ]]; then
    mkdir "$work/source" && git archive $release | tar -x -C "$work/source"
    mv "$work/source" "$source"
fi
cmake -S "$source" -B "$old" -GNinja -DSNARKPLUG_TESTS=ON >/dev/null
cmake --build "$old" --target snarkplug_cli cpu_plugin reference_plugin cuda_plugin soak \
    test_rapidsnark_shared >/dev/null

echo "The release's conformance suite passes today's plugins."
"$old/bin/snarkplug" check "$new/lib/snarkplug/cpu.so" --quick
"$old/bin/snarkplug" check "$new/lib/snarkplug/reference.so" --quick --curve bn254
"$new/tests/bin/emulate" "$old/bin/snarkplug" check "$new/lib/snarkplug/cuda.so" --quick --curve bn254

echo "The release's plugins serve today's library."
for plugin in cpu reference cuda; do
    run=("$new/tests/bin/emulate" "$new/bin/snarkplug")
    "${run[@]}" prove "$fixture"/{circuit.zkey,witness.wtns} "$work"/{proof,public}.json \
        --plugin "$old/lib/snarkplug/$plugin.so"
    "$old/bin/snarkplug" verify "$fixture/verification_key.json" "$work"/{public,proof}.json
    "${run[@]}" ptau prepare tests/fixtures/ptau/bn254_4.ptau "$work/prepared.ptau" \
        --plugin "$old/lib/snarkplug/$plugin.so"
    cmp "$work/prepared.ptau" tests/fixtures/ptau/bn254_4.prepared.ptau
done

echo "Programs that were linked against the release's libraries run on today's."
export LD_LIBRARY_PATH=$new/lib SNARKPLUG_PLUGIN=reference
for program in soak test_rapidsnark_shared; do
    ldd "$old/tests/bin/$program" >"$work/libraries"
    grep -q "$new/lib/lib" "$work/libraries"
    if grep "$old" "$work/libraries"; then false; fi
done
SNARKPLUG_PLUGIN=cpu "$old/tests/bin/soak" 200 4 "$fixture"/{circuit.zkey,witness.wtns,verification_key.json}
(cd "$source" && "$old/tests/bin/test_rapidsnark_shared")

echo "The release's pins hold for today's headers, and none of its symbols is gone."
cc -fsyntax-only -I"$source" -Iabi -Ilib/include "$source"/tests/abi/pins_*.c
cmake --build "$old" --target snarkplug rapidsnark >/dev/null
exports() { nm --dynamic --defined-only --just-symbols "$1" | sort; }
for library in libsnarkplug.so librapidsnark.so; do
    if comm -23 <(exports "$old/lib/$library") <(exports "$new/lib/$library") | grep .; then false; fi
done
