/* The EVM's precompiles take plain, big-endian coordinates. An element of Fq2 is c1 and then c0,
 * and infinity is (0, 0). See EIP-196 and EIP-197. */
#include "lib/formats/solidity.h"

#include <inttypes.h>

/* At least 64 hexadecimal digits. */
static void print_hex(FILE *out, const uint64_t *plain, size_t limbs)
{
    while (limbs > SCALAR_LIMBS && plain[limbs - 1] == 0)
        limbs--;
    for (size_t i = limbs; i-- > 0;)
        fprintf(out, "%0*" PRIx64, i == limbs - 1 && i >= SCALAR_LIMBS ? 1 : 16, plain[i]);
}

/* Prints `pattern`, with each '#' replaced by the point's next number in the precompiles' order. */
static void print_point(FILE *out, const char *pattern, const arith_group *g, const arith_affine *p)
{
    const size_t limbs = g->field->prime.limbs, degree = g->field->degree;
    uint64_t plain[2][MAX_WORDS];
    field_to_plain(g->field, plain[0], p->x);
    field_to_plain(g->field, plain[1], p->y);
    for (size_t n = 0; *pattern; pattern++) {
        if (*pattern != '#') {
            fputc(*pattern, out);
            continue;
        }
        print_hex(out, plain[n / degree] + (degree - 1 - n % degree) * limbs, limbs);
        n++;
    }
}

void solidity_print_calldata(FILE *out, const arith_curve *curve, const proof_points *proof,
                             const uint8_t *publics, uint64_t count)
{
    print_point(out, "[\"0x#\", \"0x#\"],", &curve->g1, &proof->a);
    print_point(out, "[[\"0x#\", \"0x#\"],[\"0x#\", \"0x#\"]],", &curve->g2, &proof->b);
    print_point(out, "[\"0x#\", \"0x#\"],[", &curve->g1, &proof->c);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t value[SCALAR_LIMBS];
        memcpy(value, publics + i * SPLUG_SCALAR_BYTES, sizeof value);
        fputs(i ? ",\"0x" : "\"0x", out);
        print_hex(out, value, SCALAR_LIMBS);
        fputc('"', out);
    }
    fputc(']', out);
}

static const char contract_start[] =
    "// SPDX-License-Identifier: MIT\n"
    "// Written by snarkplug from a proving key.\n"
    "pragma solidity >=0.7.0 <0.9.0;\n"
    "\n"
    "/// Verifies Groth16 proofs of one circuit on BN254, with the precompiles of EIP-196 and\n"
    "/// EIP-197. They refuse a coordinate that is not below Q, and a point outside its group.\n"
    "contract Groth16Verifier {\n";

static const char contract_body[] =
    "    /// Whether e(-A, B) e(alpha, beta) e(S, gamma) e(C, delta) = 1, where S is IC[0] plus\n"
    "    /// the sum of signal i times IC[i + 1]. Each coordinate of B is given as c1, then c0.\n"
    "    function verifyProof(\n"
    "        uint256[2] calldata _pA,\n"
    "        uint256[2][2] calldata _pB,\n"
    "        uint256[2] calldata _pC,\n"
    "        uint256[%s] calldata _pubSignals\n"
    "    ) public view returns (bool) {\n"
    "        // No precompile sees A's y before it is negated, so its range is checked here.\n"
    "        if (_pubSignals.length != SIGNALS || _pA[1] >= Q) return false;\n"
    "\n"
    "        bytes memory ic = IC;\n"
    "        uint256[2] memory sum = point(ic, 0);\n"
    "        for (uint256 i = 0; i < SIGNALS; i++) {\n"
    "            uint256 signal = _pubSignals[i];\n"
    "            if (signal >= R || !addMultiple(sum, point(ic, i + 1), signal)) return false;\n"
    "        }\n"
    "        bytes memory pairs = abi.encode(_pA[0], (Q - _pA[1]) %% Q, _pB);\n"
    "        return pairsToOne(abi.encodePacked(pairs, ALPHA, BETA, sum, GAMMA, _pC, DELTA));\n"
    "    }\n"
    "\n"
    "    function point(bytes memory points, uint256 i) private pure returns (uint256[2] memory p) "
    "{\n"
    "        assembly {\n"
    "            let start := add(add(points, 32), mul(i, 64))\n"
    "            mstore(p, mload(start))\n"
    "            mstore(add(p, 32), mload(add(start, 32)))\n"
    "        }\n"
    "    }\n"
    "\n"
    "    /// sum += factor * p\n"
    "    function addMultiple(uint256[2] memory sum, uint256[2] memory p, uint256 factor)\n"
    "        private view returns (bool done)\n"
    "    {\n"
    "        uint256[5] memory words = [sum[0], sum[1], p[0], p[1], factor];\n"
    "        assembly {\n"
    "            done := staticcall(gas(), 7, add(words, 64), 96, add(words, 64), 64)\n"
    "            if done { done := staticcall(gas(), 6, words, 128, sum, 64) }\n"
    "        }\n"
    "    }\n"
    "\n"
    "    function pairsToOne(bytes memory pairs) private view returns (bool) {\n"
    "        (bool done, bytes memory answer) = address(8).staticcall(pairs);\n"
    "        return done && answer.length == 32 && abi.decode(answer, (uint256)) == 1;\n"
    "    }\n"
    "}\n";

#define HEX_LINE "\n        hex\"#\""

static void print_key_point(FILE *out, const char *name, const arith_group *g,
                            const arith_affine *p)
{
    fprintf(out, "    bytes private constant %s =", name);
    print_point(out,
                g->id == SPLUG_G1 ? HEX_LINE HEX_LINE ";\n"
                                  : HEX_LINE HEX_LINE HEX_LINE HEX_LINE ";\n",
                g, p);
}

void solidity_print_verifier(FILE *out, const verifying_key *key)
{
    const arith_curve *curve = key->curve;
    fputs(contract_start, out);
    fputs("    // The orders of the groups and of the coordinates' field.\n"
          "    uint256 private constant R = 0x",
          out);
    print_hex(out, curve->fr.prime.modulus, SCALAR_LIMBS);
    fputs(";\n    uint256 private constant Q = 0x", out);
    print_hex(out, curve->fq.prime.modulus, SCALAR_LIMBS);
    fprintf(out,
            ";\n\n    // The verification key, as the precompiles take it.\n"
            "    uint256 private constant SIGNALS = %" PRIu64 ";\n",
            key->publics);
    print_key_point(out, "ALPHA", &curve->g1, &key->alpha);
    print_key_point(out, "BETA", &curve->g2, &key->beta);
    print_key_point(out, "GAMMA", &curve->g2, &key->gamma);
    print_key_point(out, "DELTA", &curve->g2, &key->delta);
    fputs("    bytes private constant IC =", out);
    for (uint64_t i = 0; i <= key->publics; i++) {
        arith_affine p;
        affine_from_bytes(&curve->g1, &p, key->inputs + i * curve->g1.point_bytes);
        print_point(out, HEX_LINE HEX_LINE, &curve->g1, &p);
    }
    fputs(";\n\n", out);

    /* Solidity has no array of length 0, so with no signals the array is a dynamic one. */
    char length[24] = "";
    if (key->publics > 0)
        snprintf(length, sizeof length, "%" PRIu64, key->publics);
    fprintf(out, contract_body, length);
}
