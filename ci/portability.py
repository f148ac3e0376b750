#!/usr/bin/env python3
"""Fails if a released file needs more of a system than docs/install.md says.

usage: ci/portability.py GLIBC_VERSION PACKAGE...      with archives, wheels or npm packages"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

GLIBC = ("libc.so", "libm.so", "libdl.so", "libpthread.so", "librt.so", "ld-linux")
OWN = ("libsnarkplug.so", "librapidsnark.so")
EXCEPTIONS = {
    "reference.so": ("libgmp.so",),
    "snarkplug-mpi": ("libmpi.so",),
    "snarkplug-server": ("libmicrohttpd.so",),
    "proverServer": ("libmicrohttpd.so",),
}
CARRIED = {"libsnarkplug.so.1", "cuda.so", "hip.so", "cpu.so", "LICENSE", "libsodium.txt"}


def numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def needs(file: Path, glibc: str) -> Iterator[str]:
    """What an ELF file needs and may not."""
    dynamic = subprocess.check_output(["readelf", "-W", "-d", "-V", str(file)], text=True)
    for library in re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic):
        if not library.startswith(GLIBC + OWN + EXCEPTIONS.get(file.name, ())):
            yield library
    for version in set(re.findall(r"Name: GLIBC_(\S+)", dynamic)):
        if not version[0].isdigit() or numbers(version) > numbers(glibc):
            yield f"GLIBC_{version}"
    for folders in re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", dynamic):
        yield from (name for name in folders.split(":") if not name.startswith("$ORIGIN"))


def findings(package: str, glibc: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(package, folder, "zip" if package.endswith(".whl") else "gztar")
        files = [path for path in Path(folder).rglob("*") if path.is_file()]
        names = {file.name.replace("copyright", "LICENSE") for file in files}
        yield from (f"lacks {name}" for name in sorted(CARRIED - names))
        for file in files:
            # A precompiled kernel is an ELF file too, for the card.
            if "kernels" not in file.parts and file.read_bytes().startswith(b"\x7fELF"):
                yield from (f"{file.name} needs {need}" for need in needs(file, glibc))


def main(glibc: str, packages: list[str]) -> int:
    found = [f"{package}: {text}" for package in packages for text in findings(package, glibc)]
    print("\n".join(found) or f"{len(packages)} packages run on glibc {glibc}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]) if len(sys.argv) > 2 else __doc__)
