#!/usr/bin/env python3
"""Fails on an #include that points against the layout of docs/architecture.md.

usage: ci/includes.py FILE...      with paths from the repository's root"""

import os
import re
import sys
from pathlib import Path

# Every folder may include its own headers, and the contract in abi/.
CORE = ["arith/", "support/"]
PUBLIC = ["lib/include/", "lib/base/", "support/"]
PLUGIN = ["plugin/common/", *CORE]
VENDORS = ("plugin/gpu/cuda/", "plugin/gpu/hip/")

# What else the files under each path may include. The longest path that matches decides.
ALLOWED: dict[str, list[str]] = {
    "abi/": [],
    "support/": [],
    "arith/": [],
    "kernels/": [],
    "reference/": ["plugin/common/", "support/"],
    "plugin/common/": CORE,
    "plugin/cpu/": PLUGIN,
    "plugin/gpu/": ["kernels/", *PLUGIN],
    "lib/": ["lib/include/"],
    "lib/include/": [],
    "lib/base/": PUBLIC,
    "lib/formats/": [*PUBLIC, *CORE],
    "lib/engine/": PUBLIC,
    "lib/witness/": ["lib/engine/", "lib/formats/", "lib/groth16/", *PUBLIC, *CORE],
    "lib/groth16/": ["lib/engine/", "lib/formats/", *PUBLIC, *CORE],
    "lib/ceremony/": ["lib/engine/", "lib/formats/", *PUBLIC, *CORE],
    "lib/cache/": ["lib/engine/", "lib/formats/", "lib/groth16/", "lib/witness/", *PUBLIC, *CORE],
    "lib/queue/": ["lib/engine/", "lib/formats/", "lib/groth16/", "lib/witness/", *PUBLIC, *CORE],
    "lib/distributed/": ["lib/", *CORE],
    "apps/": ["apps/common/", *PUBLIC],
    "apps/cli/main.c": ["apps/common/", "tools/commands.h", *PUBLIC],
    "apps/mpi/": ["apps/common/", "lib/distributed/distributed.h", *PUBLIC],
    "tools/": ["tools/", "apps/common/", "lib/", *CORE],
    "bindings/": ["lib/include/"],
    "examples/": ["lib/include/"],
    "tests/": [""],
}


def component(path: str) -> str:
    """The folder whose headers `path` may use freely, such as lib/formats/ or arith/."""
    parts = path.split("/")
    nested = parts[0] in ("lib", "apps", "plugin", "bindings") and len(parts) > 2
    return "/".join(parts[: 2 if nested else 1]) + "/"


def resolve(source: str, name: str) -> str | None:
    """The project's file that `source` means by `name`, or None for a header of the system."""
    for folder in (os.path.dirname(source), ".", "abi", "lib/include"):
        if Path(folder, name).is_file():
            return os.path.relpath(Path(folder, name))
    return None


def may_include(source: str, header: str) -> bool:
    vendor = next((folder for folder in VENDORS if header.startswith(folder)), None)
    if vendor and not source.startswith((vendor, "tests/")):
        return False
    rule = max((path for path in ALLOWED if source.startswith(path)), key=len, default=None)
    others = ALLOWED[rule] if rule else []
    return header.startswith((component(source), "abi/", *others))


def main(sources: list[str]) -> int:
    findings = 0
    for source in sources:
        for number, line in enumerate(Path(source).read_text().splitlines(), 1):
            match = re.match(r'\s*#\s*include\s*["<](.+?)[">]', line)
            header = resolve(source, match[1]) if match else None
            if header and not may_include(source, header):
                print(f"{source}:{number}: {component(source)} may not include {header}")
                findings += 1
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
