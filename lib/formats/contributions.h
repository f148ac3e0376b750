/* The records of a ceremony's contributions: section 10 of a .zkey, and section 7 of a .ptau.
 *
 * Proving and preparing never look at these, so zkey_read and ptau_read leave them as bytes. The
 * readers here check the records' form, and neither their points nor their hashes. What they give
 * points into the input. */
#ifndef LIB_FORMATS_CONTRIBUTIONS_H
#define LIB_FORMATS_CONTRIBUTIONS_H

#include "lib/formats/ptau.h"
#include "lib/formats/zkey.h"

enum {
    CONTRIBUTION_HASH_BYTES = 64, /* BLAKE2b's output. */
    HASH_BLOCK_BYTES = 128,
    MAX_CONTRIBUTION_TEXT_BYTES = 255 /* Of a name, and of a beacon. */
};

/* BLAKE2b's state in mid-course, laid out as snarkjs saves it. */
typedef struct saved_hash {
    uint8_t buffer[HASH_BLOCK_BYTES]; /* Past the bytes that are waiting, it is stale. */
    uint64_t chain[8];
    uint64_t compressed; /* These two count bytes of the input. */
    uint64_t waiting;    /* At most a block. */
    uint64_t unused;
} saved_hash;

static inline saved_hash saved_hash_read(const uint8_t *bytes)
{
    saved_hash state;
    memcpy(&state, bytes, sizeof state);
    return state;
}

typedef enum { CONTRIBUTION_SECRET, CONTRIBUTION_BEACON } contribution_type;

/* What ends a record of either kind. No hash covers it. An absent part has NULL for its `data`. */
typedef struct contribution_origin {
    uint32_t type;  /* A contribution_type. */
    section name;   /* Meant to be UTF-8, but anyone's bytes. It has no final NUL. */
    section beacon; /* The public value that the secret was derived from, */
    bool has_exponent;
    uint8_t exponent; /* by hashing it 2^exponent times. */
} contribution_origin;

/* A proof that the contributor knew a secret x: a random point S and x S in G1, and x P in G2,
 * where P is hashed from what came before. */
typedef struct knowledge_proof {
    const uint8_t *s, *x_s, *x_p;
} knowledge_proof;

typedef struct zkey_contribution {
    const uint8_t *delta1; /* As it was afterwards. */
    knowledge_proof proof;
    const uint8_t *transcript; /* A hash. */
    contribution_origin origin;
} zkey_contribution;

/* The factors by which a contribution multiplies tau, alpha and beta. */
enum { SECRET_TAU, SECRET_ALPHA, SECRET_BETA, PTAU_SECRETS };

typedef struct ptau_contribution {
    const uint8_t *tau1, *tau2, *alpha1, *beta1, *beta2; /* As they were afterwards. */
    knowledge_proof proofs[PTAU_SECRETS];
    const uint8_t *hash_state;     /* A saved_hash: the response's, short of the three proofs. */
    const uint8_t *next_challenge; /* A hash. */
    contribution_origin origin;
} ptau_contribution;

/* In both lists the oldest record is first. A list that was read has room for one record more, and
 * its `records` are the caller's to free(). They are NULL after a failure. */
typedef struct zkey_contributions {
    const uint8_t *circuit_hash;
    zkey_contribution *records;
    uint32_t count;
} zkey_contributions;

typedef struct ptau_contributions {
    ptau_contribution *records;
    uint32_t count;
} ptau_contributions;

snarkplug_status zkey_contributions_read(zkey_contributions *list, const zkey *key,
                                         snarkplug_error *error);
snarkplug_status ptau_contributions_read(ptau_contributions *list, const ptau *file,
                                         snarkplug_error *error);

/* These write the whole section to `out` and return its length. With NULL they only measure it, and
 * follow none of the list's pointers but `records`.
 *
 * In: no name or beacon is longer than MAX_CONTRIBUTION_TEXT_BYTES. */
uint64_t zkey_contributions_write(uint8_t *out, const zkey_contributions *list,
                                  const arith_curve *curve);
uint64_t ptau_contributions_write(uint8_t *out, const ptau_contributions *list,
                                  const arith_curve *curve);

#endif
