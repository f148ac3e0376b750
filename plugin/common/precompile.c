/* The table of the extension "precompile". It checks the arguments and calls the backend. */
#include "plugin/common/precompile.h"

#include "plugin/common/checks.h"

static splug_status precompile(const splug_precompile_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    splug_precompile_args args;
    TRY(widen(&args, sizeof args, given, "args", error));
    TRY(check_pointer(args.architecture, "architecture", SPLUG_NO_INDEX, error));
    if (args.curves & ~ALL_CURVES)
        return FAIL_UNSUPPORTED(error, "curves", SPLUG_NO_INDEX,
                                "this plugin knows no curves 0x%" PRIx64,
                                args.curves & ~ALL_CURVES);
    args.curves = args.curves ? args.curves : ALL_CURVES;
    return backend_precompile(&args, error);
}

const splug_precompile_table precompile_table = {sizeof precompile_table, precompile};
