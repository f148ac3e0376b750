/* A tape in memory, as the code that makes one and the code that runs one share it. */
#ifndef LIB_WITNESS_TAPE_TAPE_H
#define LIB_WITNESS_TAPE_TAPE_H

#include "lib/formats/tape.h"
#include "lib/witness/calculator.h"
#include "lib/witness/wasm/operators.h"

#include <stdatomic.h>

typedef enum slot_type { SLOT_NONE, SLOT_WORD, SLOT_WIDE } slot_type;

/* Which of an instruction's d, a, b and c are slots, and of which array. */
typedef struct tape_signature {
    uint8_t result, operands[3];
} tape_signature;

extern const tape_signature tape_signatures[TAPE_OPS];

enum {
    /* An inversion costs about 60 products, and each value of a batch three. */
    INVERSION_BATCH = 128,
    /* IsEqual mostly inverts the difference of two bytes, or of two indices. */
    SMALL_INVERSES = 4096
};

/* A coefficient c as c 2^(64 j + 128) mod r, for the limb j that it multiplies. */
typedef struct spread_coefficient {
    plain_number by_limb[SCALAR_LIMBS];
} spread_coefficient;

struct witness_tape {
    tape_content content; /* Validated, so that running it needs no checks. */
    tape_info info;
    const arith_field *fr;
    bool adx;
    spread_coefficient *coefficients;
    plain_number *small_inverses; /* Of 0 to SMALL_INVERSES - 1, if some wire wants one. */
    /* The tasks with the longest chain of work after them come first in `by_urgency`. The other two
     * arrays are by task: its place there, and how many tasks it waits for. */
    uint32_t *by_urgency, *urgency_rank, *predecessors;
};

struct tape_workspace {
    const witness_tape *tape;
    int64_t *words;
    plain_number *wides;
    atomic_uint *waiting; /* By urgency. See threads.c. */
};

/* Validates the content, and takes its arrays if it succeeds. `name` is for messages. */
snarkplug_status tape_from_content(tape_content *content, const module_info *info, const char *name,
                                   witness_tape **tape, snarkplug_error *error);

/* False if a check failed. */
bool tape_execute(const tape_workspace *workspace, const tape_instruction *first,
                  const tape_instruction *end, const void *inputs);

/* `wires` is where the first run goes. */
void tape_write_wires(const tape_workspace *workspace, const wire_run *first, const wire_run *end,
                      void *wires);

/* Inverts at most INVERSION_BATCH plain numbers in place. Zeros stay. */
void invert_together(const arith_field *fr, plain_number *values, size_t count);

/* Bit k of the result is bit (a_k + 2 b_k + 4 c_k) of z. */
static inline uint64_t apply_truth_table(uint8_t z, uint64_t a, uint64_t b, uint64_t c)
{
    /* The four functions of one bit, from which two bits of z choose. */
    const uint64_t of_a[4] = {0, ~a, a, UINT64_MAX};
    const uint64_t f0 = of_a[z & 3], f1 = of_a[z >> 2 & 3], f2 = of_a[z >> 4 & 3],
                   f3 = of_a[z >> 6];
    const uint64_t low = f0 ^ (b & (f0 ^ f1)), high = f2 ^ (b & (f2 ^ f3));
    return low ^ (c & (low ^ high));
}

#endif
