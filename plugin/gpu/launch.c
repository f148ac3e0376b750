#include "plugin/gpu/launch.h"

#include "kernels/selftest.h"
#include "plugin/gpu/staging.h"

#include <string.h>

/* A kernel has to ask for more dynamic shared memory than this, less its static arrays. */
enum { SHARED_WITHOUT_ASKING = 32 * 1024 };

static splug_status find_kernel(const launcher *target, const char *name, grid shape,
                                cu_function *function)
{
    splug_error *error = target->call->error;
    TRY(CU(error, ModuleGetFunction, function, target->module, name));
    if (shape.shared_bytes <= SHARED_WITHOUT_ASKING)
        return SPLUG_OK;
    /* Always the most, so that threads with different needs cannot undo each other's. */
    return CU(error, FuncSetAttribute, *function, CU_FUNCTION_MAX_DYNAMIC_SHARED,
              (int)target->call->context->card.shared_bytes);
}

splug_status launch(const launcher *target, const char *name, grid shape, const void *args)
{
    if (shape.blocks == 0)
        return SPLUG_OK;
    cu_function function;
    TRY(find_kernel(target, name, shape, &function));
    void *parameters[] = {(void *)args};
    return CU(target->call->error, LaunchKernel, function, (unsigned)shape.blocks, 1, 1,
              shape.threads, 1, 1, shape.shared_bytes, target->stream, parameters, NULL);
}

splug_status resident_blocks(const launcher *target, const char *name, grid shape, uint32_t *blocks)
{
    cu_function function;
    TRY(find_kernel(target, name, shape, &function));
    int each;
    TRY(CU(target->call->error, OccupancyMaxActiveBlocksPerMultiprocessor, &each, function,
           (int)shape.threads, shape.shared_bytes));
    *blocks = (uint32_t)larger((uint64_t)each, 1) * target->call->context->card.multiprocessors;
    return SPLUG_OK;
}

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
    TRY(CU(target->call->error, StreamSynchronize, target->stream));
    if (memcmp(results, expected, (size_t)(end - expected) * sizeof *expected) != 0)
        return FAIL(target->call->error, SPLUG_COMPILE_FAILED,
                    "the kernels for %s compute wrongly on %s", curve->name,
                    target->call->context->facts.device_name);
    return SPLUG_OK;
}

static _Atomic(cu_module) *slot_of(cuda_context *context, unit_id id)
{
    return &context->modules[id.kind][id.curve][id.group];
}

static splug_status load_image(cuda_call *call, unit_id id, const void *image, void *results)
{
    launcher target = {call, NULL, call->context->stream};
    TRY(CU(call->error, ModuleLoadData, &target.module, image));
    const splug_status status = run_selftest(&target, id.curve, results);
    if (status == SPLUG_OK) {
        atomic_store(slot_of(call->context, id), target.module);
    } else {
        wait_for_card();
        cu.ModuleUnload(target.module);
    }
    return status;
}

static splug_status load_missing(cuda_call *call, const unit_id *ids, size_t count)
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
            status = load_image(call, missing[i], images[i].bytes, results.bytes);
        free(images[i].bytes);
    }
    pinned_free(&results);
    return status;
}

splug_status modules_load(cuda_call *call, const unit_id *ids, size_t count)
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

void modules_unload(cuda_context *context)
{
    for (unit_kind kind = 0; kind < UNIT_KINDS; kind++)
        for (uint32_t curve = 0; curve <= ARITH_CURVES; curve++)
            for (uint32_t group = 0; group <= SPLUG_G2; group++) {
                cu_module module = atomic_load(slot_of(context, (unit_id){kind, curve, group}));
                if (module)
                    cu.ModuleUnload(module);
            }
}

splug_status launcher_for(cuda_call *call, unit_id id, cu_stream stream, launcher *result)
{
    TRY(modules_load(call, &id, 1));
    *result = (launcher){call, atomic_load(slot_of(call->context, id)), stream};
    return SPLUG_OK;
}
