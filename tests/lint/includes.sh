#!/bin/bash
# The check of includes refuses those that point the wrong way. Usage: includes.sh CHECKER
set -euo pipefail
checker=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect STATUS SOURCE HEADER [SPELLING]
expect() {
    local status=0
    mkdir -p "$(dirname "$2")" "$(dirname "$3")" && touch "$3"
    echo "#include \"${4:-$3}\"" >"$2"
    python3 "$checker" "$2" || status=$?
    [[ $status == "$1" ]] || { echo "$2 includes $3: status $status, not $1" && exit 1; }
}

expect 0 lib/groth16/a.c lib/engine/engine.h
expect 0 apps/cli/a.c lib/include/snarkplug.h snarkplug.h
expect 0 plugin/gpu/cuda/a.c plugin/gpu/cuda/driver.h
expect 1 lib/engine/a.c lib/groth16/key.h
expect 1 lib/engine/a.c lib/groth16/key.h ../groth16/key.h
expect 1 apps/cli/a.c lib/engine/engine.h
expect 1 apps/common/a.c tools/commands.h
expect 1 plugin/cpu/a.c lib/include/snarkplug.h snarkplug.h
expect 1 plugin/gpu/a.c plugin/gpu/cuda/driver.h
expect 1 reference/a.c arith/field.h
