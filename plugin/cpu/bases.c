/* The entries that load and free bases. Points stay in the ABI's form and no tables are made, so
 * borrowed bases cost no memory and no time. */
#include "plugin/cpu/memory.h"

#include <stdlib.h>

static size_t bases_bytes(const splug_bases *bases)
{
    return bases->count * SPLUG_POINT_BYTES(bases->curve, bases->group);
}

static splug_status load_set(splug_context *context, const splug_bases_args *args,
                             const splug_base_set *set, splug_bases **handle, splug_error *error)
{
    cpu_bases *bases = calloc(1, sizeof *bases);
    if (!bases)
        return FAIL_HOST_MEMORY(error);
    bases->head = (splug_bases){context, args->curve, set->group, set->count};
    bases->points = set->points;
    if (!(args->flags & SPLUG_LOAD_BORROW)) {
        const size_t bytes = bases_bytes(&bases->head);
        const splug_status status = memory_take((cpu_context *)context, bytes, &bases->copy, error);
        if (status != SPLUG_OK) {
            free(bases);
            return status;
        }
        memory_copy((cpu_context *)context, bases->copy, set->points, bytes);
        bases->points = bases->copy;
    }
    *handle = &bases->head;
    return SPLUG_OK;
}

splug_status backend_bases_load(splug_context *context, const splug_bases_args *args,
                                splug_bases **bases, splug_error *error)
{
    for (uint64_t i = 0; i < args->set_count; i++) {
        const splug_status status = load_set(context, args, &args->sets[i], &bases[i], error);
        if (status != SPLUG_OK) {
            while (i-- > 0)
                backend_bases_free(bases[i]);
            return status;
        }
    }
    return SPLUG_OK;
}

void backend_bases_free(splug_bases *bases)
{
    memory_release((cpu_context *)bases->context, ((cpu_bases *)bases)->copy, bases_bytes(bases));
    free(bases);
}
