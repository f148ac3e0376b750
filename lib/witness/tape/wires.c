/* Writes wires from a tape's slots. Most wires are single bits that take 32 bytes each, so the
 * memory's speed bounds this, and often the whole tape. */
#include "lib/witness/tape/tape.h"

#include <string.h>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

/* A larger witness would not stay in the cache. Its stores go past it, which spares reading the
 * memory that they replace. */
enum { STREAMED_FROM_WIRES = (12 << 20) / WIRE_BYTES };

/* Inverses that wait for their batch to fill. */
typedef struct pending_inverses {
    size_t count;
    plain_number values[INVERSION_BATCH];
    uint8_t *wires[INVERSION_BATCH];
    uint16_t repeats[INVERSION_BATCH];
} pending_inverses;

ARITH_INLINE void store_half(uint8_t *to, uint64_t low, uint64_t high, bool streamed)
{
#ifdef __x86_64__
    const __m128i half = _mm_set_epi64x((int64_t)high, (int64_t)low);
    if (streamed)
        _mm_stream_si128((__m128i *)to, half);
    else
        _mm_storeu_si128((__m128i *)to, half);
#else
    (void)streamed;
    memcpy(to, (const uint64_t[]){low, high}, 2 * sizeof low);
#endif
}

ARITH_INLINE void store_wires(uint8_t *to, plain_number value, unsigned count, bool streamed)
{
    do {
        store_half(to, value.limbs[0], value.limbs[1], streamed);
        store_half(to + WIRE_BYTES / 2, value.limbs[2], value.limbs[3], streamed);
        to += WIRE_BYTES;
    } while (--count > 0);
}

static void flush_inverses(const arith_field *fr, pending_inverses *pending)
{
    invert_together(fr, pending->values, pending->count);
    for (size_t i = 0; i < pending->count; i++)
        store_wires(pending->wires[i], pending->values[i], pending->repeats[i], false);
    pending->count = 0;
}

/* 1 / a from the table, if a is small enough. */
ARITH_INLINE bool look_up_inverse(const witness_tape *tape, int64_t a, plain_number *inverse)
{
    if (!tape->small_inverses || a <= -SMALL_INVERSES || a >= SMALL_INVERSES)
        return false;
    const plain_number *entry = &tape->small_inverses[a < 0 ? -a : a];
    limbs_copy(SCALAR_LIMBS, inverse->limbs, a < 0 ? tape->fr->prime.modulus : entry->limbs);
    if (a < 0)
        limbs_sub(SCALAR_LIMBS, false, inverse->limbs, entry->limbs);
    return true;
}

static inline __attribute__((always_inline)) void write_runs(const tape_workspace *workspace,
                                                             const wire_run *run,
                                                             const wire_run *end, uint8_t *to,
                                                             bool streamed)
{
    const witness_tape *tape = workspace->tape;
    const arith_prime *r = &tape->fr->prime;
    const int64_t *words = workspace->words;
    pending_inverses pending;
    pending.count = 0;
    for (; run < end; to += (size_t)run++->count * WIRE_BYTES) {
        const unsigned count = run->count;
        plain_number value;
        int64_t small;
        if (run->kind <= WIRES_BITS_DOWN) {
            const uint64_t word = (uint64_t)words[run->slot];
            const unsigned step = run->kind == WIRES_BITS_UP ? 1 : 63;
            for (unsigned k = 0, bit = run->bit; k < count; k++, bit += step)
                store_wires(to + (size_t)k * WIRE_BYTES, (plain_number){{word >> bit % 64 & 1}}, 1,
                            streamed);
        } else if (run->kind == WIRES_WORD) {
            store_wires(to, plain_from_signed(r, words[run->slot]), count, streamed);
        } else if (run->kind == WIRES_WIDE) {
            store_wires(to, workspace->wides[run->slot], count, streamed);
        } else {
            const bool wide = run->kind == WIRES_WIDE_INVERSE;
            value = wide ? workspace->wides[run->slot] : plain_from_signed(r, words[run->slot]);
            if (plain_to_small(r, &value, &small) && look_up_inverse(tape, small, &value)) {
                store_wires(to, value, count, streamed);
                continue;
            }
            pending.values[pending.count] = value;
            pending.wires[pending.count] = to;
            pending.repeats[pending.count++] = run->count;
            if (pending.count == INVERSION_BATCH)
                flush_inverses(tape->fr, &pending);
        }
    }
    flush_inverses(tape->fr, &pending);
}

void tape_write_wires(const tape_workspace *workspace, const wire_run *first, const wire_run *end,
                      void *wires)
{
#ifdef __x86_64__
    if (workspace->tape->content.header.wires >= STREAMED_FROM_WIRES &&
        (uintptr_t)wires % sizeof(__m128i) == 0) {
        write_runs(workspace, first, end, wires, true);
        _mm_sfence();
        return;
    }
#endif
    write_runs(workspace, first, end, wires, false);
}
