# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # The scripts that source this one set `plugin`, and read the rest.
# What command.sh and hip.sh share. Their first argument is the snarkplug program.

snarkplug=$1
circuit=$(dirname "$0")/../fixtures/groth16/no_public
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prove=("$snarkplug" prove "$circuit/circuit.zkey" "$circuit/witness.wtns" "$work/proof.json"
    "$work/public.json" --plugin "$plugin")
precompile=("$snarkplug" precompile --out "$work/store")
export SNARKPLUG_CACHE=

# refused TEXT COMMAND...
refused() {
    local status=0
    env "${@:2}" 2>"$work/said" || status=$?
    [[ $status == 2 && ! -e $work/proof.json ]] && grep -qF -- "$1" "$work/said" && return
    echo "expected status 2 and \"$1\" from ${*:2}, found $status and: $(cat "$work/said")"
    exit 1
}

# proves VARIABLE=VALUE...
proves() {
    rm -f "$work/proof.json"
    env -u HOME "SNARKPLUG_KERNELS=$work/store" "$@" "${prove[@]}"
    "$snarkplug" verify "$circuit/verification_key.json" "$work/public.json" "$work/proof.json"
}
