#include "lib/groth16/blinding.h"

#include <errno.h>
#include <sys/random.h>

snarkplug_status blinder_init(blinder *b, const verifying_key *key, const zkey *source, bool often,
                              snarkplug_error *error)
{
    *b = (blinder){.key = key};
    affine_from_bytes(&key->curve->g1, &b->delta1, source->delta1);
    if (!often)
        return SNARKPLUG_OK;
    arith_point delta;
    point_from_affine(&key->curve->g2, &delta, &key->delta);
    b->delta2_multiples = point_table_create(&key->curve->g2, &delta);
    return b->delta2_multiples ? SNARKPLUG_OK : FAIL_MEMORY(error);
}

void blinder_free(blinder *b)
{
    point_table_free(b->delta2_multiples);
    b->delta2_multiples = NULL;
}

/* Uniform from 1 to r - 1, by rejection. */
static snarkplug_status draw_scalar(const arith_field *fr, uint64_t *plain, snarkplug_error *error)
{
    for (;;) {
        const ssize_t got = getrandom(plain, SPLUG_SCALAR_BYTES, 0);
        if (got < 0 && errno != EINTR)
            return FAIL_ERRNO(error, "getrandom", "draw the blinding scalars");
        plain[SCALAR_LIMBS - 1] >>= 64 * SCALAR_LIMBS - fr->prime.bits;
        if (got == SPLUG_SCALAR_BYTES && field_in_range(fr, plain) && !field_is_zero(fr, plain))
            return SNARKPLUG_OK;
    }
}

snarkplug_status blinding_draw(const blinder *b, blinding *secrets, snarkplug_error *error)
{
    if (secrets->drawn)
        return SNARKPLUG_OK;
    const arith_curve *curve = b->key->curve;
    const arith_field *fr = &curve->fr;
    TRY(draw_scalar(fr, secrets->rho, error));
    TRY(draw_scalar(fr, secrets->sigma, error));

    uint64_t rho[SCALAR_LIMBS], product[SCALAR_LIMBS];
    field_from_plain(fr, rho, secrets->rho);
    field_mul(fr, product, rho, secrets->sigma);
    field_invert(fr, rho, rho);
    field_to_plain(fr, secrets->rho_inverse, rho);
    if (b->delta2_multiples) {
        point_table_mul(b->delta2_multiples, &secrets->mask, product);
    } else {
        point_from_affine(&curve->g2, &secrets->mask, &b->key->delta);
        point_mul(&curve->g2, &secrets->mask, &secrets->mask, product);
    }
    explicit_bzero(rho, sizeof rho);
    explicit_bzero(product, sizeof product);
    secrets->drawn = true;
    return SNARKPLUG_OK;
}

/* B', the check that the sums are in their subgroups, A' and C', with the longest first. Together
 * they are a tenth of a small proof on a GPU, so they run side by side. The check only decides
 * whether the results of the others are kept. */
enum { TASK_B, TASK_CHECK, TASK_A, TASK_C, TASK_COUNT };

typedef struct unblinded {
    const arith_curve *curve;
    const blinding *secrets;
    const proof_sums *sums;
    arith_point a, b, c;
    bool valid;
    proof_points *proof;
} unblinded;

static void blind_part(void *argument, size_t task, unsigned worker)
{
    (void)worker;
    unblinded *u = argument;
    const arith_group *g1 = &u->curve->g1, *g2 = &u->curve->g2;
    arith_point p;
    if (task == TASK_B) {
        point_mul(g2, &p, &u->b, u->secrets->rho);
        point_add(g2, &p, &p, &u->secrets->mask);
        point_to_affine(g2, &u->proof->b, &p);
    } else if (task == TASK_CHECK) {
        u->valid = point_check_bytes(g1, u->sums->a) == POINT_VALID &&
                   point_check_bytes(g2, u->sums->b) == POINT_VALID &&
                   point_check_bytes(g1, u->sums->c) == POINT_VALID;
    } else if (task == TASK_A) {
        point_mul(g1, &p, &u->a, u->secrets->rho_inverse);
        point_to_affine(g1, &u->proof->a, &p);
    } else {
        point_mul(g1, &p, &u->a, u->secrets->sigma);
        point_add(g1, &p, &p, &u->c);
        point_to_affine(g1, &u->proof->c, &p);
    }
    explicit_bzero(&p, sizeof p);
}

static void assemble(unblinded *u, const blinder *b)
{
    const arith_group *g1 = &u->curve->g1, *g2 = &u->curve->g2;
    point_from_bytes(g1, &u->a, u->sums->a);
    point_from_bytes(g2, &u->b, u->sums->b);
    point_from_bytes(g1, &u->c, u->sums->c);
    point_add_affine(g1, &u->a, &u->a, &b->key->alpha);
    point_add_affine(g2, &u->b, &u->b, &b->key->beta);
    /* No factor would move A off infinity, so take (delta, infinity), whose pairing is also 1. */
    if (point_is_infinity(g1, &u->a)) {
        point_from_affine(g1, &u->a, &b->delta1);
        point_set_infinity(&u->b);
    }
}

bool blind(const blinder *b, blinding *secrets, const proof_sums *sums, thread_pool *pool,
           proof_points *proof)
{
    unblinded u = {.curve = b->key->curve, .secrets = secrets, .sums = sums, .proof = proof};
    if (secrets->drawn && sums_in_range(u.curve, sums)) {
        assemble(&u, b);
        pool_run(pool, TASK_COUNT, blind_part, &u);
    }
    const bool valid = u.valid;
    explicit_bzero(&u, sizeof u);
    explicit_bzero(secrets, sizeof *secrets);
    if (!valid)
        explicit_bzero(proof, sizeof *proof);
    return valid;
}
