/* The entries that make, write and read vectors. */
#include "plugin/common/checks.h"
#include "plugin/common/entries.h"

splug_status entry_vector_create(splug_lane *lane, const splug_vector_args *given,
                                 splug_vector **vector, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_pointer(vector, "vector", SPLUG_NO_INDEX, error));
    *vector = NULL;
    splug_vector_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_enum(args.type, SPLUG_SCALARS, SPLUG_WORDS_64, "type", SPLUG_NO_INDEX, error));
    if (args.type == SPLUG_SCALARS)
        TRY(check_curve(args.curve, SPLUG_NO_INDEX, error));
    else if (args.curve != 0)
        return FAIL_FIELD(error, "curve", "words have no curve");
    TRY(check_count(args.count, "count", SPLUG_NO_INDEX, error));

    splug_vector *made;
    TRY(backend_vector_create(lane, &args, &made, error));
    *made = (splug_vector){lane, args.type, args.curve, args.count};
    *vector = made;
    return SPLUG_OK;
}

void entry_vector_free(splug_vector *vector)
{
    if (vector && context_is_ours(vector->lane->context))
        backend_vector_free(vector);
}

static splug_status check_transfer(const splug_lane *lane, vector_range range, uint32_t form,
                                   uint32_t flags, splug_error *error)
{
    TRY(check_flags(flags, 0, SPLUG_NO_INDEX, error));
    TRY(check_enum(form, SPLUG_PLAIN, SPLUG_MONTGOMERY_SQUARED, "form", SPLUG_NO_INDEX, error));
    TRY(check_range(lane, range, SPLUG_NO_INDEX, error));
    if (form == SPLUG_MONTGOMERY_SQUARED)
        return FAIL_FIELD(error, "form", "only matrices take SPLUG_MONTGOMERY_SQUARED");
    if (form != SPLUG_PLAIN && range.vector->type != SPLUG_SCALARS)
        return FAIL_FIELD(error, "form", "words are always plain");
    return SPLUG_OK;
}

splug_status entry_write(splug_lane *lane, const splug_write_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    splug_write_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    const vector_range range = {"vector", args.vector, args.offset, args.count};
    TRY(check_transfer(lane, range, args.form, args.flags, error));
    if (args.count == 0)
        return SPLUG_OK;
    TRY(check_pointer(args.source, "source", SPLUG_NO_INDEX, error));
    return backend_write(lane, &args, error);
}

splug_status entry_read(splug_lane *lane, const splug_read_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    splug_read_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    const vector_range range = {"vector", args.vector, args.offset, args.count};
    TRY(check_transfer(lane, range, args.form, args.flags, error));
    if (args.count == 0)
        return backend_wait(lane, error);
    TRY(check_pointer(args.target, "target", SPLUG_NO_INDEX, error));
    return backend_read(lane, &args, error);
}
