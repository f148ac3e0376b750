"""The build back end (PEP 517) behind pyproject.toml. It needs CMake, and no package of Python's.

usage: backend.py PACKAGE_FOLDER OUTPUT_FOLDER PLATFORM     packs what python_package has built
"""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import os
import platform
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(snarkplug VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"snarkplug-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: snarkplug
Version: {VERSION}
Summary: Groth16 proofs for circom circuits, on the GPU or the CPU
License: MIT
Classifier: Operating System :: POSIX :: Linux
Classifier: Typing :: Typed
Requires-Python: >=3.9
Description-Content-Type: text/markdown

"""


def pack(package: Path, output: Path, platform_tag: str) -> str:
    """Writes the wheel of the files under `package`, and returns its name."""
    tag = f"py3-none-{platform_tag}"
    info = f"{NAME}.dist-info"
    files = {
        str(path.relative_to(package)): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    files[f"{info}/METADATA"] = METADATA.encode() + files.pop("snarkplug/README.md")
    files[f"{info}/LICENSE"] = files.pop("snarkplug/LICENSE")
    wheel = f"Wheel-Version: 1.0\nGenerator: snarkplug\nRoot-Is-Purelib: false\nTag: {tag}\n"
    files[f"{info}/WHEEL"] = wheel.encode()

    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
        rows.writerow([name, f"sha256={digest.decode()}", len(data)])
    rows.writerow([f"{info}/RECORD", "", ""])
    files[f"{info}/RECORD"] = record.getvalue().encode()

    path = output / f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["cmake", "-S", str(ROOT), "-B", build], check=True)
        target = ["--target", "python_package", "--parallel", jobs]
        subprocess.run(["cmake", "--build", build, *target], check=True)
        package = Path(build, "bindings/python/package")
        return pack(package, Path(wheel_directory), f"linux_{platform.machine()}")


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """The files that git tracks."""
    names = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    path = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(path, "w:gz") as archive:
        for name in names.split("\0")[:-1]:
            archive.add(ROOT / name, f"{NAME}/{name}")
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(METADATA)
        archive.addfile(entry, io.BytesIO(METADATA.encode()))
    return path.name


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    print(pack(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]))
