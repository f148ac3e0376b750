"""Seeded random circuits, whose branches, loops and indices depend on signals."""

import random

BINARY = "+ - * / + - * & | ^ << >> == != < > <= >= && ||".split()
INPUTS, VARIABLES, TABLE = 4, 4, 4


class Generator:
    """Every expression holds a signal, so circom works none of them out as it compiles."""

    def __init__(self, seed, loops, indices):
        self.random, self.loops, self.indices = random.Random(seed), loops, indices
        self.counters = 0
        self.in_function = True

    def index(self):
        if self.indices and self.random.random() < 0.5:
            return f"{self.variable()} % {TABLE}"
        return self.random.randrange(TABLE)

    def variable(self):
        return f"v{self.random.randrange(VARIABLES)}"

    def constant(self):
        bits = self.random.choice([1, 3, 8, 31, 32, 62, 63, 64, 128, 253])
        return self.random.choice([2**bits, 2**bits - 1, self.random.getrandbits(bits) + 1])

    def expression(self, depth=2):
        choose = self.random.choice
        if depth == 0:
            return choose([self.variable(), self.variable(), f"t[{self.index()}]"])
        a, b = self.expression(depth - 1), self.expression(depth - 1)
        forms = [f"({a} {choose(BINARY)} {b})", f"({a} {choose(BINARY)} {b})",
                 f"({a} {choose(BINARY)} {self.constant()})", f"({choose('-~!')}{a})",
                 f"(({a} >> {self.random.randrange(70)}) & {choose([1, 255, 2**32 - 1])})",
                 f"({a} {choose(['%', chr(92)])} (({b} & {self.constant()}) + 1))",
                 f"({a} ** ({b} & 3))"]
        return choose(forms)

    def condition(self):
        a, b = self.variable(), self.variable()
        return self.random.choice([f"({a} & 1) == 1", f"{a} < {b}", f"{a} % 3 != 0", f"{a} != {b}"])

    def block(self, depth, length=2):
        return "{\n" + "".join(self.statement(depth) + "\n" for _ in range(length)) + "}"

    def statement(self, depth):
        roll = self.random.random()
        if depth > 0 and roll < 0.3:
            return f"if ({self.condition()}) {self.block(depth - 1)} else {self.block(depth - 1)}"
        if depth > 0 and roll < 0.45:
            self.counters += 1
            i, end = f"i{self.counters}", f"n{self.counters}"
            turns = f"{self.variable()} & 1" if self.loops else 2
            return (f"var {end} = {turns};\n"
                    f"for (var {i} = 0; {i} < {end}; {i}++) {self.block(depth - 1)}")
        if roll < 0.55 and self.in_function:
            return f"if ({self.condition()}) return {self.expression(1)};"
        if roll < 0.55:
            arguments = ", ".join(self.variable() for _ in range(VARIABLES))
            return f"{self.variable()} += mix({arguments});"
        if roll < 0.58:
            return f"assert({self.variable()} % 13 != 7);"
        if roll < 0.65:  # circom takes ?: only as a whole right side.
            return f"{self.variable()} = {self.condition()} ? {self.expression()} : {self.expression(1)};"
        if roll < 0.8:
            return f"t[{self.index()}] = {self.expression()};"
        return f"{self.variable()} {self.random.choice(['=', '+=', '+='])} {self.expression()};"

    def circuit(self):
        table = f"var t[{TABLE}] = [v0, v1 & 255, v2, v3 & 1];"
        function = f"{table}\n{self.block(1, 4)}\nreturn {self.expression()};"
        self.in_function = False
        start = "".join(f"var v{i} = in[{i % INPUTS}];\n" for i in range(VARIABLES))
        results = [f"v{i}" for i in range(VARIABLES)] + [f"t[{i}]" for i in range(TABLE)]
        end = "".join(f"out[{i}] <-- {result};\n" for i, result in enumerate(results))
        return (f"pragma circom 2.0.0;\nfunction mix(v0, v1, v2, v3) {{\n{function}\n}}\n"
                f"template Main() {{\nsignal input in[{INPUTS}];\n"
                f"signal output out[{len(results)}];\n"
                f"{start}{table}\n{self.block(2, 10)}\n{end}}}\ncomponent main = Main();\n")

    def inputs(self, r):
        def value():
            number = self.random.getrandbits(self.random.choice([1, 2, 8, 31, 33, 63, 64, 253]))
            return str(self.random.choice([number, number, number, -number]) % r)
        return {"in": [value() for _ in range(INPUTS)]}
