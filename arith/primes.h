/* Written by derive_constants.py: the primes, as constants for arith/fp.h. */
#ifndef ARITH_PRIMES_H
#define ARITH_PRIMES_H

#include "arith/prime.h"

/* clang-format off */
static const arith_prime bn254_fr = {
    .limbs = 4,
    .bits = 254,
    .inverse = 0xc2e1f593efffffff,
    .modulus = {0x43e1f593f0000001, 0x2833e84879b97091, 0xb85045b68181585d, 0x30644e72e131a029},
    .one = {0xac96341c4ffffffb, 0x36fc76959f60cd29, 0x666ea36f7879462e, 0x0e0a77c19a07df2f},
    .r_squared = {0x1bb8e645ae216da7, 0x53fe3ab1e35c59e3, 0x8c49833d53bb8085, 0x0216d0b17f4e44a5},
};

static const arith_prime bn254_fq = {
    .limbs = 4,
    .bits = 254,
    .inverse = 0x87d20782e4866389,
    .modulus = {0x3c208c16d87cfd47, 0x97816a916871ca8d, 0xb85045b68181585d, 0x30644e72e131a029},
    .one = {0xd35d438dc58f0d9d, 0x0a78eb28f5c70b3d, 0x666ea36f7879462c, 0x0e0a77c19a07df2f},
    .r_squared = {0xf32cfc5b538afa89, 0xb5e71911d44501fb, 0x47ab1eff0a417ff6, 0x06d89f71cab8351f},
};

static const arith_prime bls12_381_fr = {
    .limbs = 4,
    .bits = 255,
    .inverse = 0xfffffffeffffffff,
    .modulus = {0xffffffff00000001, 0x53bda402fffe5bfe, 0x3339d80809a1d805, 0x73eda753299d7d48},
    .one = {0x00000001fffffffe, 0x5884b7fa00034802, 0x998c4fefecbc4ff5, 0x1824b159acc5056f},
    .r_squared = {0xc999e990f3f29c6d, 0x2b6cedcb87925c23, 0x05d314967254398f, 0x0748d9d99f59ff11},
};

static const arith_prime bls12_381_fq = {
    .limbs = 6,
    .bits = 381,
    .inverse = 0x89f3fffcfffcfffd,
    .modulus = {0xb9feffffffffaaab, 0x1eabfffeb153ffff, 0x6730d2a0f6b0f624, 0x64774b84f38512bf,
        0x4b1ba7b6434bacd7, 0x1a0111ea397fe69a},
    .one = {0x760900000002fffd, 0xebf4000bc40c0002, 0x5f48985753c758ba, 0x77ce585370525745,
        0x5c071a97a256ec6d, 0x15f65ec3fa80e493},
    .r_squared = {0xf4df1f341c341746, 0x0a76e6a609d104f1, 0x8de5476c4c95b6d5, 0x67eb88a9939d83c0,
        0x9a793e85b519952d, 0x11988fe592cae3aa},
};

static const arith_prime bls12_377_fr = {
    .limbs = 4,
    .bits = 253,
    .inverse = 0x0a117fffffffffff,
    .modulus = {0x0a11800000000001, 0x59aa76fed0000001, 0x60b44d1e5c37b001, 0x12ab655e9a2ca556},
    .one = {0x7d1c7ffffffffff3, 0x7257f50f6ffffff2, 0x16d81575512c0fee, 0x0d4bda322bbb9a9d},
    .r_squared = {0x25d577bab861857b, 0xcc2c27b58860591f, 0xa7cc008fe5dc8593, 0x011fdae7eff1c939},
};

static const arith_prime bls12_377_fq = {
    .limbs = 6,
    .bits = 377,
    .inverse = 0x8508bfffffffffff,
    .modulus = {0x8508c00000000001, 0x170b5d4430000000, 0x1ef3622fba094800, 0x1a22d9f300f5138f,
        0xc63b05c06ca1493b, 0x01ae3a4617c510ea},
    .one = {0x02cdffffffffff68, 0x51409f837fffffb1, 0x9f7db3a98a7d3ff2, 0x7b4e97b76e7c6305,
        0x4cf495bf803c84e8, 0x008d6661e2fdf49a},
    .r_squared = {0xb786686c9400cd22, 0x0329fcaab00431b1, 0x22a5f11162d6b46d, 0xbfdf7d03827dc3ac,
        0x837e92f041790bf9, 0x006dfccb1e914b88},
};

/* clang-format on */

#endif
