#!/bin/bash
# The npm package, the wheel and `pip install` from a git URL each prove from inputs, outside the
# checkout and with their build folder gone. It tests what is committed.
# usage: packages.sh SOURCE [PACKAGES]      PACKAGES holds what ci/release has made, if it has run
set -euo pipefail
source=$(realpath "$1") packages=${2:+$(realpath "$2")}
[[ -e $source/.git && -e $MODULES/range_check.wasm ]] && python3 -m pip --version || exit 77
[[ -n $packages ]] || command -v micromamba || exit 77
unset PYTHONPATH PACKAGE

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet "file://$source" clone
if [[ -z $packages ]]; then
    packages=$scratch/packages
    clone/ci/release --arch none --out "$packages"
fi
install=(python3 -m pip install --quiet --no-index --no-cache-dir --disable-pip-version-check)
"${install[@]}" --target from_git "git+file://$scratch/clone"
rm -rf clone

"${install[@]}" --target from_wheel "$packages"/*.whl
echo '{"private": true}' >package.json
npm install --offline --no-audit --no-fund "$packages"/*.tgz
mkdir archive && tar -xzf "$packages"/*.tar.gz -C archive --strip-components 1
cp "$source"/tests/fixtures/groth16/range_check/{circuit.zkey,verification_key.json} .
cp "$MODULES/range_check.wasm" circuit.wasm
echo '{"low": 5, "high": 1000, "secret": 77}' >input.json

verify() { archive/bin/snarkplug verify verification_key.json result.json result.json; }

node --input-type=module >result.json <<'END'
import { groth16 } from "snarkplug";
const input = { low: 5, high: 1000, secret: 77 };
console.log(JSON.stringify(await groth16.fullProve(input, "circuit.wasm", "circuit.zkey")));
END
verify

for folder in from_wheel from_git; do
    [[ -e $folder/snarkplug/py.typed ]]
    PYTHONPATH=$folder python3 >result.json <<'END'
import json
from snarkplug import groth16
print(json.dumps(groth16.full_prove("input.json", "circuit.wasm", "circuit.zkey")))
END
    verify
done
