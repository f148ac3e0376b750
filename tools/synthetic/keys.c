#include "tools/synthetic/keys.h"

#include "arith/point.h"
#include "lib/formats/zkey.h"
#include "tools/synthetic/points.h"
#include "tools/synthetic/polynomials.h"

#include <stdlib.h>

enum { PUBLICS = 1 };

static zkey empty_key(const maker *m, const circuit *c)
{
    return zkey_of_size(m->curve, (uint32_t)c->rows, PUBLICS, c->log2_domain,
                        (uint32_t)circuit_record_count(c));
}

uint64_t key_bytes(const maker *m, const circuit *c)
{
    static const uint8_t any_point[MAX_POINT_BYTES];
    zkey key = empty_key(m, c);
    key.alpha1 = key.beta1 = key.beta2 = key.gamma2 = key.delta1 = key.delta2 = any_point;
    container_layout layout;
    zkey_lay_out(&layout, &key);
    return layout_bytes(&layout);
}

/* The logarithms of the header's points: a real ceremony's secrets. */
typedef struct trapdoor {
    scalar alpha, beta, gamma, delta;
} trapdoor;

/* Starts the file in `buffer`, with its header written and every other section blank. */
static void start_file(container_writer *writer, const maker *m, const circuit *c,
                       const trapdoor *secrets, uint8_t *buffer)
{
    zkey key = empty_key(m, c);
    const struct {
        const uint8_t **member;
        uint32_t group;
        scalar log;
    } header[] = {{&key.alpha1, SPLUG_G1, secrets->alpha}, {&key.beta1, SPLUG_G1, secrets->beta},
                  {&key.beta2, SPLUG_G2, secrets->beta},   {&key.gamma2, SPLUG_G2, secrets->gamma},
                  {&key.delta1, SPLUG_G1, secrets->delta}, {&key.delta2, SPLUG_G2, secrets->delta}};
    uint8_t points[sizeof header / sizeof *header][MAX_POINT_BYTES];
    for (size_t i = 0; i < sizeof header / sizeof *header; i++) {
        point_of_log(m, header[i].group, points[i], header[i].log);
        *header[i].member = points[i];
    }
    container_layout layout;
    zkey_lay_out(&layout, &key);
    container_writer_in_memory(writer, &layout, buffer);
}

/* Writes `count` bases whose logarithms are in arithmetic progression, so that each costs one
 * addition, in G1 and, unless `in_g2` is NULL, in G2 too. Returns the logarithm of the sum of
 * values[i] times base i. */
static scalar write_bases(const maker *m, uint8_t *in_g1, uint8_t *in_g2, const scalar *values,
                          uint64_t count, scalar *scratch, uint64_t *state)
{
    const scalar first = random_scalar(m, state), step = random_scalar(m, state);
    points_in_progression(m, SPLUG_G1, in_g1, count, first, step);
    if (in_g2)
        points_in_progression(m, SPLUG_G2, in_g2, count, first, step);
    fr_progression(m, scratch, count, first, step);
    return fr_dot(m, scratch, values, count);
}

/* Writes IC. In logarithms, the verifier's equation for a proof (a, b, c) is
 *
 *     a b = alpha beta + gamma (IC_0 + w_1 IC_1) + delta c.
 *
 * IC_1 is drawn at random, and the equation is solved for IC_0. */
static void write_inputs(const maker *m, uint8_t *points, const trapdoor *secrets, scalar w_1,
                         scalar a, scalar b, scalar c, uint64_t *state)
{
    const scalar known =
        fr_add(m, fr_mul(m, secrets->alpha, secrets->beta), fr_mul(m, secrets->delta, c));
    const scalar inputs = fr_div(m, fr_sub(m, fr_mul(m, a, b), known), secrets->gamma);
    const scalar ic_1 = random_scalar(m, state), ic_0 = fr_sub(m, inputs, fr_mul(m, w_1, ic_1));
    point_of_log(m, SPLUG_G1, points, ic_0);
    point_of_log(m, SPLUG_G1, points + m->curve->g1.point_bytes, ic_1);
}

bool key_make(const maker *m, const circuit *c, uint8_t *key, scalar *witness, uint64_t *state)
{
    const uint64_t n = UINT64_C(1) << c->log2_domain, inputs = 1 + PUBLICS;
    scalar *work = calloc(3 * n, sizeof *work);
    if (!work)
        return false;
    scalar *a_rows = work, *b_rows = work + n, *scratch = work + 2 * n;
    circuit_make_witness(m, c, witness, state);

    trapdoor secrets;
    secrets.alpha = random_scalar(m, state);
    secrets.beta = random_scalar(m, state);
    secrets.gamma = random_scalar(m, state);
    secrets.delta = random_scalar(m, state);
    container_writer file;
    start_file(&file, m, c, &secrets, key);
    circuit_make_records(m, c, container_body(&file, ZKEY_RECORDS), witness, a_rows, b_rows, state);

    /* The logarithms of H are the coset's Lagrange basis at a random z. Their sum with the
     * quotient's values is then the quotient at z, which takes no transform to find. */
    const coset domain = quotient_coset(m, c->log2_domain);
    const scalar z = random_scalar(m, state);
    const scalar h_sum = quotient_at(m, a_rows, b_rows, NULL, &domain, z, scratch);
    lagrange_basis(m, scratch, &domain, z);
    const bool made = points_of_logs(m, SPLUG_G1, container_body(&file, ZKEY_H), scratch, n);

    if (made) {
        const scalar a_sum =
            write_bases(m, container_body(&file, ZKEY_A), NULL, witness, c->rows, scratch, state);
        const scalar b_sum =
            write_bases(m, container_body(&file, ZKEY_B1), container_body(&file, ZKEY_B2), witness,
                        c->rows, scratch, state);
        const scalar c_sum = write_bases(m, container_body(&file, ZKEY_C), NULL, witness + inputs,
                                         c->rows - inputs, scratch, state);
        write_inputs(m, container_body(&file, ZKEY_INPUTS), &secrets, witness[1],
                     fr_add(m, secrets.alpha, a_sum), fr_add(m, secrets.beta, b_sum),
                     fr_add(m, h_sum, c_sum), state);
    }
    free(work);
    return made;
}
