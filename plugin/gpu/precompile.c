/* The extension "precompile". */
#include "plugin/common/precompile.h"

#include "plugin/common/backend.h"
#include "plugin/common/error.h"
#include "plugin/gpu/units/unit_text.h"

splug_status backend_precompile(const splug_precompile_args *args, splug_error *error)
{
    const splug_context log = {.log = args->log, .log_user = args->log_user};
    unit_source source = {.store_folder = args->folder, .log = &log};
    TRY(gpu_parse_architecture(args->architecture, &source.target, error));
    unit_id ids[MAX_UNITS];
    return units_precompile(&source, ids, units_list(args->curves, ids), error);
}
