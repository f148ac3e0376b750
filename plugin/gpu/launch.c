/* Loads each unit once for a context, tests it against the host, and launches its kernels. */
#include "plugin/gpu/launch.h"

#include "kernels/selftest.h"
#include "plugin/gpu/staging.h"

#include <string.h>

/* NVIDIA's driver looks a kernel up under a lock that no launch may hold meanwhile. Two lanes that
 * did so before each launch would put each other to sleep, and launch several times more slowly. So
 * a unit remembers its kernels. Threads that meet a new one together may each add it. */
static splug_status find_kernel(const launcher *target, const char *name, grid shape,
                                gpu_kernel *kernel)
{
    loaded_unit *unit = target->unit;
    struct known_kernel *known = NULL;
    for (size_t i = 0; unit && !known && i < MAX_KNOWN_KERNELS; i++) {
        const char *its_name = unit->kernels[i].name;
        if (its_name && strcmp(its_name, name) == 0)
            known = &unit->kernels[i];
    }
    if (known && shape.shared_bytes <= known->shared_bytes) {
        *kernel = known->kernel;
        return SPLUG_OK;
    }
    gpu_call *call = target->call;
    TRY(gpu_kernel_find(&call->context->card, target->module, name, shape, kernel, call->error));
    if (known) {
        known->shared_bytes = shape.shared_bytes;
    } else if (unit && unit->places_taken < MAX_KNOWN_KERNELS) {
        const unsigned place = unit->places_taken++;
        if (place < MAX_KNOWN_KERNELS) {
            unit->kernels[place].kernel = *kernel;
            unit->kernels[place].shared_bytes = shape.shared_bytes;
            unit->kernels[place].name = name;
        }
    }
    return SPLUG_OK;
}

splug_status launch(const launcher *target, const char *name, grid shape, const void *args)
{
    if (shape.blocks == 0)
        return SPLUG_OK;
    gpu_kernel kernel;
    TRY(find_kernel(target, name, shape, &kernel));
    return gpu_launch(target->stream, kernel, shape, args, target->call->error);
}

splug_status resident_blocks(const launcher *target, const char *name, grid shape, uint32_t *blocks)
{
    const card_facts *card = &target->call->context->card;
    gpu_kernel kernel;
    uint32_t each;
    TRY(find_kernel(target, name, shape, &kernel));
    TRY(gpu_occupancy(kernel, shape, &each, target->call->error));
    *blocks = (uint32_t)larger(each, 1) * card->multiprocessors;
    return SPLUG_OK;
}

/* What kernels/selftest.cu must give for one field. Returns the end of those values. */
static uint64_t *expect_selftest(const arith_field *f, uint64_t *out)
{
    uint64_t x[MAX_LIMBS];
    field_neg(f, x, f->prime.r_squared);
    field_set_one(f, out);
    field_copy(f, out + f->words, f->prime.r_squared);
    field_square(f, out + 2 * f->words, x);
    field_mul(f, out + 3 * f->words, out + 2 * f->words, x);
    return out + SELFTEST_VALUES * f->words;
}

static splug_status run_selftest(const launcher *target, uint32_t curve_id, void *results)
{
    const arith_curve *curve = arith_curve_get(curve_id);
    uint64_t expected[2 * SELFTEST_VALUES * MAX_LIMBS];
    const uint64_t *end = expect_selftest(&curve->fq, expect_selftest(&curve->fr, expected));
    memset(results, 0, sizeof expected);
    const selftest_args args = {(uintptr_t)results};
    TRY(launch(target, "selftest", grid_over(1, 1), &args));
    TRY(gpu_stream_synchronize(target->stream, target->call->error));
    if (memcmp(results, expected, (size_t)(end - expected) * sizeof *expected) != 0)
        return FAIL(target->call->error, SPLUG_COMPILE_FAILED,
                    "the kernels for %s compute wrongly on %s", curve->name,
                    target->call->context->facts.device_name);
    return SPLUG_OK;
}

static _Atomic(gpu_module) *slot_of(gpu_context *context, unit_id id)
{
    return &context->units[id.kind][id.curve][id.group].module;
}

static splug_status load_image(gpu_call *call, unit_id id, const unit_image *image, void *results)
{
    launcher target = {.call = call, .stream = call->context->stream};
    TRY(unit_load(&call->context->source, id, image, &target.module, call->error));
    const splug_status status = run_selftest(&target, id.curve, results);
    if (status == SPLUG_OK)
        atomic_store(slot_of(call->context, id), target.module);
    else
        retire_module(&call->context->retired, target.module);
    return status;
}

static splug_status load_missing(gpu_call *call, const unit_id *ids, size_t count)
{
    unit_id missing[MAX_UNITS_AT_ONCE];
    size_t missing_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!atomic_load(slot_of(call->context, ids[i])))
            missing[missing_count++] = ids[i];
    if (missing_count == 0)
        return SPLUG_OK;
    unit_image images[MAX_UNITS_AT_ONCE];
    TRY(units_get(&call->context->source, missing, missing_count, images, call->error));
    pinned results = {0};
    splug_status status =
        pinned_reserve(call, &results, 2 * SELFTEST_VALUES * MAX_LIMBS * sizeof(uint64_t));
    for (size_t i = 0; i < missing_count; i++) {
        if (status == SPLUG_OK)
            status = load_image(call, missing[i], &images[i], results.bytes);
        free(images[i].bytes);
    }
    pinned_free(&results);
    return status;
}

splug_status modules_load(gpu_call *call, const unit_id *ids, size_t count)
{
    bool all_there = true;
    for (size_t i = 0; i < count; i++)
        all_there &= atomic_load(slot_of(call->context, ids[i])) != NULL;
    if (all_there)
        return SPLUG_OK;
    pthread_mutex_lock(&call->context->module_lock);
    const splug_status status = load_missing(call, ids, count);
    pthread_mutex_unlock(&call->context->module_lock);
    return status;
}

void modules_unload(gpu_context *context)
{
    for (unit_kind kind = 0; kind < UNIT_KINDS; kind++)
        for (uint32_t curve = 0; curve <= ARITH_CURVES; curve++)
            for (uint32_t group = 0; group <= SPLUG_G2; group++)
                gpu_module_unload(atomic_load(slot_of(context, (unit_id){kind, curve, group})));
}

splug_status launcher_for(gpu_call *call, unit_id id, gpu_stream stream, launcher *result)
{
    TRY(modules_load(call, &id, 1));
    loaded_unit *unit = &call->context->units[id.kind][id.curve][id.group];
    *result = (launcher){call, atomic_load(&unit->module), stream, unit};
    return SPLUG_OK;
}
