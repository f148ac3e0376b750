"""A small model of snarkjs's ceremonies on BN254, which makes files from secrets that it is given.

It shares nothing with the library, and lets a test break one check of verification while every
hash and every other equation still holds."""

import functools
import hashlib
import struct

Q = 21888242871839275222246405745257275088696311157297823662689037894645226208583
R = 21888242871839275222246405745257275088548364400416034343698204186575808495617
HALF = pow(2, -1, R)


# ---- Points: None, or a pair of elements of Fq2. Those of G1 have no imaginary part. ----

def times(a, b):
    return ((a[0] * b[0] - a[1] * b[1]) % Q, (a[0] * b[1] + a[1] * b[0]) % Q)


def minus(a, b):
    return ((a[0] - b[0]) % Q, (a[1] - b[1]) % Q)


def over(a, b):
    norm = pow(b[0] ** 2 + b[1] ** 2, -1, Q)
    return times(a, (b[0] * norm, -b[1] * norm))


def add(p, q):
    if not p or not q:
        return p or q
    if p[0] == q[0] and p != q:
        return None
    rise = times((3, 0), times(p[0], p[0])) if p == q else minus(q[1], p[1])
    slope = over(rise, times((2, 0), p[1]) if p == q else minus(q[0], p[0]))
    x = minus(minus(times(slope, slope), p[0]), q[0])
    return x, minus(times(slope, minus(p[0], x)), p[1])


@functools.cache
def multiple(p, k):
    total = None
    for bit in bin(k)[2:]:
        total = add(add(total, total), p if bit == "1" else None)
    return total


G1 = ((1, 0), (2, 0))
G2 = (
    (10857046999023057135944570762232829481370756359578518086990519993285655852781,
     11559732032986387107991004021392285783925812861821192530917403151452391805634),
    (8495653923123431417604973247489272438418190587263600148770280649306958101930,
     4082367875863433681332203403145435568316851327593401208105741076214120093531),
)


def degree(p):
    return 2 if p[0][1] else 1


def stored(p):
    return b"".join((n * 2**256 % Q).to_bytes(32, "little") for c in p for n in c[: degree(p)])


def loaded(data):
    n = [int.from_bytes(data[i : i + 32], "little") * pow(2, -256, Q) % Q
         for i in range(0, len(data), 32)]
    return ((n[0], 0), (n[1], 0)) if len(n) == 2 else ((n[0], n[1]), (n[2], n[3]))


def scaled(data, k, size=64):
    """Every point of a section, times k."""
    points = (data[i : i + size] for i in range(0, len(data), size))
    return b"".join(stored(multiple(loaded(p), k % R)) if any(p) else p for p in points)


def is_high(y):
    return (y[1] or y[0]) > Q // 2


def uncompressed(*points):
    return b"".join(n.to_bytes(32, "big") for p in points for c in p for n in c[: degree(p)][::-1])


def compressed(p):
    data = uncompressed(p)[: 32 * degree(p)]
    return bytes([data[0] | 0x80 * is_high(p[1])]) + data[1:]


# ---- Hashes ----

def blake(*parts):
    return hashlib.blake2b(b"".join(parts)).digest()


def mix(v, width, rotations, words=None):
    """A round of ChaCha20 or BLAKE2b: the columns of a 4 by 4 matrix, and then its diagonals."""
    mask = 2**width - 1
    for i in range(8):
        a, b, c, d = (4 * row + (i + row * (i // 4)) % 4 for row in range(4))
        for step, (x, y, z) in enumerate([(a, b, d), (c, d, b)] * 2):
            v[x] = (v[x] + v[y] + (words[2 * i + step // 2] if words and x == a else 0)) & mask
            v[z] = ((v[z] ^ v[x]) * (mask + 2) >> rotations[step]) & mask


def saved_state(data):
    """BLAKE2b's state after `data`, as a record holds it."""
    roots = [int.from_bytes(bytes.fromhex(word), "big") for word in (
        "6a09e667f3bcc908 bb67ae8584caa73b 3c6ef372fe94f82b a54ff53a5f1d36f1 "
        "510e527fade682d1 9b05688c2b3e6c1f 1f83d9abfb41bd6b 5be0cd19137e2179").split()]
    orders = ("0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 "
              "905724afe1bc683d 2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a "
              "6fe9b308c2d714a5 a2847615fb9e3cd0").split()
    chain, done = [roots[0] ^ 0x01010040, *roots[1:]], 0
    while len(data) - done > 128:
        block = struct.unpack_from("<16Q", data, done)
        done += 128
        v = chain + roots
        v[12] ^= done
        for order in (orders * 2)[:12]:
            mix(v, 64, (32, 24, 16, 63), [block[int(i, 16)] for i in order])
        chain = [chain[i] ^ v[i] ^ v[i + 8] for i in range(8)]
    return data[done:].ljust(128, b"\0") + struct.pack("<11Q", *chain, done, len(data) - done, 0)


def stream(seed):
    for counter in range(2**32):
        start = [*struct.unpack("<4I", b"expand 32-byte k"), *struct.unpack(">8I", seed[:32]),
                 counter, 0, 0, 0]
        v = start[:]
        for _ in range(10):
            mix(v, 32, (16, 20, 24, 25))
        yield from ((a + b) % 2**32 for a, b in zip(v, start))


@functools.cache
def to_g2(digest):
    words = stream(digest)

    def element():
        while True:
            n = sum((next(words) << 32 | next(words)) << 64 * i for i in range(4)) % 2**254
            if n < Q:
                return n * pow(2, -256, Q) % Q

    def root(a):
        return pow(a, (Q + 1) // 4, Q)

    while True:
        x, high = (element(), element()), next(words) & 1
        square = minus(times(x, times(x, x)), over((-3, 0), (9, 1)))
        for sign in (1, -1):
            real = root((square[0] + sign * root(square[0] ** 2 + square[1] ** 2)) * pow(2, -1, Q))
            y = (real, square[1] * pow(2 * real, -1, Q) % Q)
            if times(y, y) == square:
                return multiple((x, y if is_high(y) == high else minus((0, 0), y)), 2 * Q - R)


# ---- Files, as dictionaries of sections ----

SECRET = struct.pack("<II", 0, 0)


def beacon_tail(exponent=10):
    return struct.pack("<II5B", 1, 5, 2, exponent, 3, 1, 42)


def ptau(records, alter_points=None, alter_state=bytes, tail=SECRET):
    """A file of power 2. A record gives tau, alpha and beta four factors each, which an honest one
    makes equal: that of S, that of P, that of the point in G1, and that of the point in G2."""
    def points_of(tau1, tau2, alpha, beta1, beta2):
        def powers(base, first, ratio, count):
            return [multiple(base, first * ratio**i % R) for i in range(count)]

        return {2: powers(G1, 1, tau1, 7), 3: powers(G2, 1, tau2, 4), 4: powers(G1, alpha, tau1, 4),
                5: powers(G1, beta1, tau1, 4), 6: powers(G2, beta2, 1, 1)}

    def flat(points):
        return [p for section in points.values() for p in section]

    totals, written = [1] * 5, b""
    challenge = blake(blake(), uncompressed(*flat(points_of(*totals))))
    for number, record in enumerate(records, 1):
        factors = (*record[0][2:], record[1][2], *record[2][2:])
        totals = [total * factor % R for total, factor in zip(totals, factors)]
        points, last = points_of(*totals), number == len(records)
        written += b"".join(map(stored, (points[2][1], points[3][1], points[4][0], points[5][0],
                                         points[6][0])))
        in_g1, in_g2 = [], []
        for k, (of_s, of_p, _, _) in enumerate(record):
            in_g1 += [multiple(G1, 100 + k), multiple(G1, (100 + k) * of_s % R)]
            in_g2 += [multiple(to_g2(blake(bytes([k]), challenge, uncompressed(*in_g1[-2:]))), of_p)]
        if last and alter_points:
            alter_points(points)
        hashed = challenge + b"".join(map(compressed, flat(points)))
        hashed = alter_state(hashed) if last else hashed
        challenge = blake(blake(hashed, uncompressed(*in_g1, *in_g2)), uncompressed(*flat(points)))
        written += b"".join(map(stored, in_g1 + in_g2)) + saved_state(hashed) + challenge + tail
    return {1: struct.pack("<I", 32) + Q.to_bytes(32, "little") + struct.pack("<II", 2, 2),
            **{kind: b"".join(map(stored, section)) for kind, section in points.items()},
            7: struct.pack("<I", len(records)) + written}


# Where the points lie in a key's header.
HEADER = {"alpha1": slice(84, 148), "beta1": slice(148, 212), "beta2": slice(212, 340),
          "gamma2": slice(340, 468), "delta1": slice(468, 532), "delta2": slice(532, 660)}


def zkey(initial, records, delta1=None, delta2=None, alter_digest=bytes, tail=SECRET):
    """An initial key after contributions. A record has three factors, which an honest one makes
    equal: that of S, that of P, and that of delta. The header's deltas may be given as well."""
    history, written, delta = initial[10][:64], b"", 1
    for of_s, of_p, of_delta in records:
        delta = delta * of_delta % R
        pair = multiple(G1, 100), multiple(G1, 100 * of_s)
        digest = blake(history, uncompressed(*pair))
        points = multiple(G1, delta), *pair, multiple(to_g2(digest), of_p)
        history += uncompressed(*points) + alter_digest(digest)
        written += b"".join(map(stored, points)) + alter_digest(digest) + tail
    header = bytearray(initial[2])
    header[HEADER["delta1"]] = stored(multiple(G1, delta1 or delta))
    header[HEADER["delta2"]] = stored(multiple(G2, delta2 or delta))
    inverse = pow(delta2 or delta, -1, R)
    return {**initial, 2: header, 8: scaled(initial[8], inverse), 9: scaled(initial[9], inverse),
            10: initial[10][:64] + struct.pack("<I", len(records)) + written}
