#include "lib/groth16/vectors.h"

#include <stdlib.h>
#include <sys/param.h>

enum { WIRES_PER_READ = 1 << 16 };

static void free_vectors(const splug_table *table, proof_vectors *v)
{
    table->vector_free(v->witness);
    table->vector_free(v->a);
    table->vector_free(v->b);
    v->witness = v->a = v->b = NULL;
    v->wire_0_written = false;
    v->wires.capacity = v->rows.capacity = v->serial = 0;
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
                                   proof_vectors **vectors, snarkplug_error *error)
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
    if (v->wires.capacity >= key->wires && v->rows.capacity >= zkey_rows(key))
        return SNARKPLUG_OK;

    const uint64_t wires = MAX(key->wires, v->wires.capacity);
    const uint64_t rows = MAX(zkey_rows(key), v->rows.capacity);
    free_vectors(d->table, v);
    TRY(make_vector(d, lane->handle, curve, wires, &v->witness, error));
    TRY(make_vector(d, lane->handle, curve, rows, &v->a, error));
    TRY(make_vector(d, lane->handle, curve, rows, &v->b, error));
    v->wires.capacity = wires;
    v->rows.capacity = rows;
    return SNARKPLUG_OK;
}

/* A proof has written `count` scalars; 0 if it was on another curve. */
static void note_use(vector_extent *e, uint64_t count)
{
    e->outlived = count < e->longest ? e->outlived + 1 : 0;
    e->longest = MAX(e->longest, count);
    e->latest = count ? count : e->latest;
}

uint64_t proof_vectors_claim(device_lane *lane, const zkey *key)
{
    static atomic_uint_fast64_t serials;
    proof_vectors *by_curve = lane->attachment.data;
    proof_vectors *used = &by_curve[key->curve->id - 1];
    for (proof_vectors *v = by_curve; v < by_curve + ARITH_CURVES; v++) {
        note_use(&v->wires, v == used ? key->wires : 0);
        note_use(&v->rows, v == used ? zkey_rows(key) : 0);
    }
    used->key = key;
    return used->serial = ++serials;
}

bool proof_vectors_hold(device *d, const device_lane *lane, const proof_vectors *vectors,
                        const wtns *witness)
{
    const uint64_t slice = MIN(witness->count, WIRES_PER_READ);
    uint8_t *wires = malloc(slice * SPLUG_SCALAR_BYTES);
    if (!wires)
        return false;
    bool same = true;
    const uint64_t start = vectors->wire_0_written ? 0 : 1;
    for (uint64_t first = start; same && first < witness->count; first += slice) {
        const splug_read_args args = {.size = sizeof args,
                                      .vector = vectors->witness,
                                      .offset = first,
                                      .count = MIN(slice, witness->count - first),
                                      .target = wires};
        same = d->table->read(lane->handle, &args, &(splug_error){0}) == SPLUG_OK &&
               memcmp(wires, witness->values + first * SPLUG_SCALAR_BYTES,
                      args.count * SPLUG_SCALAR_BYTES) == 0;
    }
    explicit_bzero(wires, slice * SPLUG_SCALAR_BYTES);
    free(wires);
    return same;
}

bool proof_vectors_outlived(const device_lane *lane)
{
    const proof_vectors *by_curve = lane->attachment.data;
    for (size_t i = 0; lane->attachment.free == free_attachment && i < ARITH_CURVES; i++)
        if (MAX(by_curve[i].wires.outlived, by_curve[i].rows.outlived) >= PROOFS_BEFORE_RETIRING)
            return true;
    return false;
}

static void forget_in_lane(const lane_queue *q, device_lane *lane, const void *argument)
{
    const zkey *key = argument;
    if (lane->attachment.free != free_attachment)
        return;
    proof_vectors *v = (proof_vectors *)lane->attachment.data + (key->curve->id - 1);
    const bool fits = key->wires <= v->wires.capacity && zkey_rows(key) <= v->rows.capacity;
    const bool overwritten =
        v->key != key && key->wires <= v->wires.latest && zkey_rows(key) <= v->rows.latest;
    if (fits && !overwritten)
        free_vectors(q->table, v);
}

void proof_vectors_forget(device *d, const zkey *key)
{
    lanes_visit_idle(&d->lanes, forget_in_lane, key);
}

/* A failure is not reported, and does not lower the count of lanes. The key is still loading, so a
 * shortage may pass, and any other failure will come up again in the first proof. */
void proof_vectors_warm(device *d, const zkey *key)
{
    device_lane *lane = NULL;
    snarkplug_error ignored;
    if (lanes_usage(&d->lanes).lent > 0 ||
        lane_borrow(d, LANE_ORDINARY, &(progress_hook){0}, &lane, &ignored) != SNARKPLUG_OK)
        return;
    proof_vectors *vectors = NULL;
    splug_error cause;
    if (proof_vectors_get(d, lane, key, &vectors, &ignored) == SNARKPLUG_OK &&
        device_status(d, d->table->wait(lane->handle, &cause), &cause, &ignored) == SNARKPLUG_OK)
        lane_return(d, lane, SNARKPLUG_OK);
    else
        lane_discard(d, lane, SNARKPLUG_OK);
}
