"""For each check that verification makes, a file that breaks that check and no other is rejected."""

import json
import shutil
import struct

import model
from case import BEACON, CIRCUIT, CONTRIBUTED, FIXTURES, INITIAL, POWERS, Case, main
from model import G1, HALF, HEADER, R, add, scaled
from ptau_files import Ptau, pack, unpack


def flipped(data, at=0):
    return bytes(data[:at]) + bytes([data[at] ^ 1]) + bytes(data[at + 1 :])


def swapped(data, index, size):
    """Exchanges a point and the next."""
    a, b, c = index * size, (index + 1) * size, (index + 2) * size
    return data[:a] + data[b:c] + data[a:b] + data[c:]


def outside_subgroup(name, kind):
    file = Ptau(name)
    return b"".join(n.to_bytes(file.width, "little") for n in file.stray_point(kind))


class Verdicts(Case):
    def judge(self, words, reason, status=1):
        with self.subTest(reason):
            result = self.call(*words, status=status if reason else 0, says=reason or ())
            self.assertEqual(b"Ok!" in result.stdout, not reason)


class PowersOfTau(Verdicts):
    HONEST = [[(x,) * 4 for x in secrets] for secrets in ((3, 5, 7), (11, 13, 17))]

    def check(self, sections, reason, **how):
        self.judge(["ptv", self.write("a.ptau", pack(sections.items()))], reason, **how)

    def test_the_model_is_accepted(self):
        self.check(model.ptau(self.HONEST), None)
        self.check(model.ptau(self.HONEST[:1]), None)

    def test_each_equation_of_a_record(self):
        """The second record undoes the first one's fault, so that the sections are right."""
        faults = {"has a false proof": (0, 3), "in G1 does not": (2,), "in G2 does not": (3,)}
        for secret, name in enumerate(("tau", "alpha", "beta")):
            for reason, places in list(faults.items())[: 2 if name == "alpha" else 3]:
                records = [record[:] for record in self.HONEST]
                for record, factor in zip(records, (2, HALF)):
                    record[secret] = [x * (factor if place in places else 1) % R
                                      for place, x in enumerate(record[secret])]
                self.check(model.ptau(records), f"#1 is invalid: {name} {reason}")

    def test_a_secret_that_passes_for_a_beacon(self):
        self.check(model.ptau(self.HONEST, tail=model.beacon_tail()), "not its beacon's")

    def test_the_first_points(self):
        """Sections 2 and 3 cannot be wrong in one of their first two points alone."""
        def doubled(kind, start):
            def alter(points):
                points[kind][start:] = [add(p, p) for p in points[kind][start:]]
            return model.ptau(self.HONEST, alter)

        for kind in (2, 3):
            self.check(doubled(kind, 0), [f"section {kind} ", "start with the generator"])
        for kind, start in ((2, 1), (3, 1), (4, 0), (5, 0), (6, 0)):
            self.check(doubled(kind, start), [f"section {kind} ", "match the last contribution"])

    def test_the_powers(self):
        for kind in (2, 3, 4, 5):
            for index in (2, -1):
                def alter(points):
                    points[kind][index] = add(points[kind][index], points[kind][0])
                self.check(model.ptau(self.HONEST, alter), [f"section {kind} ", "successive"])

    def test_the_hashes(self):
        file = model.ptau(self.HONEST)
        self.check({**file, 7: flipped(file[7], len(file[7]) - 9)}, "next challenge is not")
        for records in (self.HONEST, self.HONEST[:1]):
            self.check(model.ptau(records, alter_state=flipped), "response is not")

    def test_the_lagrange_sections(self):
        file = unpack(POWERS.read_bytes())
        self.check(file, None)
        for kind, level in ((12, 1), (12, 5), (13, 3), (14, 4), (15, 2)):
            altered = swapped(file[kind], 2**level - 1, 128 if kind == 13 else 64)
            self.check({**file, kind: altered}, [f"section {kind} ", f"domain of 2^{level}"])
        self.check({**file, 14: model.stored(G1) + file[14][64:]}, "domain of 2^0")

    def test_points_outside_their_group(self):
        bn254, stray = unpack(POWERS.read_bytes()), outside_subgroup("bn254_4", 3)
        bls = unpack((FIXTURES / "ptau" / "bls12381_3.prepared.ptau").read_bytes())
        unreduced = (int.from_bytes(bn254[15][-32:], "little") + model.Q).to_bytes(32, "little")
        for file, kind, end, reason in (
            (bn254, 2, flipped(bn254[2][-64:]), "point 30 is not on the curve"),
            (bn254, 3, stray, "point 15 is not in the prime-order subgroup"),
            (bn254, 13, stray, "point 30 is not in the prime-order subgroup"),
            (bn254, 15, unreduced, "point 30 has a coordinate that is not below"),
            (bls, 12, outside_subgroup("bls12381_3", 2), "point 30 is not in the prime-order"),
        ):
            self.check({**file, kind: file[kind][: -len(end)] + end}, [f"section {kind} ", reason])
        for at, reason in ((68, "tau in G2 is not in"), (836, "knowledge in G2 is not in")):
            records = bn254[7][:at] + stray + bn254[7][at + 128 :]
            self.check({**bn254, 7: records}, reason)

    def test_no_contribution(self):
        self.check(Ptau("bn254_3_fresh").sections, "no contribution")

    def test_what_would_take_for_ever_or_means_nothing(self):
        file = model.ptau(self.HONEST)
        state = len(file[7]) - 8 - 64 - 16
        for altered, reason in (
            (model.ptau(self.HONEST, tail=model.beacon_tail(31)), "--max-exponent"),
            (model.ptau(self.HONEST, tail=struct.pack("<II", 2, 0)), "neither a contribution"),
            ({**file, 1: file[1][:-4] + struct.pack("<I", 29)}, "past the limit of 28"),
            ({**file, 1: file[1][:-4] + struct.pack("<I", 1)}, "is not from 1 to"),
            ({**file, 7: file[7][:state] + b"\x81" + file[7][state + 1 :]}, "impossible hash"),
        ):
            self.check(altered, reason, status=2)

    def test_only_beacons(self):
        self.call("ptv", POWERS, says=["only beacons", "forge"])
        self.write("a.ptau", pack(model.ptau(self.HONEST).items()))
        self.assertEqual(self.call("ptv", "a.ptau").stderr, b"")


class Keys(Verdicts):
    START = unpack(INITIAL.read_bytes())
    HONEST = [(3, 3, 3), (5, 5, 5)]

    def check(self, sections, reason, **how):
        key = self.write("a.zkey", pack(sections.items(), b"zkey"))
        self.judge(["zkey", "verify", CIRCUIT, POWERS, key], reason, **how)
        self.judge(["zkvi", INITIAL, POWERS, key], reason, **how)

    def made(self, records=HONEST, **how):
        return model.zkey(self.START, records, **how)

    def test_the_model_is_accepted(self):
        self.check(self.made(), None)
        self.check(unpack(CONTRIBUTED.read_bytes()), None)

    def test_each_equation_of_a_record(self):
        self.check(self.made(alter_digest=flipped), "#1 is invalid: its transcript")
        self.check(self.made([(3, 3, 3), (6, 5, 5)]), "#2 is invalid: its proof of knowledge")
        self.check(self.made([(3, 3, 3), (5, 5, 6)]), "#2 is invalid: its delta")
        self.check(self.made(tail=model.beacon_tail()), "not its beacon's")

    def test_delta(self):
        self.check(self.made(delta1=2, delta2=2), "delta in G1 is not what")
        self.check(self.made(delta2=2), "delta in G2 does not match")

    def test_the_header(self):
        key = self.made()
        for name in ("alpha1", "beta1", "beta2", "gamma2"):
            header, point = bytearray(key[2]), key[2][HEADER[name]]
            header[HEADER[name]] = scaled(point, 2, len(point))
            self.check({**key, 2: header}, f"{name[:-1]} in G{name[-1]} is not the initial")

    def test_the_sizes_and_the_curve(self):
        key = self.made()
        wires, publics, domain = struct.unpack_from("<3I", key[2], 72)

        def sized(*counts):
            return {**key, 2: key[2][:72] + struct.pack("<3I", *counts) + key[2][84:]}

        longer = {kind: key[kind] + bytes(128 if kind == 7 else 64) for kind in (5, 6, 7, 8)}
        self.check({**sized(wires + 1, publics, domain), **longer}, "another circuit")
        self.check({**sized(wires, publics + 1, domain), 3: key[3] + key[8][:64], 8: key[8][64:]},
                   "another circuit")
        self.check({**sized(wires, publics, 2 * domain), 9: key[9] * 2}, "another circuit")
        other = FIXTURES / "groth16" / "range_check_bls12381" / "circuit.zkey"
        self.check(unpack(other.read_bytes()), "it is on bls12-381")
        for kind in (8, 9):
            self.check({**key, kind: key[kind] + bytes(64)}, f"section {kind} ", status=2)

    def test_the_circuit_hash(self):
        start = {**self.START, 10: flipped(self.START[10])}
        self.check(model.zkey(start, self.HONEST), "circuit hash")

    def test_each_section(self):
        key = self.made()
        for kind in (3, 5, 6, 7, 8, 9):
            size = 128 if kind == 7 else 64
            point = model.stored(model.G2 if kind == 7 else G1)
            for altered in (point + key[kind][size:], key[kind][:-size] + point):
                self.check({**key, kind: altered}, f"section {kind} ")
        self.check({**key, 4: flipped(key[4], len(key[4]) - 32)}, "section 4 ")
        count = struct.pack("<I", struct.unpack_from("<I", key[4])[0] + 1)
        self.check({**key, 4: count + key[4][4:] + key[4][-44:]}, "section 4 ")
        for kind in (8, 9):
            self.check({**key, kind: self.START[kind]}, f"section {kind} ")
            self.check({**key, kind: bytes(len(key[kind]))}, f"section {kind} ")

    def test_points_outside_their_group(self):
        key, stray = self.made(), outside_subgroup("bn254_4", 3)
        for altered, reason in (
            ({8: flipped(key[8])}, "point 0 is not on the curve"),
            ({9: flipped(key[9], 64)}, "point 1 is not on the curve"),
            ({2: key[2][:-128] + stray}, "delta in G2 is not in"),
            ({10: flipped(key[10], 68)}, "delta in G1 is not on the curve"),
            ({10: key[10][:260] + stray + key[10][388:]}, "knowledge in G2 is not in"),
        ):
            self.check({**key, **altered}, reason)

    def test_both_forms_of_h(self):
        """A .ptau that only just fits gives another H once it is prepared again."""
        shutil.copy(POWERS, self.folder / "p.ptau")
        self.call("ptt", "p.ptau", "--power", 3)
        self.call("pt2", "p_03.ptau", "again.ptau")
        self.call("g16s", CIRCUIT, "again.ptau", "0.zkey")
        start = unpack(self.read("0.zkey"))
        self.assertNotEqual(start[9], self.START[9])
        self.check(model.zkey(start, self.HONEST), None)

    def test_sums_that_are_both_infinity(self):
        fresh = FIXTURES / "ptau" / "bn254_3_fresh.prepared.ptau"
        self.call("g16s", CIRCUIT, fresh, "0.zkey")
        self.call("zkc", "0.zkey", "1.zkey")
        self.call("zkv", CIRCUIT, fresh, "1.zkey")

    def test_a_long_beacon(self):
        self.check(self.made(tail=model.beacon_tail(31)), "--max-exponent", status=2)
        self.write("a.zkey", pack(self.made(tail=model.beacon_tail(11)).items(), b"zkey"))
        self.call("zkv", CIRCUIT, POWERS, "a.zkey", "--max-exponent=10", status=2, says="limit")
        self.call("zkv", CIRCUIT, POWERS, "a.zkey", "--max-exponent=11", status=1, says="beacon's")

    def test_warnings(self):
        self.call("zkv", CIRCUIT, POWERS, INITIAL, says=["no contribution", "forge"])
        self.call("zkv", CIRCUIT, POWERS, BEACON, says=["only beacons", "forge"])
        self.assertEqual(self.call("zkv", CIRCUIT, POWERS, CONTRIBUTED).stderr, b"")

    def test_json_of_an_invalid_key(self):
        self.write("a.zkey", pack(self.made(delta2=2).items(), b"zkey"))
        result = json.loads(self.call("zkv", CIRCUIT, POWERS, "a.zkey", "--json", status=1).stdout)
        self.assertEqual((result["valid"], "delta in G2" in result["error"]), (False, True))


main()
