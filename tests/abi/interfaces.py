"""The public headers and the libraries' symbols.

usage: interfaces.py C_COMPILER LIB_FOLDER [CLASS...]"""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import surface

COMPILER, LIB = sys.argv[1], Path(sys.argv[2])
PLUGINS = [LIB / "snarkplug" / f"{name}.so" for name in ("cuda", "hip", "cpu", "reference")]


def run(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True, check=False)


class Headers(unittest.TestCase):
    def compile(self, language, text, *options):
        done = run(COMPILER, "-x", language, "-", "-pedantic-errors", "-Werror", "-Wall", "-Wextra",
                   "-Wundef", *options, text=text)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def test_each_stands_alone_in_c99_and_cpp11_with_no_padding(self):
        for header in surface.headers():
            for language, standard in ("c", "c99"), ("c++", "c++11"):
                with self.subTest(header.name, language=language):
                    self.compile(language, f"#include <{header.name}>\n" * 2, f"-std={standard}",
                                 "-Wpadded", "-fsyntax-only", f"-I{header.parent}")

    def test_functions_have_c_linkage_in_cpp(self):
        text = "".join(f"#include <{h.name}>\n" for h in surface.headers()) + "".join(
            f"auto a{i} = &{name};\n" for i, name in enumerate(surface.functions()))
        assembly = self.compile("c++", text, "-S", "-o-", *(f"-I{f}" for f in surface.FOLDERS))
        for name in surface.functions():
            self.assertRegex(assembly, rf"\b{name}\b")

    def test_no_field_has_a_width_that_compilers_choose(self):
        bodies = surface.find(r"typedef struct \w+ \{(.*?)\}")
        self.assertEqual(len(bodies), len(surface.structs()))
        for body in bodies:
            self.assertNotRegex(body, r"\b(_Bool|bool|long|int|unsigned|size_t|enum)\b|:")

    def test_every_struct_and_constant_is_pinned(self):
        pinned = set(re.findall(r"\w+", "".join(f.read_text() for f in surface.HERE.glob("pins*"))))
        wanted = {*surface.structs(), *surface.constants()}
        self.assertGreater(len(wanted), 100)
        self.assertEqual(wanted - pinned, set(), "add these to tests/abi/pins*.c")


class Symbols(unittest.TestCase):
    def exports(self, library):
        lines = run("nm", "--dynamic", "--defined-only", library).stdout.splitlines()
        return {line.split()[-1].split("@")[0] for line in lines if line.split()[1] != "A"}

    def needs(self, library):
        names = re.findall(r"\(NEEDED\).*\[lib(\w+)", run("readelf", "--dynamic", library).stdout)
        self.assertIn("c", names)
        return set(names) - {"c", "m", "dl", "pthread", "rt", "gcc_s"}

    def test_a_plugin_exports_one_symbol(self):
        for plugin in PLUGINS:
            self.assertEqual(self.exports(plugin), {"splug_get_table"}, plugin)

    def test_the_library_exports_its_header(self):
        self.assertEqual(self.exports(LIB / "libsnarkplug.so"),
                         set(surface.functions()) - {"splug_get_table"})

    def test_nothing_links_cuda_and_only_the_reference_gmp(self):
        for library, allowed in zip([*PLUGINS, LIB / "libsnarkplug.so"],
                                    [{"xxhash"}, {"xxhash"}, set(), {"gmp"}, set()]):
            self.assertLessEqual(self.needs(library), allowed, library)


class Description(unittest.TestCase):
    def compare(self, old="", new=""):
        """Compares the headers, with one replacement made, to the stored description."""
        with tempfile.TemporaryDirectory() as scratch:
            for header in surface.headers():
                Path(scratch, header.name).write_text(header.read_text().replace(old, new))
            library = surface.build(Path(scratch, "surface.so"), COMPILER, [Path(scratch)])
            return run("abidiff", "--no-architecture", "--no-default-suppression",
                       surface.DESCRIPTION, library)

    def test_the_headers_are_as_stored(self):
        done = self.compare()
        self.assertEqual(done.returncode, 0,
                         f"\n{done.stdout}If old programs keep working, run tests/abi/refresh.")

    def test_a_change_is_noticed(self):
        for old, new, name in [("uint64_t matrix_rows", "uint32_t matrix_rows", "matrix_rows"),
                               ("uint64_t keep", "uint32_t keep", "splug_table"),
                               ("key_free(snarkplug_key *key", "key_free(void", "key_free")]:
            done = self.compare(old, new)
            self.assertTrue(done.returncode & 4, done.stdout)
            self.assertIn(name, done.stdout)


if "Description" in sys.argv and not shutil.which("abidiff"):
    sys.exit(77)
unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
