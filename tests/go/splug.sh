#!/bin/bash
# Tests the Go package, with cgo's pointer rules checked at their strictest where that takes no
# rebuild of the runtime. Usage: splug.sh GO_TEST_OPTION..., from bindings/go.
set -euo pipefail
command -v go >/dev/null || exit 77
export CGO_ENABLED=1 GOWORK=off GOPROXY=off
case $(go env GOVERSION) in
go1.19* | go1.20*) export GODEBUG=cgocheck=2 ;;
esac
go test -count=1 "$@" .
