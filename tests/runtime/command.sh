#!/bin/bash
# command.sh SNARKPLUG: what a user sees where CUDA is missing in part, and precompiled kernels.
# It runs under the emulator.
set -euo pipefail

plugin=cuda
# shellcheck source=tests/runtime/steps.sh
source "$(dirname "$0")/steps.sh"

touch "$work/libcuda.so.1"
refused "install version 525" "LD_LIBRARY_PATH=$work" "${prove[@]}"
refused "finds no GPU" -u CUDA_VISIBLE_DEVICES EMULATOR_DEVICES=0 "${prove[@]}"
refused 'CUDA_VISIBLE_DEVICES="" shows no GPU' CUDA_VISIBLE_DEVICES= "${prove[@]}"
refused "needs sm_70 or later" EMULATOR_ARCH=61 "${prove[@]}"
refused "pip install" "SNARKPLUG_NVRTC=$work/none" "${prove[@]}"
refused "cuda-compat" EMULATOR_BROKEN=cuInit EMULATOR_BROKEN_ERROR=804 "${prove[@]}"
refused "nvidia-smi -c DEFAULT" EMULATOR_BROKEN=cuDevicePrimaryCtxRetain EMULATOR_BROKEN_ERROR=46 \
    "${prove[@]}"
for error in 2 304; do
    refused "would not pin" EMULATOR_BROKEN=cuMemHostAlloc EMULATOR_BROKEN_ERROR=$error "${prove[@]}"
done
for error in 700 721 810 911; do
    refused "is lost" EMULATOR_LOSE_AT_LAUNCH=5 EMULATOR_LOSS_ERROR=$error "${prove[@]}"
done

refused "--arch" "${precompile[@]}"
refused '"90" is not an architecture' "${precompile[@]}" --arch 90
refused "sm_61 is too old" "${precompile[@]}" --arch sm_61
refused "sm_860 is not an architecture" "${precompile[@]}" --arch sm_860
refused "sm_85 is not an architecture" "${precompile[@]}" --arch sm_85
refused pallas "${precompile[@]}" --arch sm_90 --curve pallas
refused "no kernels" "${precompile[@]}" --arch sm_90 --plugin reference

# The documented image, made with NVRTC 12.9 and no driver, serves every card that is not a Tegra.
architectures=$(grep -A12 '^FROM .* AS build' "$(dirname "$0")/../../docs/install.md" |
    grep -oE -- '--arch [^ ]+')
CUDA_VISIBLE_DEVICES='' SNARKPLUG_NVRTC=libnvrtc.so.12 EMULATOR_NVRTC_MINOR=9 \
    "${precompile[@]}" --arch "${architectures#* }" --curve bn254 --log warning
for card in 70 75 80 86 89 90 100 103 120 121; do
    proves EMULATOR_ARCH=$card "SNARKPLUG_NVRTC=$work/none"
done

# A unit that the driver refuses, from the store and then from the cache, is compiled again, once.
cache=SNARKPLUG_CACHE=$work/cache
proves "$cache" EMULATOR_REFUSE_NVRTC=12
proves "$cache" EMULATOR_REFUSE_NVRTC=12 "SNARKPLUG_NVRTC=$work/none"
proves "$cache" EMULATOR_REFUSE_NVRTC=13 SNARKPLUG_KERNELS="$work/none" SNARKPLUG_NVRTC=libnvrtc.so.12
proves "$cache" EMULATOR_REFUSE_NVRTC=13 SNARKPLUG_KERNELS="$work/none" "SNARKPLUG_NVRTC=$work/none"
