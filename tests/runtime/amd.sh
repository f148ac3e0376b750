#!/bin/bash
# amd.sh COMPILE_UNITS FILTER...: compiles those units to code for an AMD card with 64 lanes.
# Nothing runs. Exits 77 without a clang that has the target.
set -euo pipefail

if [[ $(clang -print-targets 2>&1) != *amdgcn* ]]; then
    echo "skipped: no clang with the amdgcn target"
    exit 77
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for filter in "${@:2}"; do
    "$1" --sources "$work" "$filter"
done
for unit in "$work"/*.cu; do
    clang -x hip -std=c++17 -O0 --offload-arch=gfx90a --cuda-device-only -nogpuinc -nogpulib \
        -Werror -include "$(dirname "$0")/amd.hpp" -S "$unit" -o "$work/unit.s"
    kernels=$(grep -c '\.amdhsa_kernel ' "$work/unit.s")
    echo "$(basename "$unit" .cu): $kernels kernels"
done
