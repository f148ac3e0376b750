/* The proofs of knowledge that tie each contribution to the one before (Bowe, Gabizon and Miers,
 * ePrint 2017/1050), and the pairing check on which all verification rests.
 *
 * To show that it knows x, a contributor publishes a random S and x S in G1, and x P in G2. P is
 * drawn from a *digest*: a hash of the ceremony so far and of the first two points. Anyone can then
 * check that some other pair of points has the ratio x too. */
#ifndef LIB_CEREMONY_KNOWLEDGE_H
#define LIB_CEREMONY_KNOWLEDGE_H

#include "lib/ceremony/hash.h"
#include "lib/ceremony/secret.h"

/* Two points of one group, as files hold them. The second should be x times the first. */
typedef struct point_pair {
    const uint8_t *base, *multiple;
} point_pair;

/* Whether a pair in G1 and a pair in G2 have the same x, and no point is infinity:
 *
 *     e(base_1, multiple_2) = e(multiple_1, base_2).
 *
 * In: the points are in their groups. */
bool same_ratio(const arith_curve *curve, point_pair in_g1, point_pair in_g2);

/* A point as files hold it. */
typedef struct packed_point {
    uint8_t bytes[MAX_POINT_BYTES];
} packed_point;

packed_point pack_point(const arith_group *g, const arith_point *p);
packed_point pack_generator(const arith_group *g);

/* x times a point of the group, where x is in Montgomery form and may be secret. */
packed_point packed_multiple(const arith_group *g, const uint8_t *point, const uint64_t *x);

packed_point packed_difference(const arith_group *g, const arith_point *p, const uint8_t *minus);

/* The points of a proof that is being made. */
typedef struct proof_storage {
    packed_point s, x_s, x_p;
} proof_storage;

/* Draws S and computes x S. The proof points into `storage`, where x P is still missing. */
knowledge_proof knowledge_begin(proof_storage *storage, const arith_curve *curve,
                                seeded_stream *stream, const uint64_t *x);

/* Ends `history`, a hash of the ceremony so far, with the proof's two points in G1. */
void knowledge_digest(hasher *history, const arith_curve *curve, const knowledge_proof *proof,
                      uint8_t digest[HASH_BYTES]);

/* The point P of a digest. */
packed_point knowledge_base(const arith_curve *curve, const uint8_t digest[HASH_BYTES]);

/* A point of a contribution's record, with its name for messages. */
typedef struct record_point {
    const char *name;
    const arith_group *group;
    const uint8_t *bytes;
} record_point;

/* SNARKPLUG_INVALID_PROOF for the first point that is not in its group. */
snarkplug_status record_check_points(const char *file, uint32_t number, const record_point *points,
                                     size_t count, snarkplug_error *error);

/* The same for the three points of a proof. */
snarkplug_status knowledge_check_points(const char *file, uint32_t number, const arith_curve *curve,
                                        const knowledge_proof *proof, snarkplug_error *error);

/* For a check of the points of the file that is being verified: a bad one makes it invalid. */
static inline snarkplug_status as_verdict(snarkplug_status status)
{
    return status == SNARKPLUG_BAD_INPUT ? SNARKPLUG_INVALID_PROOF : status;
}

/* "FILE: contribution #NUMBER is invalid: REASON", and SNARKPLUG_INVALID_PROOF. */
snarkplug_status record_reject(const char *file, uint32_t number, const char *reason,
                               snarkplug_error *error);

#endif
