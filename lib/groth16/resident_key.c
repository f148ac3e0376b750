#include "lib/groth16/resident_key.h"

#include "lib/base/together.h"
#include "lib/groth16/vectors.h"

#include <math.h>
#include <stdlib.h>

typedef struct shard_loads {
    key_shard *shards;
    const row_index *rows;
} shard_loads;

static snarkplug_status load_part(void *argument, size_t task, snarkplug_error *error)
{
    const shard_loads *l = argument;
    return shard_load_part(&l->shards[task / PART_COUNT], task % PART_COUNT, l->rows, error);
}

/* One part at a time needs the least scratch, and the bases go last since they can be streamed. */
static snarkplug_status load_sparingly(key_shard *s, const row_index *rows, snarkplug_error *error)
{
    static const size_t parts[] = {PART_MATRIX_A, PART_MATRIX_B, PART_BASES};
    shard_unload(s);
    lanes_trim(&s->device->lanes);
    snarkplug_status status = SNARKPLUG_OK;
    for (size_t i = 0; i < sizeof parts / sizeof *parts && status == SNARKPLUG_OK; i++)
        status = shard_load_part(s, parts[i], rows, error);
    if (status == SNARKPLUG_OUT_OF_MEMORY)
        shard_explain_shortage(s, error);
    return status;
}

static snarkplug_status load_shards(resident_key *r, const row_index *rows, snarkplug_error *error)
{
    if (r->split && !(r->workers = pool_create(r->count)))
        return FAIL_MEMORY(error);
    const snarkplug_status status =
        run_together(r->count * PART_COUNT, load_part, &(shard_loads){r->shards, rows}, error);
    if (status != SNARKPLUG_OUT_OF_MEMORY)
        return status;
    for (uint32_t i = 0; i < r->count; i++)
        TRY(load_sparingly(&r->shards[i], rows, error));
    return SNARKPLUG_OK;
}

snarkplug_status resident_key_load(const zkey *key, const optimized_bases *optimized,
                                   const row_index *rows, device_group *group, key_plan plan,
                                   resident_key **loaded, snarkplug_error *error)
{
    device *sound[MAX_DEVICES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->count; i++)
        if (device_check(&group->devices[i], error) == SNARKPLUG_OK)
            sound[count++] = &group->devices[i];
    if (count == 0)
        return SNARKPLUG_DEVICE_LOST;

    resident_key *r = calloc(1, sizeof *r + count * sizeof(key_shard));
    if (!r)
        return FAIL_MEMORY(error);
    r->group = group;
    r->split = plan.split && count > 1;
    r->count = count;
    /* A split cuts this process's shard again, into one piece for each device. */
    const uint32_t pieces = r->split ? count : 1;
    for (uint32_t i = 0; i < count; i++)
        r->shards[i] =
            shard_plan(key, sound[i]->derivative ? optimized : NULL, sound[i],
                       plan.index * pieces + i % pieces, plan.count * pieces, plan.often);
    const snarkplug_status status = load_shards(r, rows, error);
    if (status == SNARKPLUG_OK)
        *loaded = r;
    else
        resident_key_free(r);
    return status;
}

static void unload_c(resident_key *r)
{
    for (uint32_t i = 0; r && i < r->count; i++)
        shard_unload_c(&r->shards[i]);
}

static void free_twin(resident_key *twin)
{
    unload_c(twin);
    free(twin);
}

/* A lost device is never chosen again, so its shard may stay empty. */
static snarkplug_status load_twin_shard(void *twin, size_t index, snarkplug_error *error)
{
    key_shard *s = &((resident_key *)twin)->shards[index];
    const snarkplug_status status = shard_load_part(s, PART_BASES, NULL, error);
    return s->device->lost ? SNARKPLUG_OK : status;
}

snarkplug_status resident_key_twin(resident_key *r, bool with_tables, resident_key **twin,
                                   snarkplug_error *error)
{
    *twin = r->twins[with_tables];
    if (*twin)
        return SNARKPLUG_OK;
    resident_key *made = calloc(1, sizeof *made + r->count * sizeof(key_shard));
    if (!made)
        return FAIL_MEMORY(error);
    made->group = r->group;
    made->split = r->split;
    made->workers = r->workers;
    made->lender = r;
    made->count = r->count;
    for (uint32_t i = 0; i < r->count; i++)
        made->shards[i] = shard_plan_plain(&r->shards[i], with_tables);
    const snarkplug_status status = run_together(made->count, load_twin_shard, made, error);
    if (status == SNARKPLUG_OK)
        *twin = r->twins[with_tables] = made;
    else
        free_twin(made);
    return status;
}

void resident_key_retire(resident_key *r)
{
    unload_c(r);
    if (r->twins[true])
        unload_c(r->twins[false]);
}

void resident_key_free(resident_key *r)
{
    if (!r)
        return;
    r = r->lender ? r->lender : r;
    free_twin(r->twins[false]);
    free_twin(r->twins[true]);
    for (key_shard *s = r->shards; s < r->shards + r->count; s++) {
        proof_vectors_forget(s->device, s->key);
        shard_unload(s);
    }
    pool_destroy(r->workers);
    free(r);
}

const key_shard *resident_key_choose(resident_key *r, uint32_t *count)
{
    const key_shard *chosen = r->shards;
    *count = r->split ? r->count : 1;
    if (*count == r->count)
        return chosen;
    /* Callers that arrive together see the same usage, so each starts its search one further on. */
    const unsigned turn = r->turn++;
    double least = INFINITY;
    for (uint32_t i = 0; i < r->count; i++) {
        const key_shard *replica = &r->shards[(turn + i) % r->count];
        const lane_usage usage = lanes_usage(&replica->device->lanes);
        const double busy = (double)(usage.lent + usage.waiting) / usage.limit;
        if (!replica->device->lost && busy < least) {
            least = busy;
            chosen = replica;
        }
    }
    return chosen;
}

bool resident_key_usable(const resident_key *r)
{
    uint32_t sound = 0;
    for (uint32_t i = 0; i < r->count; i++)
        sound += !r->shards[i].device->lost;
    return r->split ? sound == r->count : sound > 0;
}
