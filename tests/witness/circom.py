"""Compiles circuits with circom from npm, into the folder that $MODULES names.

No module is committed, since each holds circom's own library. Run by itself, this compiles the
named files of circuits/ to NAME.wasm there.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGES = HERE.parents[1] / "ci/node_modules"
MODULES = Path(os.environ["MODULES"])
COMPILERS = {"2.0": "circom2-v2.0", "2.1": "circom2-v2.1", "2.2": "circom2"}
R = {"bn128": 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001,
     "bls12381": 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001}

if not shutil.which("node") or not all((PACKAGES / name).is_dir() for name in COMPILERS.values()):
    sys.exit(77)


def source(name):
    return (HERE / "circuits" / f"{name}.circom").read_text()


def build(text, version="2.2", prime="bn128"):
    """The path of the module, which has its .r1cs beside it. A text may include circomlib/NAME."""
    key = repr((text, version, prime, (HERE.parents[1] / "ci/package.json").read_text()))
    module = MODULES / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.wasm"
    if module.exists():
        return module
    MODULES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=MODULES) as scratch:
        # The compiler runs in a sandbox that follows no links.
        if "circomlib/" in text:
            shutil.copytree(PACKAGES / "circomlib/circuits", Path(scratch, "circomlib"))
        Path(scratch, "main.circom").write_text(text)
        options = [] if prime == "bn128" else ["--prime", prime]
        done = subprocess.run(["node", PACKAGES / COMPILERS[version] / "cli.js", "main.circom",
                               "--wasm", "--r1cs", *options],
                              cwd=scratch, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"{text}\n{done.stdout}{done.stderr}")
        Path(scratch, "main.r1cs").replace(module.with_suffix(".r1cs"))
        Path(scratch, "main_js/main.wasm").replace(module)
    return module


if __name__ == "__main__":
    for circuit in sys.argv[1:]:
        shutil.copy(build(source(circuit)), MODULES / f"{Path(circuit).name}.wasm")
