/* The checks of handles, enum values, counts, ranges and scalars that several entries make. */
#include "plugin/common/checks.h"

#include "plugin/common/arithmetic.h"

#include <string.h>
#include <unistd.h>

bool context_is_ours(const splug_context *context)
{
    return context->process == getpid();
}

splug_status check_context(const splug_context *context, splug_error *error)
{
    TRY(check_pointer(context, "context", SPLUG_NO_INDEX, error));
    if (!context_is_ours(context))
        return FAIL(error, SPLUG_DEVICE_LOST, "the context belongs to the parent of this fork");
    return SPLUG_OK;
}

splug_status check_lane(const splug_lane *lane, splug_error *error)
{
    TRY(check_pointer(lane, "lane", SPLUG_NO_INDEX, error));
    return check_context(lane->context, error);
}

splug_status begin_call(const splug_lane *lane, void *wide, size_t wide_size, const void *given,
                        splug_error *error)
{
    TRY(check_lane(lane, error));
    return widen(wide, wide_size, given, "args", error);
}

splug_status check_enum(uint32_t value, uint32_t first, uint32_t last, const char *name,
                        uint64_t item, splug_error *error)
{
    if (value < first)
        return FAIL_ARGUMENT(error, name, item, SPLUG_NO_INDEX, "%s is not set", name);
    if (value > last)
        return FAIL_UNSUPPORTED(error, name, item, "this plugin knows no %s %" PRIu32, name, value);
    return SPLUG_OK;
}

splug_status check_flags(uint64_t flags, uint64_t known, uint64_t item, splug_error *error)
{
    if (flags & ~known)
        return FAIL_UNSUPPORTED(error, "flags", item, "this plugin knows no flags 0x%" PRIx64,
                                flags & ~known);
    return SPLUG_OK;
}

splug_status check_curve(uint32_t curve, uint64_t item, splug_error *error)
{
    return check_enum(curve, SPLUG_BN254, LAST_CURVE, "curve", item, error);
}

splug_status check_group(uint32_t group, uint64_t item, splug_error *error)
{
    return check_enum(group, SPLUG_G1, SPLUG_G2, "group", item, error);
}

splug_status check_count(uint64_t count, const char *name, uint64_t item, splug_error *error)
{
    if (count > BACKEND_MAX_COUNT)
        return FAIL_UNSUPPORTED(error, name, item, "%s: %" PRIu64 " is past the limit of %" PRIu64,
                                name, count, BACKEND_MAX_COUNT);
    return SPLUG_OK;
}

splug_status check_log2_size(uint32_t log2_size, uint64_t item, splug_error *error)
{
    if (log2_size >= 64 || UINT64_C(1) << log2_size > BACKEND_MAX_COUNT)
        return FAIL_UNSUPPORTED(error, "log2_size", item,
                                "a size of 2^%" PRIu32 " is past the limit of %" PRIu64, log2_size,
                                BACKEND_MAX_COUNT);
    return SPLUG_OK;
}

uint64_t batch_elements(uint64_t batch, uint32_t log2_size)
{
    return batch > BACKEND_MAX_COUNT ? UINT64_MAX : batch << log2_size;
}

splug_status check_range(const splug_lane *lane, vector_range range, uint64_t item,
                         splug_error *error)
{
    TRY(check_pointer(range.vector, range.name, item, error));
    if (range.vector->lane != lane)
        return FAIL_ARGUMENT(error, range.name, item, SPLUG_NO_INDEX, "%s belongs to another lane",
                             range.name);
    const uint64_t held = range.vector->count;
    if (range.offset > held || range.count > held - range.offset)
        return FAIL_ARGUMENT(error, range.name, item, SPLUG_NO_INDEX,
                             "%s holds %" PRIu64 " elements, not %" PRIu64 " from %" PRIu64 " on",
                             range.name, held, range.count, range.offset);
    return SPLUG_OK;
}

splug_status check_scalars(const splug_lane *lane, vector_range range, uint32_t curve,
                           uint64_t item, splug_error *error)
{
    TRY(check_range(lane, range, item, error));
    if (range.vector->type != SPLUG_SCALARS)
        return FAIL_ARGUMENT(error, range.name, item, SPLUG_NO_INDEX, "%s holds words, not scalars",
                             range.name);
    if (curve != 0 && range.vector->curve != curve)
        return FAIL_ARGUMENT(error, range.name, item, SPLUG_NO_INDEX,
                             "%s holds scalars of another curve", range.name);
    return SPLUG_OK;
}

splug_status check_apart(vector_range input, vector_range output, uint64_t item, splug_error *error)
{
    if (input.vector == output.vector && input.offset < output.offset + output.count &&
        output.offset < input.offset + input.count)
        return FAIL_ARGUMENT(error, output.name, item, SPLUG_NO_INDEX, "%s overlaps %s",
                             output.name, input.name);
    return SPLUG_OK;
}

splug_status check_same_or_apart(vector_range input, vector_range output, splug_error *error)
{
    return input.offset == output.offset ? SPLUG_OK
                                         : check_apart(input, output, SPLUG_NO_INDEX, error);
}

splug_status check_lone_scalar(uint32_t curve, const void *scalar, const char *name, uint64_t item,
                               splug_error *error)
{
    TRY(check_pointer(scalar, name, item, error));
    if (!lone_scalar_is_reduced(curve, scalar))
        return FAIL_ARGUMENT(error, name, item, SPLUG_NO_INDEX, "%s is not below the group order",
                             name);
    return SPLUG_OK;
}

splug_status check_root(uint32_t curve, const void *root, uint32_t log2_order, uint64_t item,
                        splug_error *error)
{
    TRY(check_lone_scalar(curve, root, "root", item, error));
    if (lone_scalar_log2_order(curve, root) != (int)log2_order)
        return FAIL_ARGUMENT(error, "root", item, SPLUG_NO_INDEX,
                             "root does not have order 2^%" PRIu32, log2_order);
    return SPLUG_OK;
}

splug_status check_shift(uint32_t curve, const void *shift, uint64_t item, splug_error *error)
{
    static const unsigned char zero[SPLUG_SCALAR_BYTES];
    TRY(check_lone_scalar(curve, shift, "shift", item, error));
    if (memcmp(shift, zero, sizeof zero) == 0)
        return FAIL_ARGUMENT(error, "shift", item, SPLUG_NO_INDEX, "shift is zero");
    return SPLUG_OK;
}

splug_status check_stride(uint64_t *stride, uint64_t packed, const char *name, uint64_t item,
                          splug_error *error)
{
    if (*stride == 0)
        *stride = packed;
    if (*stride < packed || *stride > MAX_STRIDE)
        return FAIL_ARGUMENT(error, name, item, SPLUG_NO_INDEX,
                             "%s is not from %" PRIu64 " to %" PRIu64, name, packed, MAX_STRIDE);
    return SPLUG_OK;
}

splug_status check_base_sets(splug_bases_args *args, call_memory *memory, splug_error *error)
{
    TRY(check_curve(args->curve, SPLUG_NO_INDEX, error));
    TRY(check_flags(args->flags, SPLUG_LOAD_BORROW | SPLUG_LOAD_OFTEN, SPLUG_NO_INDEX, error));
    void *sets;
    TRY(widen_array(&sets, sizeof *args->sets, args->sets, args->set_count, "sets", memory, error));
    args->sets = sets;
    for (uint64_t i = 0; i < args->set_count; i++) {
        splug_base_set *set = (splug_base_set *)sets + i;
        TRY(check_group(set->group, i, error));
        TRY(check_count(set->count, "count", i, error));
        const size_t packed = SPLUG_POINT_BYTES(args->curve, set->group);
        TRY(check_stride(&set->stride, packed, "stride", i, error));
        if (set->stride != packed)
            args->flags &= ~(uint32_t)SPLUG_LOAD_BORROW;
    }
    return SPLUG_OK;
}
