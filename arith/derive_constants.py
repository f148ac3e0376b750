#!/usr/bin/env python3
"""Derives the constants of arith/ from the few numbers that define each curve.

It writes curve_count.h, primes.h and constants.c. arith/curve.h defines the notation and says what
each constant means, and tests/arith checks their properties with GMP.

Run it after changing CURVES. With --check it only compares, and fails where a file is stale.
"""

import argparse
import itertools
import sys
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

Fq2 = tuple[int, int]
Matrix = list[list[int]]

SCALAR_LIMBS = 4
ROUNDING_BITS = 320


@dataclass(frozen=True)
class Curve:
    """The curve y^2 = x^3 + b of the family "BN" or "BLS12", whose seed gives the primes q and r.

    Fq2 is Fq[u] with u^2 = -minus_nonresidue, and the pair (c0, c1) stands for c0 + c1 u. With
    xi = xi_real + u, the twist has b / xi in place of b if twist_divides, and otherwise b xi.
    g1 and g2 are the generators, as plain affine coordinates.
    """

    name: str
    family: str
    seed: int
    b: int
    minus_nonresidue: int
    xi_real: int
    twist_divides: bool
    g1: tuple[int, int]
    g2: tuple[Fq2, Fq2]

    @property
    def symbol(self) -> str:
        return self.name.replace("-", "_")

    @property
    def r(self) -> int:
        x = self.seed
        if self.family == "BN":
            return 36 * x**4 + 36 * x**3 + 18 * x**2 + 6 * x + 1
        return x**4 - x**2 + 1

    @property
    def q(self) -> int:
        x = self.seed
        if self.family == "BN":
            return self.r + 6 * x**2
        return (x - 1) ** 2 * self.r // 3 + x

    def mul(self, a: Fq2, b: Fq2) -> Fq2:
        """Returns a b in Fq2."""
        real = a[0] * b[0] - self.minus_nonresidue * a[1] * b[1]
        return real % self.q, (a[0] * b[1] + a[1] * b[0]) % self.q

    def power(self, a: Fq2, exponent: int) -> Fq2:
        """Returns a^exponent in Fq2. The exponent may be negative, since a^(q^2 - 1) = 1."""
        result = (1, 0)
        for bit in bin(exponent % (self.q**2 - 1))[2:]:
            result = self.mul(result, result)
            if bit == "1":
                result = self.mul(result, a)
        return result


# In the order of the ABI's identifiers.
CURVES = [
    Curve(
        name="bn254",
        family="BN",
        seed=0x44E992B44A6909F1,
        b=3,
        minus_nonresidue=1,
        xi_real=9,
        twist_divides=True,
        g1=(1, 2),
        g2=(
            (
                0x1800DEEF121F1E76426A00665E5C4479674322D4F75EDADD46DEBD5CD992F6ED,
                0x198E9393920D483A7260BFB731FB5D25F1AA493335A9E71297E485B7AEF312C2,
            ),
            (
                0x12C85EA5DB8C6DEB4AAB71808DCB408FE3D1E7690C43D37B4CE6CC0166FA7DAA,
                0x090689D0585FF075EC9E99AD690C3395BC4B313370B38EF355ACDADCD122975B,
            ),
        ),
    ),
    Curve(
        name="bls12-381",
        family="BLS12",
        seed=-0xD201000000010000,
        b=4,
        minus_nonresidue=1,
        xi_real=1,
        twist_divides=False,
        g1=(
            0x17F1D3A73197D7942695638C4FA9AC0FC3688C4F9774B905 << 192
            | 0xA14E3A3F171BAC586C55E83FF97A1AEFFB3AF00ADB22C6BB,
            0x08B3F481E3AAA0F1A09E30ED741D8AE4FCF5E095D5D00AF6 << 192
            | 0x00DB18CB2C04B3EDD03CC744A2888AE40CAA232946C5E7E1,
        ),
        g2=(
            (
                0x024AA2B2F08F0A91260805272DC51051C6E47AD4FA403B02 << 192
                | 0xB4510B647AE3D1770BAC0326A805BBEFD48056C8C121BDB8,
                0x13E02B6052719F607DACD3A088274F65596BD0D09920B61A << 192
                | 0xB5DA61BBDC7F5049334CF11213945D57E5AC7D055D042B7E,
            ),
            (
                0x0CE5D527727D6E118CC9CDC6DA2E351AADFD9BAA8CBDD3A7 << 192
                | 0x6D429A695160D12C923AC9CC3BACA289E193548608B82801,
                0x0606C4A02EA734CC32ACD2B02BC28B99CB3E287E85A763AF << 192
                | 0x267492AB572E99AB3F370D275CEC1DA1AAA9075FF05F79BE,
            ),
        ),
    ),
    Curve(
        name="bls12-377",
        family="BLS12",
        seed=0x8508C00000000001,
        b=1,
        minus_nonresidue=5,
        xi_real=0,
        twist_divides=True,
        g1=(
            0x008848DEFE740A67C8FC6225BF87FF5485951E2CAA9D41BB << 192
            | 0x188282C8BD37CB5CD5481512FFCD394EEAB9B16EB21BE9EF,
            0x01914A69C5102EFF1F674F5D30AFEEC4BD7FB348CA3E52D9 << 192
            | 0x6D182AD44FB82305C2FE3D3634A9591AFD82DE55559C8EA6,
        ),
        g2=(
            (
                0x018480BE71C785FEC89630A2A3841D01C565F071203E5031 << 192
                | 0x7EA501F557DB6B9B71889F52BB53540274E3E48F7C005196,
                0x00EA6040E700403170DC5A51B1B140D5532777EE6651CECB << 192
                | 0xE7223ECE0799C9DE5CF89984BFF76FE6B26BFEFA6EA16AFE,
            ),
            (
                0x00690D665D446F7BD960736BCBB2EFB4DE03ED7274B49A58 << 192
                | 0xE458C282F832D204F2CF88886D8C7C2EF094094409FD4DDF,
                0x00F8169FD28355189E549DA3151A70AA61EF11AC3D591BF1 << 192
                | 0x2463B01ACEE304C24279B83F5E52270BD9A1CDD185EB8F93,
            ),
        ),
    ),
]


def limb_count(p: int) -> int:
    return (p.bit_length() + 63) // 64


def montgomery(value: int, p: int) -> int:
    return (value << 64 * limb_count(p)) % p


def g1_endomorphism(curve: Curve) -> tuple[int, int]:
    """Returns beta and lambda, with which lambda (x, y) = (beta x, y) in G1.

    lambda is a root of lambda^2 + lambda + 1 modulo r. On a BLS12 curve the subgroup check relies
    on the choice of -seed^2. Of the two cube roots of unity in Fq, the beta that goes with it is
    found by computing lambda times the generator, by doubling and adding.
    """
    x, q = curve.seed, curve.q
    eigenvalue = (-(x**2) if curve.family == "BLS12" else 36 * x**4 - 1) % curve.r
    px, py = curve.g1
    for bit in bin(eigenvalue)[3:]:
        slope = 3 * px**2 * pow(2 * py, -1, q)
        px, py = add_by_slope((px, py), px, slope, q)
        if bit == "1":
            slope = (curve.g1[1] - py) * pow(curve.g1[0] - px, -1, q)
            px, py = add_by_slope((px, py), curve.g1[0], slope, q)
    assert py == curve.g1[1], "the generator of G1 is not of order r"
    return px * pow(curve.g1[0], -1, q) % q, eigenvalue


def add_by_slope(point: tuple[int, int], other_x: int, slope: int, q: int) -> tuple[int, int]:
    """Returns the sum of two points, given the slope of the line through them."""
    x = (slope**2 - point[0] - other_x) % q
    return x, (slope * (point[0] - x) - point[1]) % q


def dot(a: list[Fraction], b: list[Fraction]) -> Fraction:
    return sum((x * y for x, y in zip(a, b)), Fraction(0))


def orthogonalise(basis: Matrix) -> list[list[Fraction]]:
    """Returns the Gram-Schmidt vectors: each row less its projections on the earlier ones."""
    rows: list[list[Fraction]] = []
    for vector in basis:
        row = [Fraction(x) for x in vector]
        for earlier in rows:
            mu = dot(row, earlier) / dot(earlier, earlier)
            row = [x - mu * y for x, y in zip(row, earlier)]
        rows.append(row)
    return rows


def short_basis(r: int, eigenvalue: int, parts: int) -> Matrix:
    """Returns a short basis of the lattice of all v with sum(v[j] eigenvalue^j) = 0 modulo r.

    The LLL algorithm reduces the obvious basis, which is (r, 0, ...) and, for each i from 1, the
    vector with -eigenvalue^i first and 1 at position i. It subtracts from row k the nearest whole
    multiples of the earlier rows, and swaps rows k - 1 and k if that shortens the Gram-Schmidt
    vector k - 1.
    """
    basis = [[r] + [0] * (parts - 1)]
    for i in range(1, parts):
        basis.append([-pow(eigenvalue, i, r)] + [int(j == i) for j in range(1, parts)])
    k = 1
    while k < parts:
        rows = orthogonalise(basis)
        for j in reversed(range(k)):
            mu = round(dot([Fraction(x) for x in basis[k]], rows[j]) / dot(rows[j], rows[j]))
            basis[k] = [x - mu * y for x, y in zip(basis[k], basis[j])]
        swapped = basis[: k - 1] + [basis[k], basis[k - 1]] + basis[k + 1 :]
        candidate = orthogonalise(swapped[:k])[k - 1]
        if dot(candidate, candidate) < dot(rows[k - 1], rows[k - 1]):
            basis, k = swapped, max(k - 1, 1)
        else:
            k += 1
    return basis


def determinant(m: Matrix) -> int:
    if not m:
        return 1
    return sum(m[i][0] * cofactor(m, i) for i in range(len(m)))


def cofactor(m: Matrix, i: int) -> int:
    """Returns the cofactor of the entry in row i of the first column."""
    minor = determinant([row[1:] for row in m[:i] + m[i + 1 :]])
    return -minor if i % 2 else minor


def limbs(value: int, count: int) -> list[str]:
    return [f"0x{value >> 64 * i & 2**64 - 1:016x}" for i in range(count)]


def array(words: list[str]) -> str:
    rows = [", ".join(words[i : i + 4]) for i in range(0, len(words), 4)]
    return "{" + ",\n    ".join(rows) + "}"


def block(entries: list[str]) -> str:
    body = "".join(f"{entry},\n" for entry in entries)
    return "{\n" + "".join(f"    {line}\n" for line in body.splitlines()) + "}"


def struct(**members: object) -> str:
    def text(value: object) -> str:
        return str(value).lower() if isinstance(value, bool) else str(value)

    return block([f".{name} = {text(value)}" for name, value in members.items()])


def element(coefficients: tuple[int, ...], p: int) -> str:
    """Returns the initialiser of an element of a field, in Montgomery form."""
    return array([w for c in coefficients for w in limbs(montgomery(c, p), limb_count(p))])


def prime(p: int) -> str:
    return struct(
        limbs=limb_count(p),
        bits=p.bit_length(),
        inverse=limbs(-pow(p, -1, 2**64), 1)[0],
        modulus=array(limbs(p, limb_count(p))),
        one=element((1,), p),
        r_squared=element((montgomery(1, p),), p),
    )


def endomorphism(curve: Curve, factors: list[tuple[int, ...]], eigenvalue: int, parts: int) -> str:
    """Returns the initialiser of an arith_endomorphism.

    The weights w_i solve sum(w_i basis[i]) = (1, 0, ...), by Cramer's rule. A row with a negative
    weight is negated, so that scalar_split in scalar.c multiplies unsigned numbers. That function
    rounds k w_i to c_i, and its part j is the sum of (k w_i - c_i) basis[i][j].
    """
    basis = short_basis(curve.r, eigenvalue, parts)
    weights = [Fraction(cofactor(basis, i), determinant(basis)) for i in range(parts)]
    basis = [[x if w > 0 else -x for x in row] for row, w in zip(basis, weights)]
    part_bits = min(256 // parts, 127)
    # |k w_i - c_i| is at most 1/2, plus 2^-64 because the stored weight is itself rounded.
    worst = max(sum(abs(row[j]) for row in basis) for j in range(parts))
    assert worst * (Fraction(1, 2) + Fraction(1, 2**64)) < 2**part_bits, "the parts are too long"
    return struct(
        x_factor=element(factors[0], curve.q),
        y_factor=element(factors[1], curve.q),
        eigenvalue=array(limbs(eigenvalue, SCALAR_LIMBS)),
        parts=parts,
        part_bits=part_bits,
        basis=block([block([array(limbs(x, 2)) for x in row]) for row in basis]),
        rounding=block([array(limbs(round(abs(w) * 2**ROUNDING_BITS), 5)) for w in weights]),
    )


def group(curve: Curve, b: tuple[int, ...], generator: list[tuple[int, ...]], split: str) -> str:
    x, y = (element(coordinate, curve.q) for coordinate in generator)
    return struct(b=element(b, curve.q), generator=struct(x=x, y=y), endomorphism=split)


def descriptor(curve: Curve) -> str:
    """Returns the initialiser of an arith_curve, after checking that arith/ can serve it."""
    q, r = curve.q, curve.r
    assert limb_count(r) == SCALAR_LIMBS and r < 2**255, "r does not fit the field layer"
    assert limb_count(q) in (4, 6), "q does not fit the field layer"
    assert max(5, 2 * curve.minus_nonresidue + 2) * q < 2 ** (64 * limb_count(q)), "q is too full"
    two_adicity = ((r - 1) & (1 - r)).bit_length() - 1
    nonresidue = next(g for g in itertools.count(2) if pow(g, (r - 1) // 2, r) != 1)
    xi, twist = (curve.xi_real, 1), 1 if curve.twist_divides else -1
    beta, eigenvalue = g1_endomorphism(curve)
    phi = endomorphism(curve, [(beta,), (1,)], eigenvalue, 2)
    # A point (x, y) of the twist is (x w^2, y w^3) on the curve, with 1 / w for an M-type twist.
    # Since w^6 = xi, the power q multiplies w^2 by xi^((q - 1) / 3) and w^3 by xi^((q - 1) / 2).
    psi = endomorphism(curve, [curve.power(xi, twist * (q - 1) // n) for n in (3, 2)], q % r, 4)
    frobenius = [element(curve.power(xi, i * (q - 1) // 6), q) for i in range(1, 6)]
    return struct(
        id=f"SPLUG_{curve.symbol.upper()}",
        name=f'"{curve.name}"',
        family=f"ARITH_{curve.family}",
        seed=limbs(abs(curve.seed), 1)[0],
        seed_is_negative=curve.seed < 0,
        fr=struct(prime=prime(r)),
        fq=struct(prime=prime(q)),
        fq2=struct(minus_nonresidue=curve.minus_nonresidue),
        two_adicity=two_adicity,
        nonresidue=nonresidue,
        root=element((pow(nonresidue, (r - 1) >> two_adicity, r),), r),
        g1=group(curve, (curve.b,), [(c,) for c in curve.g1], phi),
        g2=group(curve, curve.mul((curve.b, 0), curve.power(xi, -twist)), list(curve.g2), psi),
        tower=struct(
            xi_real=curve.xi_real, twist_divides=curve.twist_divides, frobenius=block(frobenius)
        ),
    )


def pairing_line_count(curve: Curve) -> int:
    """Returns the number of lines in the Miller loop of arith/pairing.c."""
    s = abs(6 * curve.seed + 2 if curve.family == "BN" else curve.seed)
    # The non-adjacent form of s has a digit that is not zero where 3s and s differ, one bit up.
    nonzero = (3 * s ^ s) >> 1
    tangents, chords = nonzero.bit_length() - 1, bin(nonzero).count("1") - 1
    return tangents + chords + (2 if curve.family == "BN" else 0)


def count_header() -> str:
    return (
        "/* Written by derive_constants.py. */\n"
        "#ifndef ARITH_CURVE_COUNT_H\n#define ARITH_CURVE_COUNT_H\n\n"
        "/* The curves' identifiers run from 1 to this. */\n"
        f"enum {{ ARITH_CURVES = {len(CURVES)} }};\n\n"
        "/* The most tangents and chords that a curve's Miller loop draws. */\n"
        f"enum {{ MAX_PAIRING_LINES = {max(map(pairing_line_count, CURVES))} }};\n\n#endif\n"
    )


def abi_assertions() -> str:
    """Returns checks that stop the build where CURVES and abi/splug.h disagree."""
    text = ""
    for number, curve in enumerate(CURVES, start=1):
        name, width = f"SPLUG_{curve.symbol.upper()}", 8 * limb_count(curve.q)
        text += f'_Static_assert({name} == {number}, "CURVES is in the order of the ABI");\n'
        text += f'_Static_assert(SPLUG_FQ_BYTES({name}) == {width}, "the width is that of q");\n'
    return text


def primes_header() -> str:
    primes = "".join(
        f"static const arith_prime {curve.symbol}_{name} = {prime(p)};\n\n"
        for curve in CURVES
        for name, p in (("fr", curve.r), ("fq", curve.q))
    )
    return (
        "/* Written by derive_constants.py: the primes, as constants for arith/fp.h. */\n"
        '#ifndef ARITH_PRIMES_H\n#define ARITH_PRIMES_H\n\n#include "arith/prime.h"\n\n'
        f"/* clang-format off */\n{primes}/* clang-format on */\n\n#endif\n"
    )


def constants_source() -> str:
    table = block([descriptor(curve) for curve in CURVES])
    return (
        "/* Written by derive_constants.py. */\n"
        '#include "arith/constants.h"\n\n#include "abi/splug.h"\n\n/* clang-format off */\n'
        f"{abi_assertions()}\n"
        f"const arith_curve curve_constants[ARITH_CURVES] = {table};\n/* clang-format on */\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    check = parser.parse_args().check
    files = {
        "curve_count.h": count_header(),
        "primes.h": primes_header(),
        "constants.c": constants_source(),
    }
    for name, text in files.items():
        path = Path(__file__).with_name(name)
        if not check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is stale: run {Path(__file__).name}")


if __name__ == "__main__":
    main()
