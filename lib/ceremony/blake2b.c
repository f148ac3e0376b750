#include "lib/ceremony/blake2b.h"

enum { ROUNDS = 12 };

static const uint64_t initial[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                    0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                    0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

/* The order in which round i takes the block's words is row i mod 10. */
static const uint8_t schedule[10][16] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                                         {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
                                         {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
                                         {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
                                         {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
                                         {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
                                         {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
                                         {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
                                         {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
                                         {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0}};

static inline uint64_t rotate_right(uint64_t word, unsigned bits)
{
    return word >> bits | word << (64 - bits);
}

/* The 16 words of `v` are a 4 by 4 matrix. A round mixes each column and then each diagonal with
 * two words of the block. Once the loops are unrolled, every index is a constant. */
static void compress(saved_hash *state, const uint8_t *block, size_t bytes, bool last)
{
    uint64_t v[16];
    memcpy(v, state->chain, sizeof state->chain);
    memcpy(v + 8, initial, sizeof initial);
    state->compressed += bytes;
    v[12] ^= state->compressed;
    v[14] ^= last ? UINT64_MAX : 0;
#pragma GCC unroll 12
    for (size_t round = 0; round < ROUNDS; round++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            const size_t slant = i / 4;
            const size_t a = i % 4, b = 4 + (i + slant) % 4, c = 8 + (i + 2 * slant) % 4,
                         d = 12 + (i + 3 * slant) % 4;
            const uint8_t *words = &schedule[round % 10][2 * i];
            v[a] += load_u64(block + sizeof *v * words[0]) + v[b];
            v[d] = rotate_right(v[d] ^ v[a], 32);
            v[c] += v[d];
            v[b] = rotate_right(v[b] ^ v[c], 24);
            v[a] += load_u64(block + sizeof *v * words[1]) + v[b];
            v[d] = rotate_right(v[d] ^ v[a], 16);
            v[c] += v[d];
            v[b] = rotate_right(v[b] ^ v[c], 63);
        }
    }
    for (size_t i = 0; i < 8; i++)
        state->chain[i] ^= v[i] ^ v[i + 8];
}

void blake2b_start(saved_hash *state)
{
    *state = (saved_hash){0};
    memcpy(state->chain, initial, sizeof initial);
    /* The parameter block: a depth and a fan-out of 1, no key, and the output's length. */
    state->chain[0] ^= 0x01010000 | CONTRIBUTION_HASH_BYTES;
}

/* The last block is compressed differently, so a full one waits until more input follows. */
void blake2b_add(saved_hash *state, const uint8_t *data, size_t bytes)
{
    while (bytes > 0) {
        if (state->waiting == HASH_BLOCK_BYTES) {
            compress(state, state->buffer, HASH_BLOCK_BYTES, false);
            state->waiting = 0;
        }
        size_t taken = HASH_BLOCK_BYTES - state->waiting;
        if (taken == HASH_BLOCK_BYTES && bytes > HASH_BLOCK_BYTES) {
            compress(state, data, HASH_BLOCK_BYTES, false);
        } else {
            taken = taken < bytes ? taken : bytes;
            memcpy(state->buffer + state->waiting, data, taken);
            state->waiting += taken;
        }
        data += taken;
        bytes -= taken;
    }
}

void blake2b_finish(saved_hash *state, uint8_t hash[CONTRIBUTION_HASH_BYTES])
{
    memset(state->buffer + state->waiting, 0, HASH_BLOCK_BYTES - state->waiting);
    compress(state, state->buffer, state->waiting, true);
    memcpy(hash, state->chain, CONTRIBUTION_HASH_BYTES);
}
