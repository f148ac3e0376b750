#include "lib/groth16/vectors.h"

#include <stdlib.h>

static void free_vectors(const splug_table *table, proof_vectors *v)
{
    table->vector_free(v->witness);
    table->vector_free(v->a);
    table->vector_free(v->b);
    *v = (proof_vectors){0};
}

/* A vector belongs to one curve, so a lane's attachment is an array with an entry for each. */
static void free_attachment(const splug_table *table, void *data)
{
    proof_vectors *by_curve = data;
    for (size_t i = 0; i < ARITH_CURVES; i++)
        free_vectors(table, &by_curve[i]);
    free(by_curve);
}

static snarkplug_status make_vector(device *d, splug_lane *lane, uint32_t curve, uint64_t count,
                                    splug_vector **vector, snarkplug_error *error)
{
    const splug_vector_args args = {.size = sizeof args, .curve = curve, .count = count};
    splug_error cause;
    splug_vector *made = NULL;
    TRY(device_status(d, d->table->vector_create(lane, &args, &made, &cause), &cause, error));
    *vector = made;
    return SNARKPLUG_OK;
}

snarkplug_status proof_vectors_get(device *d, device_lane *lane, const zkey *key,
                                   const proof_vectors **vectors, snarkplug_error *error)
{
    if (lane->attachment.free != free_attachment) {
        proof_vectors *by_curve = calloc(ARITH_CURVES, sizeof *by_curve);
        if (!by_curve)
            return FAIL_MEMORY(error);
        lane_attach(&d->lanes, lane, (lane_attachment){by_curve, free_attachment});
    }
    const uint32_t curve = key->curve->id;
    proof_vectors *v = (proof_vectors *)lane->attachment.data + (curve - 1);
    *vectors = v;
    if (v->wires >= key->wires && v->rows >= zkey_rows(key))
        return SNARKPLUG_OK;

    const uint64_t wires = key->wires > v->wires ? key->wires : v->wires;
    const uint64_t rows = zkey_rows(key) > v->rows ? zkey_rows(key) : v->rows;
    free_vectors(d->table, v);
    TRY(make_vector(d, lane->handle, curve, wires, &v->witness, error));
    TRY(make_vector(d, lane->handle, curve, rows, &v->a, error));
    TRY(make_vector(d, lane->handle, curve, rows, &v->b, error));
    v->wires = wires;
    v->rows = rows;
    return SNARKPLUG_OK;
}

/* A failure is not reported, and does not lower the count of lanes. The key is still loading, so a
 * shortage may pass, and any other failure will come up again in the first proof. */
void proof_vectors_warm(device *d, const zkey *key)
{
    device_lane *lane = NULL;
    snarkplug_error ignored;
    if (lanes_usage(&d->lanes).lent > 0 ||
        lane_borrow(d, false, &(progress_hook){0}, &lane, &ignored) != SNARKPLUG_OK)
        return;
    const proof_vectors *vectors = NULL;
    splug_error cause;
    if (proof_vectors_get(d, lane, key, &vectors, &ignored) == SNARKPLUG_OK &&
        device_status(d, d->table->wait(lane->handle, &cause), &cause, &ignored) == SNARKPLUG_OK)
        lane_return(d, lane, SNARKPLUG_OK);
    else
        lane_discard(d, lane, SNARKPLUG_OK);
}
