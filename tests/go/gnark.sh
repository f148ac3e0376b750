#!/bin/bash
# Vets and tests the module for gnark, or skips it where gnark's sources are absent: see docs/go.md.
# Usage: gnark.sh GO_TEST_OPTION..., from bindings/go.
set -euo pipefail
go=${SNARKPLUG_GNARK_GO:-go}
if [[ -z ${SNARKPLUG_GNARK_WORK:-} ]]; then
    echo "SNARKPLUG_GNARK_WORK does not name a go.work with gnark's sources"
    exit 77
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$SNARKPLUG_GNARK_WORK" "$work/go.work"

cd gnark
export CGO_ENABLED=1 GOWORK=$work/go.work GOPROXY=off
"$go" work use "$PWD"
"$go" vet .
"$go" test -count=1 "$@" .
