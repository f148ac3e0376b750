#!/bin/bash
# The archive goes into a shared library with no further flag, and it and librapidsnark.so offer
# the interface and nothing else. Usage: archive.sh COMPILER ARCHIVE SHARED_LIBRARY
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$1" -shared -o "$work/binding.so" -Wl,--no-undefined,-z,text,--undefined=groth16_prover "$2"

names() { nm --defined-only --extern-only --portability "$@" | awk 'NF > 1 { print $1 }' | sort; }
declared=$(grep -ohE '\b(groth16|snarkplug_rapidsnark)_\w+\(' \
    "$(dirname "$0")"/../../apps/rapidsnark/include/*.h | tr -d '(' | sort)
diff <(echo "$declared") <(names "$2")
diff <(echo "$declared") <(names --dynamic "$3")
