"""What the tests of ceremonies share: the fixtures, and files made from them."""

import struct
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures" / "ptau"
NAMES = ["bn254_1_truncated", "bn254_3_fresh", "bn254_4", "bls12381_3"]
G2_SECTIONS = (3, 6, 13)


def source(name):
    return FIXTURES / f"{name}.ptau"


def prepared(name):
    return (FIXTURES / f"{name}.prepared.ptau").read_bytes()


def pack(sections, magic=b"ptau"):
    """A container of (type, bytes) pairs."""
    sections = list(sections)
    parts = [struct.pack("<IQ", kind, len(data)) + data for kind, data in sections]
    return magic + struct.pack("<II", 1, len(sections)) + b"".join(parts)


def unpack(data):
    """A container's sections, by type."""
    sections, offset = {}, 12
    while offset < len(data):
        kind, size = struct.unpack_from("<IQ", data, offset)
        sections[kind] = bytearray(data[offset + 12 : offset + 12 + size])
        offset += 12 + size
    return sections


class Ptau:
    """A fixture's sections, to be altered."""

    def __init__(self, name):
        self.sections = unpack(source(name).read_bytes())
        self.width = struct.unpack_from("<I", self.sections[1])[0]
        self.q = int.from_bytes(self.sections[1][4 : 4 + self.width], "little")

    def packed(self):
        return pack(self.sections.items())

    def point_bytes(self, kind):
        return self.width * (4 if kind in G2_SECTIONS else 2)

    def set_power(self, power):
        struct.pack_into("<I", self.sections[1], 4 + self.width, power)

    def grow(self, power):
        """Repeats the points: they are no ceremony's, but cost as much to transform."""
        self.set_power(power)
        for kind in (2, 3, 4, 5):
            size = self.point_bytes(kind)
            count = 2 ** (power + 1) - 1 if kind == 2 else 2**power
            self.sections[kind] = (self.sections[kind][: 7 * size] * (count // 7 + 1))[: count * size]
        return self

    def coefficients(self, kind, index):
        """The point's numbers as they lie in the file, in Montgomery form."""
        start, size = index * self.point_bytes(kind), self.point_bytes(kind)
        data = self.sections[kind]
        return [
            int.from_bytes(data[at : at + self.width], "little")
            for at in range(start, start + size, self.width)
        ]

    def set_coefficients(self, kind, index, numbers):
        data = b"".join(number.to_bytes(self.width, "little") for number in numbers)
        self.sections[kind][index * len(data) : (index + 1) * len(data)] = data

    def stray_point(self, kind):
        """A point of the section's curve that is outside the subgroup, where there are any.

        It comes from trying values of x, which hits the subgroup with negligible odds. Both primes
        are 3 mod 4, and u^2 = -1.
        """
        q, r = self.q, 2 ** (8 * self.width)

        def times(a, b):
            return ((a[0] * b[0] - a[1] * b[1]) % q, (a[0] * b[1] + a[1] * b[0]) % q)

        def cube_plus(x, c):
            return tuple((a + b) % q for a, b in zip(times(times(x, x), x), c))

        def root(a):
            return pow(a, (q + 1) // 4, q)

        known = [number * pow(r, -1, q) % q for number in self.coefficients(kind, 0)]
        degree = len(known) // 2
        x, y = (known[:degree] + [0])[:2], (known[degree:] + [0])[:2]
        b = cube_plus((-x[0], -x[1]), times(y, y))
        for real in range(2, 200):
            x = (real, degree - 1)
            square = cube_plus(x, b)
            if degree == 1:
                y = (root(square[0]), 0)
            else:
                half = root((square[0] + root(square[0] ** 2 + square[1] ** 2)) * pow(2, -1, q))
                y = (half, square[1] * pow(2 * half, -1, q) % q)
            if times(y, y) == square:
                return [number * r % q for number in x[:degree] + y[:degree]]
        raise AssertionError("no point found")
