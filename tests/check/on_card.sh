#!/bin/bash
# Checks the CUDA plugin, or is skipped where it has no card. Usage: on_card.sh SNARKPLUG [OPTION...]
set -euo pipefail
if ! report=$("$1" probe --plugin cuda) && ! grep -q '^  device 0' <<<"$report"; then
    echo "$report"
    exit 77
fi
exec "$1" check cuda "${@:2}"
