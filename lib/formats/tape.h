/* A tape's file. It is a cache: any change here or to what an operation means, and any correction
 * of the optimiser, takes a new TAPE_VERSION. Files of other versions are refused.
 *
 * The file is a checksum, a header, and the arrays in the order of tape_array. All are the structs
 * below as they lie in a little-endian memory. */
#ifndef LIB_FORMATS_TAPE_H
#define LIB_FORMATS_TAPE_H

#include "lib/base/input.h"

enum { TAPE_VERSION = 2, TAPE_DIGEST_BYTES = 16 };

/* Values lie in two arrays of slots: *words* are signed 64-bit integers, and *wides* are plain
 * numbers below r. d, a, b and c are slots. The constants fill the first slots of each array. */
typedef enum tape_op {
    /* These give words. */
    TAPE_MULTIPLY_ADD, /* a b + c */
    TAPE_SUM,          /* c + the b terms from term a */
    TAPE_SLICE,        /* The y bits of a from bit x. */
    /* Bit k is bit (a_k + 2 b_(k + x) + 4 c_(k + y)) of the truth table z, with indices mod 64. */
    TAPE_LOGIC,
    TAPE_BIT_LOGIC, /* Bit (a + 2b + 4c) of z, where those are bits. */
    TAPE_EQUAL,
    TAPE_LESS,
    TAPE_SELECT,    /* a ? b : c */
    TAPE_OPERATOR,  /* circom's operator x, on words that are not negative. */
    TAPE_WIDE_BITS, /* The y bits from bit x of the wide a, where y is at most 64. */
    TAPE_WIDE_FITS, /* a < 2^x */
    TAPE_WIDE_EQUAL,
    TAPE_WIDE_LESS, /* As signed numbers. */
    /* These give wides. */
    TAPE_INPUT, /* Input a. */
    TAPE_WIDEN, /* The word a, mod r. */
    TAPE_WIDE_SLICE,
    TAPE_WIDE_ADD,
    TAPE_WIDE_SUBTRACT,
    TAPE_WIDE_MULTIPLY,
    TAPE_WIDE_SUM,    /* The b terms from term a. */
    TAPE_WIDE_SELECT, /* Its a is a word. */
    TAPE_WIDE_OPERATOR,
    TAPE_INVERT, /* 1 / a, or 0. It starts a batch of x inversions, or is a later one of a batch. */
    /* This declines the inputs unless bit x of the word a is set. */
    TAPE_CHECK,
    TAPE_OPS
} tape_op;

typedef struct tape_instruction {
    uint8_t op, x, y, z;
    uint32_t d, a, b, c;
} tape_instruction;

/* In a sum of words, `coefficient` times what is left of the slot once it has been shifted `up` and
 * then `down`, which cuts out a slice. In a sum of wides, the slot times the entry `coefficient` of
 * TAPE_COEFFICIENTS. */
typedef struct tape_term {
    uint32_t slot;
    uint8_t up, down;
    uint16_t unused;
    int64_t coefficient;
} tape_term;

typedef enum wire_run_kind {
    WIRES_BITS_UP,   /* Bits `bit`, `bit` + 1, and so on, of a word. */
    WIRES_BITS_DOWN, /* Bits `bit`, `bit` - 1, and so on. */
    WIRES_WORD,      /* The rest repeat one value. */
    WIRES_WORD_INVERSE,
    WIRES_WIDE,
    WIRES_WIDE_INVERSE,
    WIRE_RUN_KINDS
} wire_run_kind;

/* Consecutive wires that come from one slot. */
typedef struct wire_run {
    uint8_t kind, bit;
    uint16_t count;
    uint32_t slot;
} wire_run;

/* Work for one thread: instructions, and then runs of wires. Each task starts in every array where
 * the one before it ends. Its successors are later tasks, which need its results. */
typedef struct tape_task {
    uint32_t instruction_end, run_end, wire_end, successor_end;
    uint32_t cost; /* About in nanoseconds. */
} tape_task;

typedef enum tape_array {
    TAPE_WORD_CONSTANTS, /* int64_t */
    TAPE_WIDE_CONSTANTS, /* 32 bytes each */
    TAPE_COEFFICIENTS,   /* 32 bytes each */
    TAPE_TERMS,
    TAPE_INSTRUCTIONS,
    TAPE_RUNS,
    TAPE_TASKS,
    TAPE_SUCCESSORS, /* uint32_t */
    TAPE_ARRAYS
} tape_array;

typedef struct tape_header {
    char magic[4];
    uint32_t version;
    uint8_t digest[TAPE_DIGEST_BYTES]; /* The module's. */
    uint32_t inputs, wires, guards, word_slots, wide_slots;
    uint32_t counts[TAPE_ARRAYS];
} tape_header;

typedef struct tape_content {
    tape_header header;
    void *arrays[TAPE_ARRAYS]; /* From malloc. */
} tape_content;

uint64_t tape_content_bytes(const tape_content *content);

/* Fills in the magic word, the version and the checksum. */
void tape_content_write(const tape_content *content, void *buffer);

/* Checks the length and the checksum, but not what the arrays hold. tape_content_free is safe after
 * a failure. */
snarkplug_status tape_content_read(tape_content *content, const input_file *input,
                                   snarkplug_error *error);
void tape_content_free(tape_content *content);

#endif
