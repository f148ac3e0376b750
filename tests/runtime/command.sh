#!/bin/bash
# command.sh SNARKPLUG: what a user sees where CUDA is missing in part, and precompiled kernels.
# It runs under the emulator.
set -euo pipefail

snarkplug=$1
circuit=$(dirname "$0")/../fixtures/groth16/no_public
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prove=("$snarkplug" prove "$circuit/circuit.zkey" "$circuit/witness.wtns" "$work/proof.json"
    "$work/public.json" --plugin cuda)
export SNARKPLUG_CACHE=

# refused TEXT COMMAND...
refused() {
    local status=0
    env "${@:2}" 2>"$work/said" || status=$?
    [[ $status == 2 && ! -e $work/proof.json ]] && grep -qF -- "$1" "$work/said" && return
    echo "expected status 2 and \"$1\" from ${*:2}, found $status and: $(cat "$work/said")"
    exit 1
}

touch "$work/libcuda.so.1"
refused "install version 525" "LD_LIBRARY_PATH=$work" "${prove[@]}"
refused "finds no GPU" -u CUDA_VISIBLE_DEVICES EMULATOR_DEVICES=0 "${prove[@]}"
refused 'CUDA_VISIBLE_DEVICES="" shows no GPU' CUDA_VISIBLE_DEVICES= "${prove[@]}"
refused "needs sm_70 or later" EMULATOR_ARCH=61 "${prove[@]}"
refused "pip install" "SNARKPLUG_NVRTC=$work/none" "${prove[@]}"

precompile=("$snarkplug" precompile --out "$work/store")
refused "--arch" "${precompile[@]}"
refused '"90" is not an architecture' "${precompile[@]}" --arch 90
refused "sm_61 is too old" "${precompile[@]}" --arch sm_61
refused pallas "${precompile[@]}" --arch sm_90 --curve pallas
refused "no kernels" "${precompile[@]}" --arch sm_90 --plugin reference

CUDA_VISIBLE_DEVICES='' "${precompile[@]}" --arch sm_80,sm_90 --curve bn254 --log warning
for card in 89 90; do
    env -u HOME EMULATOR_ARCH=$card "SNARKPLUG_NVRTC=$work/none" "SNARKPLUG_KERNELS=$work/store" \
        "${prove[@]}"
    "$snarkplug" verify "$circuit/verification_key.json" "$work/public.json" "$work/proof.json"
done
