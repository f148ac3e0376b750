#!/bin/bash
# prove, verify and inspect as a user runs them: files, pipes, batches and exit statuses.
set -euo pipefail
snarkplug=$(realpath "$1") fixtures=$(realpath tests/fixtures)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$work"
cp "$fixtures"/groth16/range_check/{circuit.zkey,witness.wtns,other.wtns} .
cp "$fixtures"/groth16/range_check/verification_key.json vkey.json
expected=$fixtures/groth16/range_check/public.json
export SNARKPLUG_PLUGIN=cpu

# fails STATUS TEXT ARGUMENT...
fails() {
    local status=0 message
    message=$("$snarkplug" "${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $message == *"$2"* ]] && return
    echo "${*:3}: status $status, not $1 with \"$2\": $message" >&2
    return 1
}
valid() { [[ $("$snarkplug" verify vkey.json "$2" "$1") == OK ]]; }
prove() { "$snarkplug" prove circuit.zkey "$@"; }

echo "one proof"
[[ -z $(prove witness.wtns 2>&1) ]]
valid proof.json public.json
cmp public.json "$expected"
for plugin in reference auto; do
    SNARKPLUG_PLUGIN=$plugin prove other.wtns p.json q.json
    valid p.json q.json
done
prove witness.wtns --device 0,0,0 --threads 3 --no-verify
valid proof.json public.json
fails 1 "not a valid proof" verify vkey.json q.json proof.json
fails 2 "none.json: cannot open" verify vkey.json none.json proof.json

echo "misuse"
fails 2 "unknown command" proof
fails 2 "too few" prove circuit.zkey
fails 2 "unknown option --fast" prove circuit.zkey witness.wtns --fast
fails 2 "needs a value" prove circuit.zkey witness.wtns --memory
fails 2 "such as 8G" prove circuit.zkey witness.wtns --memory lots
fails 2 "needs a budget of" prove circuit.zkey witness.wtns --memory 1K
fails 2 "expected a proving key" prove witness.wtns circuit.zkey
fails 2 "--out DIR" prove circuit.zkey witness.wtns other.wtns
fails 2 "would replace a witness" prove circuit.zkey witness.wtns other.wtns x.json

echo "outputs never damage inputs or earlier outputs"
ln -s circuit.zkey soft && ln witness.wtns hard
fails 2 "same file" prove circuit.zkey witness.wtns soft x.json
fails 2 "same file" prove circuit.zkey witness.wtns x.json hard
fails 2 "same file" prove circuit.zkey witness.wtns x.json ./x.json
cmp circuit.zkey "$fixtures/groth16/range_check/circuit.zkey"
cmp witness.wtns "$fixtures/groth16/range_check/witness.wtns"
cp witness.wtns bad.wtns && chmod u+w bad.wtns
printf '\7' | dd of=bad.wtns bs=1 seek=$((76 + 10 * 32)) conv=notrunc status=none
before=$(ls -A && cat proof.json public.json)
fails 2 "does not satisfy" prove circuit.zkey bad.wtns
fails 2 "No space left" prove circuit.zkey witness.wtns proof.json /dev/full
(ulimit -f 0 && fails 2 "too large" prove circuit.zkey witness.wtns)
# The missing plugin is never reached, so the place was tried before the work.
fails 2 "nowhere/q.json: cannot write" prove circuit.zkey witness.wtns p.json nowhere/q.json \
    --plugin missing
[[ $(ls -A && cat proof.json public.json) == "$before" ]]

echo "links, pipes and streams"
ln -s behind.json link.json
prove witness.wtns link.json /dev/null
[[ -L link.json && -c /dev/null ]]
valid behind.json "$expected"
{ echo first && prove witness.wtns /dev/stdout -; } >both.txt
[[ $(head -n 2 both.txt) == $'first\n{' && $(tail -n 5 both.txt) == "$(cat "$expected")" ]]
mkfifo pipe
cat pipe >piped.json &
reader=$! # A process substitution sets $! too.
"$snarkplug" prove <(cat circuit.zkey) <(cat witness.wtns) pipe /dev/null
wait $reader
[[ -p pipe ]]
valid piped.json "$expected"

echo "a batch, in which a bad witness fails alone"
mkdir again && cp other.wtns again/witness.wtns
fails 2 "would both be written" prove circuit.zkey --out out witness.wtns again/witness.wtns
[[ ! -e out ]]
fails 2 "2 of 4 witnesses" prove circuit.zkey --out out witness.wtns bad.wtns none.wtns other.wtns
[[ $(cd out && echo *) == "other.proof.json other.public.json witness.proof.json witness.public.json" ]]
valid out/witness.proof.json "$expected"
valid out/other.proof.json out/other.public.json

echo "resuming skips only proofs that verify for their own witness"
for name in cut swapped new; do cp witness.wtns $name.wtns; done
head -c 100 out/witness.proof.json >out/cut.proof.json && cp "$expected" out/cut.public.json
cp out/other.proof.json out/swapped.proof.json && cp out/other.public.json out/swapped.public.json
cp out/witness.proof.json kept.json
prove --out out/ --resume --json --device 0,0 {witness,cut,swapped,new}.wtns >report.txt
[[ $(grep -c '"proved"' report.txt) == 3 && $(grep '"skipped"' report.txt) == *witness.wtns* ]]
cmp kept.json out/witness.proof.json
for name in cut swapped new; do valid out/$name.proof.json "$expected"; done
prove --out out --resume --plugin missing {witness,cut,swapped,new}.wtns

echo "inspect"
facts=$("$snarkplug" inspect circuit.zkey --json)
[[ $facts == *'"publics": 3, "domain": 128'* && $facts == *'"contributed": true'* ]]
least=${facts#*'"least_bytes": '}
prove witness.wtns --memory "${least%%,*}"
fails 0 "contributed       no" inspect "$fixtures/groth16/fresh/circuit.zkey"
fails 0 "bls12-381" inspect "$fixtures/groth16/range_check_bls12381/witness.wtns"
fails 0 "\"prepared_bytes\": $(stat -c %s "$fixtures/ptau/bn254_4.prepared.ptau")}" \
    inspect "$fixtures/ptau/bn254_4.ptau" --json
fails 2 "found JSON" inspect vkey.json
