"""What the public headers declare. Run by itself, it rewrites the stored description of that."""

import re
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOLDERS = [HERE.parents[1] / "abi", HERE.parents[1] / "lib/include"]
DESCRIPTION = HERE / "description.xml"


def headers(folders=FOLDERS):
    return [header for folder in folders for header in sorted(folder.glob("*.h"))]


def find(pattern, folders=FOLDERS):
    """The matches in all the headers, outside comments."""
    text = "".join(header.read_text() for header in headers(folders))
    return re.findall(pattern, re.sub(r"/\*.*?\*/", "", text, flags=re.S), flags=re.S)


def structs(folders=FOLDERS):
    return find(r"typedef struct (\w+) \{", folders)


def functions(folders=FOLDERS):
    return find(r"\b(snarkplug_\w+|splug_get_table)\(", folders)


def constants():
    return [name for body in find(r"\benum \{(.*?)\}") for name in re.findall(r"(\w+) =", body)]


def build(library, compiler="cc", folders=FOLDERS):
    """A library whose variables have the types of all the structs and functions."""
    lines = [f"#include <{header.name}>" for header in headers(folders)]
    lines += [f"__typeof__({name}) *a_{name};" for name in structs(folders) + functions(folders)]
    source = library.with_suffix(".c")
    source.write_text("\n".join(lines) + "\n")
    subprocess.run([compiler, "-gdwarf-4", "-shared", "-fPIC", "-nostdlib", source.name, "-o",
                    library.name, *(f"-I{folder}" for folder in folders)],
                   cwd=library.parent, check=True)
    return library


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["abidw", "--no-architecture", "--no-corpus-path", "--no-comp-dir-path",
                        "--no-show-locs", "--type-id-style", "hash", "--out-file", DESCRIPTION,
                        build(Path(scratch, "surface.so"))], check=True)
