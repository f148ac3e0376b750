/* Cuts a transform of words into passes that each fit in shared memory. */
#include "plugin/gpu/word_ntt/passes.h"

#include "plugin/gpu/sizes.h"

#include "kernels/word_ntt.h"

/* More stages in a strided pass leave it rows too short to use whole memory transactions. */
enum { MAX_STRIDED_BITS = 8 };

static uint64_t tile_bytes(uint32_t tile_bits, uint32_t word_bytes)
{
    return WORD_PADDED(UINT64_C(1) << tile_bits) * word_bytes;
}

static word_pass pass_of(uint32_t low_bit, uint32_t stage_bits, uint32_t word_bytes)
{
    const uint32_t tile_bits = (uint32_t)larger(stage_bits, WORD_TILE_BITS);
    return (word_pass){.low_bit = low_bit,
                       .stage_bits = stage_bits,
                       .tile_bits = tile_bits,
                       .column_bits = low_bit ? tile_bits - stage_bits : 0,
                       .threads =
                           (uint32_t)smaller(1u << (tile_bits - WORD_STEP_BITS), WORD_MAX_THREADS),
                       .shared_bytes = (uint32_t)tile_bytes(tile_bits, word_bytes)};
}

word_passes word_passes_for(uint32_t log2_size, uint32_t word_bytes, uint32_t shared_bytes)
{
    uint32_t done = log2_size;
    if (tile_bytes(log2_size, word_bytes) > shared_bytes)
        done = (uint32_t)smaller(WORD_TILE_BITS, log2_size - WORD_STEP_BITS);
    word_passes passes = {1, {pass_of(0, done, word_bytes)}};
    while (done < log2_size) {
        const uint32_t left = log2_size - done;
        const uint32_t bits = (uint32_t)divide_up(left, divide_up(left, MAX_STRIDED_BITS));
        passes.list[passes.count++] = pass_of(done, bits, word_bytes);
        done += bits;
    }
    return passes;
}
