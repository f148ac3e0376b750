/* The argument checks that entries share. `name` and `item` say in the error what is at fault. */
#ifndef PLUGIN_COMMON_CHECKS_H
#define PLUGIN_COMMON_CHECKS_H

#include "arith/curve_count.h"
#include "plugin/common/backend.h"
#include "plugin/common/error.h"
#include "plugin/common/sized.h"

#include <stdbool.h>

/* Starts an entry: points a NULL `error` at a spare one. */
#define ENSURE_ERROR(error)                                                                        \
    splug_error spare_error_;                                                                      \
    (error) = (error) ? (error) : &spare_error_

#define FAIL_FIELD(error, name, ...)                                                               \
    FAIL_ARGUMENT(error, name, SPLUG_NO_INDEX, SPLUG_NO_INDEX, __VA_ARGS__)
#define FAIL_UNSUPPORTED(error, name, item, ...)                                                   \
    (error_describe(error, name, item, SPLUG_NO_INDEX, __VA_ARGS__),                               \
     (splug_status)SPLUG_UNSUPPORTED)

/* Every plugin serves the curves from 1 to LAST_CURVE. The mask has bit n set for curve n. */
#define LAST_CURVE ARITH_CURVES
#define ALL_CURVES ((UINT64_C(2) << LAST_CURVE) - 2)

/* Keeps a stride times a record number far from overflow. */
#define MAX_STRIDE (UINT64_C(1) << 24)

static inline splug_status check_pointer(const void *pointer, const char *name, uint64_t item,
                                         splug_error *error)
{
    return pointer ? SPLUG_OK
                   : FAIL_ARGUMENT(error, name, item, SPLUG_NO_INDEX, "%s is NULL", name);
}

/* False in the child of a fork. */
bool context_is_ours(const splug_context *context);

splug_status check_context(const splug_context *context, splug_error *error);
splug_status check_lane(const splug_lane *lane, splug_error *error);

/* Checks the lane and widens the call's arguments. */
splug_status begin_call(const splug_lane *lane, void *wide, size_t wide_size, const void *given,
                        splug_error *error);

/* A value below `first` is a bad argument, and one past `last` is unsupported. */
splug_status check_enum(uint32_t value, uint32_t first, uint32_t last, const char *name,
                        uint64_t item, splug_error *error);
splug_status check_flags(uint64_t flags, uint64_t known, uint64_t item, splug_error *error);
splug_status check_curve(uint32_t curve, uint64_t item, splug_error *error);
splug_status check_group(uint32_t group, uint64_t item, splug_error *error);

/* At most BACKEND_MAX_COUNT elements. */
splug_status check_count(uint64_t count, const char *name, uint64_t item, splug_error *error);
splug_status check_log2_size(uint32_t log2_size, uint64_t item, splug_error *error);

/* The elements of `batch` transforms of a checked size, or UINT64_MAX where no vector holds them.
 */
uint64_t batch_elements(uint64_t batch, uint32_t log2_size);

/* A range of a vector's elements, under the name of the field that holds the vector. */
typedef struct vector_range {
    const char *name;
    const splug_vector *vector;
    uint64_t offset;
    uint64_t count;
} vector_range;

/* The vector is the lane's and holds the range. */
splug_status check_range(const splug_lane *lane, vector_range range, uint64_t item,
                         splug_error *error);

/* The same, and it holds scalars of `curve`; 0 stands for any curve. */
splug_status check_scalars(const splug_lane *lane, vector_range range, uint32_t curve,
                           uint64_t item, splug_error *error);

/* check_apart refuses two valid ranges that overlap. check_same_or_apart also accepts two that are
 * the same range. */
splug_status check_apart(vector_range input, vector_range output, uint64_t item,
                         splug_error *error);
splug_status check_same_or_apart(vector_range input, vector_range output, splug_error *error);

/* These check a scalar in an argument. Every one must be below r, a root must have the order
 * 2^log2_order exactly, and a shift must not be zero. */
splug_status check_lone_scalar(uint32_t curve, const void *scalar, const char *name, uint64_t item,
                               splug_error *error);
splug_status check_root(uint32_t curve, const void *root, uint32_t log2_order, uint64_t item,
                        splug_error *error);
splug_status check_shift(uint32_t curve, const void *shift, uint64_t item, splug_error *error);

/* A stride of 0 becomes `packed`, which is also the least. */
splug_status check_stride(uint64_t *stride, uint64_t packed, const char *name, uint64_t item,
                          splug_error *error);

/* Widens the sets of `args` and checks all but their points. Backends take packed points only, so a
 * load with any other set loses SPLUG_LOAD_BORROW. */
splug_status check_base_sets(splug_bases_args *args, call_memory *memory, splug_error *error);

#endif
