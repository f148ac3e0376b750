#!/bin/sh
# with_instructions.sh FLAG COMMAND...: runs the command, or skips where the processor lacks FLAG.
if ! grep -qw "$1" /proc/cpuinfo; then
    echo "skipped: this processor has no $1"
    exit 77
fi
shift
exec "$@"
