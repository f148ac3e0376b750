#!/bin/bash
# Under a cap of 1 GB on address space, bad files of any size are refused for their own fault.
set -euo pipefail
snarkplug=$(realpath "$1") fixtures=$(realpath tests/fixtures)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$work"
export SNARKPLUG_PLUGIN=cpu SNARKPLUG_THREADS=2
ulimit -v 1000000

declare -A good=([zkey]=$fixtures/groth16/range_check/circuit.zkey
    [wtns]=$fixtures/groth16/range_check/witness.wtns [ptau]=$fixtures/ptau/bn254_4.ptau)
# Where the count of wires or the power lies, and what is said of 2^32 - 1 there.
declare -A count_at=([zkey]=112 [wtns]=60 [ptau]=60)
declare -A impossible=([zkey]=4294967295 [wtns]="should have" [ptau]=4294967295)

# refused KIND TEXT: the command that reads bad.KIND fails with that text, and writes nothing.
refused() {
    local status=0 message arguments
    case $1 in
    zkey) arguments=(prove bad.zkey "${good[wtns]}" out public) ;;
    wtns) arguments=(prove "${good[zkey]}" bad.wtns out public) ;;
    ptau) arguments=(ptau prepare bad.ptau out) ;;
    esac
    message=$("$snarkplug" "${arguments[@]}" 2>&1) || status=$?
    [[ $status == 2 && $message == *"bad.$1: "*"$2"* && ! -e out ]] && return
    echo "bad.$1: status $status, not 2 with \"$2\": $message" >&2
    return 1
}

# store FILE OFFSET BYTES
store() { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

for kind in zkey wtns ptau; do
    head -c -1 "${good[$kind]}" >bad.$kind
    refused $kind "cut short"

    # Two sections, the first of 2 GiB, in a sparse file that cannot be mapped.
    head -c 16 "${good[$kind]}" >bad.$kind
    store bad.$kind 8 '\2\0\0\0'
    store bad.$kind 16 '\0\0\0\x80\0\0\0\0'
    first=$((24 + 2 ** 31))
    truncate -s $((first - 1)) bad.$kind
    refused $kind "expected at least $first bytes, found $((first - 1))"
    truncate -s $first bad.$kind
    refused $kind "expected at least $((first + 12)) bytes, found $first"
    truncate -s $((first + 12)) bad.$kind
    refused $kind "no address space"

    cat "${good[$kind]}" >bad.$kind
    store bad.$kind "${count_at[$kind]}" '\xff\xff\xff\xff'
    refused $kind "${impossible[$kind]}"
done
"$snarkplug" prove "${good[zkey]}" "${good[wtns]}" out public
