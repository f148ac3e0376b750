#!/bin/bash
# The two commands need no library but the C library, and librapidsnark.so takes every public
# function from libsnarkplug.so. Usage: dependencies.sh PROVER VERIFIER SHARED_LIBRARY
set -euo pipefail

needs() {
    readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[lib\([^.]*\)\..*/\1/p' |
        grep -vxE 'c|m|dl|pthread|rt|gcc_s'
}
diff /dev/null <(needs "$1")
diff /dev/null <(needs "$2")
diff <(echo snarkplug) <(needs "$3")

# A copy of such a function would be local, and would work on state of its own.
copies=$(nm --defined-only --portability "$3" | awk '/^snarkplug_/ && !/^snarkplug_rapidsnark_/')
diff /dev/null <(printf %s "$copies")
