#include "tools/synthetic/keys.h"

#include "lib/formats/zkey.h"
#include "tools/synthetic/points.h"
#include "tools/synthetic/polynomials.h"

#include <stdlib.h>

/* The sections of a .zkey, by their types. */
enum { PROTOCOL = 1, HEADER, INPUTS, RECORDS, BASES_A, BASES_B1, BASES_B2, BASES_C, BASES_H, END };

enum { GROTH16 = 1, PUBLICS = 1 };

typedef struct forge {
    const maker *m;
    const circuit *circuit;
    uint8_t *sections[END];
    const scalar *witness;
    scalar *a, *b, *scratch; /* One for each point of the domain. */
    uint64_t *state;
    scalar alpha, beta, gamma, delta;
} forge;

static uint64_t section_bytes(const maker *m, const circuit *c, uint32_t type)
{
    const uint64_t g1 = m->curve->g1.point_bytes, g2 = m->curve->g2.point_bytes;
    const uint64_t bytes[END] = {[PROTOCOL] = 4,
                                 [HEADER] = 4 + m->curve->fq.bytes + 4 + m->curve->fr.bytes + 12 +
                                            3 * (g1 + g2),
                                 [INPUTS] = (1 + PUBLICS) * g1,
                                 [RECORDS] = 4 + circuit_record_count(c) * RECORD_BYTES,
                                 [BASES_A] = c->rows * g1,
                                 [BASES_B1] = c->rows * g1,
                                 [BASES_B2] = c->rows * g2,
                                 [BASES_C] = (c->rows - 1 - PUBLICS) * g1,
                                 [BASES_H] = g1 << c->log2_domain};
    return bytes[type];
}

uint64_t key_bytes(const maker *m, const circuit *c)
{
    uint64_t bytes = CONTAINER_HEADER_BYTES;
    for (uint32_t type = PROTOCOL; type < END; type++)
        bytes += SECTION_HEADER_BYTES + section_bytes(m, c, type);
    return bytes;
}

/* These return the end of what they wrote. */
static uint8_t *put_u32(uint8_t *at, uint64_t value)
{
    return mempcpy(at, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static uint8_t *put_prime(uint8_t *at, const arith_field *field)
{
    return mempcpy(put_u32(at, field->bytes), field->prime.modulus, field->bytes);
}

static uint8_t *put_point(const maker *m, uint8_t *at, uint32_t group, scalar log)
{
    point_of_log(m, group, at, log);
    return at + arith_group_of(m->curve, group)->point_bytes;
}

static scalar draw(const forge *f)
{
    return random_scalar(f->m, f->state);
}

static void lay_out(forge *f, uint8_t *at)
{
    at = put_u32(put_u32(mempcpy(at, "zkey", 4), 1), END - PROTOCOL);
    for (uint32_t type = PROTOCOL; type < END; type++) {
        const uint64_t bytes = section_bytes(f->m, f->circuit, type);
        f->sections[type] = mempcpy(put_u32(at, type), &bytes, sizeof bytes);
        at = f->sections[type] + bytes;
    }
    put_u32(f->sections[PROTOCOL], GROTH16);
}

static void write_header(forge *f)
{
    const maker *m = f->m;
    uint8_t *at = put_prime(put_prime(f->sections[HEADER], &m->curve->fq), &m->curve->fr);
    at = put_u32(put_u32(at, f->circuit->rows), PUBLICS);
    at = put_u32(at, UINT64_C(1) << f->circuit->log2_domain);
    at = put_point(m, at, SPLUG_G1, f->alpha = draw(f));
    at = put_point(m, at, SPLUG_G1, f->beta = draw(f));
    at = put_point(m, at, SPLUG_G2, f->beta);
    at = put_point(m, at, SPLUG_G2, f->gamma = draw(f));
    at = put_point(m, at, SPLUG_G1, f->delta = draw(f));
    put_point(m, at, SPLUG_G2, f->delta);
}

/* Writes bases for the wires from `first_wire` on, at one addition each, and returns the logarithm
 * of their sum with the witness. B's are written in both groups. */
static scalar write_wire_bases(const forge *f, uint32_t type, uint64_t first_wire)
{
    const uint64_t count = f->circuit->rows - first_wire;
    const scalar first = draw(f), step = draw(f);
    points_in_progression(f->m, SPLUG_G1, f->sections[type], count, first, step);
    if (type == BASES_B1)
        points_in_progression(f->m, SPLUG_G2, f->sections[BASES_B2], count, first, step);
    fr_progression(f->m, f->scratch, count, first, step);
    return fr_dot(f->m, f->scratch, f->witness + first_wire, count);
}

/* H's logarithms are the coset's Lagrange basis at a point, so that their sum with the quotient
 * is its value there, which takes no transform to find. */
static bool write_quotient_bases(const forge *f, scalar *sum)
{
    const circuit *c = f->circuit;
    uint8_t *records = put_u32(f->sections[RECORDS], circuit_record_count(c));
    circuit_make_records(f->m, c, records, f->witness, f->a, f->b, f->state);
    const coset d = quotient_coset(f->m, c->log2_domain);
    const scalar z = draw(f);
    *sum = quotient_at(f->m, f->a, f->b, NULL, &d, z, f->scratch);
    lagrange_basis(f->m, f->scratch, &d, z);
    return points_of_logs(f->m, SPLUG_G1, f->sections[BASES_H], f->scratch,
                          UINT64_C(1) << c->log2_domain);
}

/* a * b = alpha * beta + gamma * (input 0 + wire 1 * input 1) + delta * c */
static void write_inputs(const forge *f, scalar a, scalar b, scalar c)
{
    const maker *m = f->m;
    const scalar known = fr_add(m, fr_mul(m, f->alpha, f->beta), fr_mul(m, f->delta, c));
    const scalar inputs = fr_div(m, fr_sub(m, fr_mul(m, a, b), known), f->gamma);
    const scalar second = draw(f), first = fr_sub(m, inputs, fr_mul(m, f->witness[1], second));
    put_point(m, put_point(m, f->sections[INPUTS], SPLUG_G1, first), SPLUG_G1, second);
}

static bool write_sections(forge *f)
{
    write_header(f);
    scalar h;
    if (!write_quotient_bases(f, &h))
        return false;
    const scalar a = fr_add(f->m, f->alpha, write_wire_bases(f, BASES_A, 0));
    const scalar b = fr_add(f->m, f->beta, write_wire_bases(f, BASES_B1, 0));
    write_inputs(f, a, b, fr_add(f->m, h, write_wire_bases(f, BASES_C, 1 + PUBLICS)));
    return true;
}

bool key_make(const maker *m, const circuit *c, uint8_t *key, scalar *witness, uint64_t *state)
{
    const uint64_t n = UINT64_C(1) << c->log2_domain;
    scalar *work = calloc(3 * n, sizeof *work);
    if (!work)
        return false;
    forge f = {.m = m, .circuit = c, .witness = witness, .state = state};
    f.a = work;
    f.b = work + n;
    f.scratch = work + 2 * n;
    circuit_make_witness(m, c, witness, state);
    lay_out(&f, key);
    const bool made = write_sections(&f);
    free(work);
    return made;
}
