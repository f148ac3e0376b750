#!/bin/bash
# The example of the extensions prints the right products. Usage: example.sh PROGRAM PLUGIN
set -euo pipefail
"$1" "$2" | diff - <(printf '%s\n' 'poly: 4 13 22 15' 'word_ntt: 8380403 0 6 0')
