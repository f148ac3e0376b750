"""snarkjs is the judge. Each input gives its .wtns byte for byte, or fails as it does there, by the
interpreter and by tapes that were traced from another input or from none.

usage: against_snarkjs.py [CLASS...], with $MODULES and $RUNNER set
"""

import itertools
import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

import circom
from circom import R
from random_circuits import Generator

SYNTAX, VALUE, UNKNOWN, TOO_FEW, TOO_MANY, REPEATED, MISSING, ASSERT, TRAP = map(str, range(1, 10))


def outcome(folder, number, route):
    """The witness's bytes, or the error's text."""
    witness = Path(folder, f"{number}.{route}.wtns")
    return witness.read_bytes() if witness.exists() else witness.with_suffix(".error").read_text()


def write_inputs(folder, inputs):
    for number, one in enumerate(inputs):
        Path(folder, f"{number}.json").write_text(one if isinstance(one, str) else json.dumps(one))


def by_snarkjs(module, inputs):
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(folder, inputs)
        subprocess.run(["node", circom.HERE / "judge.js", circom.PACKAGES / "snarkjs", module,
                        folder, str(len(inputs))], capture_output=True, check=True)
        return [outcome(folder, number, "snarkjs") for number in range(len(inputs))]


def by_us(module, inputs):
    """For each route that the circuit has, its outcomes and how many of them a tape made."""
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(folder, inputs)
        lines = subprocess.check_output([os.environ["RUNNER"], module, folder, str(len(inputs))],
                                        text=True).splitlines()
        return {route: ([outcome(folder, number, route) for number in range(len(inputs))],
                        int(taped))
                for route, taped in map(str.split, lines) if taped != "-1"}


class Case(unittest.TestCase):
    def same_failure(self, ours, theirs, what):
        self.assertIsInstance(ours, str, f"{what}: snarkjs says {theirs}")
        status, kind, name, detail, _ = ours.split("|", 4)
        if "Assert Failed" in theirs:
            self.assertEqual((status, kind, f"Error: Assert Failed. {detail}"),
                             ("circuit_failed", ASSERT, theirs), what)
        elif "RuntimeError" in theirs:
            self.assertEqual((status, kind), ("circuit_failed", TRAP), what)
        elif "values for input signal" in theirs:
            self.assertEqual((status, name), ("wrong_inputs", theirs.split()[-1]), what)
            self.assertIn(kind, [TOO_FEW] if "Not enough" in theirs else [TOO_MANY, UNKNOWN], what)
        elif "Not all inputs" in theirs:
            self.assertEqual((status, kind), ("wrong_inputs", MISSING), what)
        else:
            self.assertIn(status, ["malformed_inputs", "wrong_inputs"], what)

    def compare(self, module, inputs, least_valid=2, needs_tape=True):
        """Returns the interpreter's outcomes. The first valid input is the tape's sample."""
        expected = by_snarkjs(module, inputs)
        valid = [number for number, one in enumerate(expected) if isinstance(one, bytes)]
        self.assertGreaterEqual(len(valid), least_valid, expected[:3])
        routes = by_us(module, [inputs[valid[0]], *inputs])
        for route, (outcomes, _) in routes.items():
            for one, ours, theirs in zip(inputs, outcomes[1:], expected):
                what = f"{module}, {route}: {str(one)[:400]}"
                if isinstance(theirs, str):
                    self.same_failure(ours, theirs, what)
                else:
                    self.assertTrue(ours == theirs, f"{what}: {str(ours)[:200]}")
        # The sample is run twice. Any more were other inputs, or else tapes went untested.
        if needs_tape:
            self.assertGreater(max(taped for _, taped in routes.values()), 2, module)
        return routes["interpreted"][0][1:]


# ---- Operators ----

TOTAL = [f"a {op} b" for op in "+ - * / ** << >> & | ^ == != < > <= >= && ||".split()]
TOTAL += ["-a", "~a", "!a"]
PARTIAL = ["a \\ b", "a % b"]

# What the tape knows of its operands decides between machine words and field elements.
OPERANDS = [("x", "y"), ("x & 0xffffffff", "y & 0xff"), ("x & 1", "y & 1"),
            ("x & 0x7fffffffffffffff", "y & 0x7fffffffffffffff"), ("x", "y & 0x1ff"),
            ("x & 0xffffffffffffffff", "y & 63"), ("x", "64"), ("3", "y")]
SIGNED_OPERANDS = [("(x & 0xffff) - 300", "(y & 0xff) - 70"),
                   ("0 - (x & 0x7fffffffffffffff)", "y & 0x3fffffffffffffff")]


def operator_circuit(expressions, operands):
    lines = [f"a = {a}; b = {b}; out[{number}] <-- {expression};" for number, ((a, b), expression)
             in enumerate(itertools.product(operands, expressions))]
    return ("pragma circom 2.0.0;\ntemplate Main() {\nsignal input x; signal input y;\n"
            f"signal output out[{len(lines)}];\nvar a; var b;\n" + "\n".join(lines) +
            "\n}\ncomponent main = Main();\n")


def edges(r):
    powers = [2**bits + step for bits in (31, 32, 63, 64, 253) for step in (-1, 0)]
    small = [0, 1, 2, 63, 64, 253, 254, 255, 256]
    negative = [r - value for value in (1, 2, 64, 254, 255, 2**31, 2**31 + 1, 2**63, 2**63 + 1)]
    return [*small, *powers, r // 2, r // 2 + 1, *negative]


class OperatorCase(Case):
    def check_operators(self, prime, count):
        pairs = [(5, 3), *itertools.product(edges(R[prime]), repeat=2)]
        pairs[1:] = random.Random(1).sample(pairs[1:], min(count, len(pairs) - 1))
        inputs = [{"x": str(x), "y": str(y)} for x, y in [*pairs, (1001, 127), (1003, 101)]]
        for expressions, operands in [(TOTAL, OPERANDS), (TOTAL, SIGNED_OPERANDS),
                                      (PARTIAL, OPERANDS[:1] + OPERANDS[3:4] + OPERANDS[6:])]:
            with self.subTest(prime=prime, first=expressions[0], operands=operands[0]):
                self.compare(circom.build(operator_circuit(expressions, operands), prime=prime),
                             inputs, least_valid=count // 2)


class Operators(OperatorCase):
    def test_a_sample_of_the_edges(self):
        self.check_operators("bn128", 40)


class EveryOperator(OperatorCase):
    def test_every_pair_of_edges(self):
        for prime in R:
            self.check_operators(prime, 900)


# ---- input.json ----

ECHO = """pragma circom 2.0.0;
template Main() {
    signal input a; signal input grid[2][2]; signal input aNameTooLongToRecover;
    signal output out;
    out <== a * grid[1][0] + aNameTooLongToRecover;
}
component main {public [a, grid]} = Main();
"""


def echo_input(a, grid="[[1, 2], [3, 4]]"):
    return f'{{"a": {a}, "grid": {grid}, "aNameTooLongToRecover": 9}}'


class Spellings(Case):
    def test_values_as_javascript_reads_them(self):
        r = R["bn128"]
        taken = ["7", "0", "-0", "-7", "true", "false", "1.0", "1e3", "12.5E+1", "-2e0", "1e22",
                 "1.1805916207174113e+21", "1e300", "9007199254740992", "[[[5]]]", "[[], 5]",
                 *map(json.dumps, ["", "  ", " 12 ", "\t12\n", "\u00a012\u3000\ufeff", "+5", "-5",
                                   "007", "0x1F", "0XfF", "0o17", "0b101", "0x" + "f" * 200, str(r),
                                   str(r - 1), str(-r - 1), str(7**500), "0b" + "1" * 300]),
                 '"\\u0031\\u0032"', '"\u200312"']
        refused = ["null", "1.5", "1e-1", "1e400", "[]", "[1, 2]", "[null]",
                   *map(json.dumps, ["1.0", "1e3", "-0x5", "0x", "0b2", "0o8", "-", "+", "1 2",
                                     "12n", "1_000", "--1", "- 1", "abc", "\u0661", "1\0"])]
        outcomes = self.compare(circom.build(ECHO), [echo_input(a) for a in taken + refused])
        self.assertEqual([isinstance(one, bytes) for one in outcomes],
                         [True] * len(taken) + [False] * len(refused))

    def test_shapes(self):
        self.compare(circom.build(ECHO), [
            echo_input(1, "[1, 2, 3, 4]"), echo_input(2, "[[[1], 2, 3], [], 4]"),
            echo_input(1, "[1, 2, 3]"), echo_input(1, "[1, 2, 3, 4, 5]"), echo_input(1, "1"),
            echo_input('1, "extra": 2'), echo_input('3, "empty": []'), '{"a": 1}', "{}", "", "{",
            '{"grid":[1,2,3,4],\r\n\t"aNameTooLongToRecover":0,"\\u0061":1}\r\n',
            echo_input("1,"), echo_input("01"), echo_input("0x1")])

    def test_a_bare_integer_is_exact(self):
        module = circom.build(ECHO)
        numbers = [2**53 + 1, -(2**64) - 1, R["bn128"] - 1, 10**400 + 1]
        expected = by_snarkjs(module, [echo_input(f'"{number}"') for number in numbers])
        for outcomes, _ in by_us(module, [echo_input(number) for number in numbers]).values():
            self.assertEqual(outcomes, expected)

    def test_errors_name_the_input_and_never_quote_it(self):
        cases = [(echo_input('"31337x"'), VALUE, 'input "a", value 1 of 1'),
                 (echo_input(1, "[1, 2, 31337.5, 4]"), VALUE, '"grid", value 3 of 4'),
                 (echo_input(1, "[31337]"), TOO_FEW, '"grid" takes 4 values, but has 1'),
                 (echo_input('1, "a": 31337'), REPEATED, '"a" is given twice'),
                 (echo_input('1, "A\\n": 31337'), UNKNOWN, 'no input "A?"'),
                 (echo_input('{"b": 31337}'), UNKNOWN, 'no input "a.b"'),
                 (echo_input('{"b":' * 100 + "31337" + "}" * 100), UNKNOWN, "32 levels"),
                 (echo_input(f'1, "{"n" * 5000}": 31337'), UNKNOWN, "past the limit"),
                 (echo_input("31337 31337"), SYNTAX, "line 1, column 13"),
                 ("31337", SYNTAX, "expected an object"),
                 ('{"a": 31337, "grid": [1, 2, 3, 4]}', MISSING, '"aNameTooLongToRecover" is miss')]
        outcomes, _ = by_us(circom.build(ECHO),
                            [echo_input(1)] + [text for text, _, _ in cases])["interpreted"]
        for (_, kind, words), error in zip(cases, outcomes[1:]):
            self.assertEqual(error.split("|")[1], kind, error)
            self.assertIn(words, error)
            self.assertNotIn("31337", error)


class Buses(Case):
    def test_flat_qualified_and_nested(self):
        module = circom.build(circom.source("buses"))
        flat = {"path": [1, 2, 3, 4, 5, 6], "q": [7, 8, 9, 10], "k": 11}
        qualified = {"path.points[0].x": 1, "path.points[0].y": 2, "path.points[1].x": 3,
                     "path.points[1].y": 4, "path.weights": [5, 6], "q[0].x": 7, "q[0].y": 8,
                     "q[1].x": 9, "q[1].y": 10, "k": 11}
        nested = {"k": 11, "q": [{"x": 7, "y": 8}, {"y": 10, "x": 9}],
                  "path": {"weights": [5, 6], "points": [{"x": 1, "y": 2}, {"x": 3, "y": 4}]}}
        expected = self.compare(module, [flat, qualified, {**flat, "k": 12}])[0]
        inputs = [nested, {**nested, "q": [7, 8, 9, 10]}, {**nested, "q": [{"x": 7, "y": 8}, {"x": 9}]},
                  {**flat, "q[1].y": 10}]
        for outcomes, _ in by_us(module, inputs).values():
            self.assertEqual(outcomes[:2], [expected] * 2)
            self.assertIn('"q[1].y" is missing', outcomes[2])
            self.assertIn('"q[1].y" is given twice', outcomes[3])


# ---- Whole circuits ----

def numbers(generator, bits, count):
    return [str(generator.getrandbits(bits)) for _ in range(count)]


def template_circuit(files, main):
    includes = "".join(f'include "circomlib/{name}.circom";\n' for name in files.split())
    return f"pragma circom 2.0.0;\n{includes}component main = {main};\n"


class Versions(Case):
    def test_each_compiler_and_curve(self):
        text = circom.source("../../fixtures/groth16/circuits/range_check")
        inputs = [{"low": low, "high": high, "secret": secret} for low, high, secret in
                  [(18, 100000, 70000), (5, 9, 7), (1, 500, 499), (5, 9, 2), (5, 9, 12), (5, 9, -1)]]
        inputs += [{"low": 1, "high": 2}, {**inputs[0], "other": 1}]
        for version, prime in [("2.0", "bn128"), ("2.1", "bn128"), ("2.2", "bn128"),
                               ("2.2", "bls12381")]:
            with self.subTest(version=version, prime=prime):
                outcomes = self.compare(circom.build(text, version, prime), inputs)
                self.assertIn("|8|", outcomes[3])


# The files, the main component, and each input's bits and count. Wider values follow these.
TEMPLATES = [
    ("poseidon", "Poseidon(3)", {"inputs": (253, 3)}),
    ("bitify", "Num2Bits_strict()", {"in": (253, 1)}),
    ("comparators", "LessEqThan(64)", {"in": (64, 2)}),
    ("comparators", "IsEqual()", {"in": (1, 2)}),
    ("bitify", "Num2BitsNeg(32)", {"in": (31, 1)}),
    ("bitify", "Bits2Num_strict()", {"in": (1, 254)}),
    ("sign", "Sign()", {"in": (1, 254)}),
    ("binsum", "BinSum(70, 3)", {"in": (1, 210)}),
    ("binsub", "BinSub(40)", {"in": (1, 80)}),
    ("gates", "MultiAND(5)", {"in": (1, 5)}),
    ("mux4", "Mux4()", {"c": (200, 16), "s": (1, 4)}),
    ("multiplexer", "Multiplexer(2, 8)", {"inp": (253, 16), "sel": (3, 1)}),
    ("switcher", "Switcher()", {"sel": (1, 1), "L": (253, 1), "R": (64, 1)}),
    ("mimc", "MultiMiMC7(2, 91)", {"in": (253, 2), "k": (253, 1)}),
    ("mimcsponge", "MiMCSponge(2, 220, 2)", {"ins": (253, 2), "k": (8, 1)}),
    ("babyjub", "BabyAdd()", {"x1": (253, 1), "y1": (253, 1), "x2": (253, 1), "y2": (253, 1)}),
    ("babyjub", "BabyPbk()", {"in": (250, 1)}),
    ("montgomery", "Edwards2Montgomery()", {"in": (253, 2)}),
    ("pedersen", "Pedersen(300)", {"in": (1, 300)}),
    ("pointbits babyjub", "Point2Bits_Strict()", {"in": (253, 2)}),
    ("escalarmulany", "EscalarMulAny(40)", {"e": (1, 40), "p": (253, 2)}),
    ("sha256/sha256", "Sha256(64)", {"in": (1, 64)}),
    ("smt/smtverifier", "SMTVerifier(4)",
     {"enabled": (0, 1), "root": (253, 1), "siblings": (253, 4), "oldKey": (253, 1),
      "oldValue": (253, 1), "isOld0": (1, 1), "key": (253, 1), "value": (253, 1), "fnc": (1, 1)}),
    *((file, f"{name}()", {"enabled": (0, 1), "S": (250, 1),
                           **{key: (253, 1) for key in ["Ax", "Ay", "R8x", "R8y", "M"]}})
      for file, name in [("eddsamimc", "EdDSAMiMCVerifier"),
                         ("eddsaposeidon", "EdDSAPoseidonVerifier")]),
]

# Square roots, whose loops depend on the input. These are the bits of two points, and of none.
POINTS = [5472060717959818805561601436314318772137091100104008585924551046643952123905,
          16950150798460657717958625567821834550301663161624707787222815936182638968203, 2]


class TemplateCase(Case):
    def check_templates(self, templates, **options):
        generator = random.Random(2)
        for files, main, shape in templates:
            inputs = [{name: numbers(generator, bits + extra, count)
                       for name, (bits, count) in shape.items()} for extra in [0] * 8 + [1, 70]]
            with self.subTest(main, **options):
                self.compare(circom.build(template_circuit(files, main), **options), inputs)


class Circomlib(TemplateCase):
    def test_a_few_templates(self):
        self.check_templates(TEMPLATES[1:4])


class EveryTemplate(TemplateCase):
    def test_every_template(self):
        self.check_templates(TEMPLATES)

    def test_the_older_compilers_and_the_other_curve(self):
        for options in [{"version": "2.0"}, {"version": "2.1"}, {"prime": "bls12381"}]:
            self.check_templates([TEMPLATES[i] for i in (0, 2, 7, 11, 15, 21)], **options)

    def test_square_roots(self):
        inputs = [{"in": [y >> i & 1 for i in range(256)]} for y in POINTS]
        self.compare(circom.build(template_circuit("pointbits babyjub", "Bits2Point_Strict()")),
                     inputs, least_valid=1, needs_tape=False)


class RandomCase(Case):
    def check_seeds(self, seeds):
        for seed in seeds:
            generator = Generator(seed, loops=seed % 4 >= 2, indices=seed % 2 == 1)
            prime = "bls12381" if seed % 5 == 4 else "bn128"
            version = ["2.0", "2.1", "2.2"][seed % 3] if prime == "bn128" else "2.2"
            with self.subTest(seed=seed):
                module = circom.build(generator.circuit(), version, prime)
                self.compare(module, [generator.inputs(R[prime]) for _ in range(40)],
                             needs_tape=seed % 4 == 0)


class Random(RandomCase):
    def test_a_few_seeds(self):
        self.check_seeds([0, 2, 5])


class ManyRandom(RandomCase):
    def test_many_seeds(self):
        self.check_seeds(range(int(os.environ.get("FIRST_SEED", 6)),
                               int(os.environ.get("LAST_SEED", 60))))


if __name__ == "__main__":
    unittest.main()
