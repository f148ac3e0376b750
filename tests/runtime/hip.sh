#!/bin/bash
# hip.sh SNARKPLUG: what a user sees of the HIP plugin, its cache and its store. It runs under the
# emulator.
set -euo pipefail
plugin=hip
# shellcheck source=tests/runtime/steps.sh
source "$(dirname "$0")/steps.sh"

refused "/dev/kfd" -u CUDA_VISIBLE_DEVICES EMULATOR_DEVICES=0 "${prove[@]}"
refused 'HIP_VISIBLE_DEVICES="9"' HIP_VISIBLE_DEVICES=9 EMULATOR_DEVICES=0 "${prove[@]}"
refused "need gfx900 or later" EMULATOR_AMD_ARCH=gfx803 "${prove[@]}"
refused "does not know gfx1201" EMULATOR_AMD_ARCH=gfx1201 "${prove[@]}"
refused "set SNARKPLUG_HIPRTC" "SNARKPLUG_HIPRTC=$work/none" "${prove[@]}"
refused "not a working hipRTC" SNARKPLUG_HIPRTC=libm.so.6 "${prove[@]}"
refused "is lost" EMULATOR_LOSE_AT_LAUNCH=5 "${prove[@]}"
refused '"gfx90a:xnack-" is not an architecture' "${precompile[@]}" --arch gfx90a:xnack-
refused "does not know gfx9999" "${precompile[@]}" --arch gfx9999
refused '"sm_90" is not an architecture' "${precompile[@]}" --arch sm_90 --plugin hip

# With no NVIDIA card, auto takes the processor and leaves the AMD card alone.
mkdir "$work/amd" && touch "$work/amd/libcuda.so.1"
only_amd=LD_LIBRARY_PATH=$work/amd:$LD_LIBRARY_PATH
env "$only_amd" "${prove[@]}" --plugin auto --device 0 --log info 2>"$work/said"
grep -q "using the CPU" "$work/said"
proves "$only_amd"

cache=SNARKPLUG_CACHE=$work/cache
proves "$cache"
proves "$cache" "SNARKPLUG_HIPRTC=$work/none"

EMULATOR_DEVICES=0 "${precompile[@]}" --arch gfx90a,gfx942,gfx1100,sm_90 --curve bn254 --log warning
for card in gfx90a gfx942 gfx1100; do
    proves EMULATOR_AMD_ARCH=$card "SNARKPLUG_HIPRTC=$work/none"
done
rm "$work/proof.json"
refused "snarkplug precompile" EMULATOR_AMD_ARCH=gfx908 "SNARKPLUG_HIPRTC=$work/none" \
    "SNARKPLUG_KERNELS=$work/store" "${prove[@]}"
