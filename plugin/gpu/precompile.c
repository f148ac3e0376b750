/* The extension "precompile". */
#include "plugin/common/precompile.h"

#include "plugin/common/backend.h"
#include "plugin/common/error.h"
#include "plugin/gpu/runtime/unit_text.h"

#include <stdlib.h>
#include <string.h>

static splug_status parse_architecture(const char *text, int *architecture, splug_error *error)
{
    const size_t prefix = strlen("sm_");
    const size_t digits = strncmp(text, "sm_", prefix) ? 0 : strspn(text + prefix, "0123456789");
    if (digits < 2 || digits > 3 || text[prefix + digits] != '\0')
        return FAIL_ARGUMENT(error, "architecture", SPLUG_NO_INDEX, SPLUG_NO_INDEX,
                             "\"%.40s\" is not an architecture such as sm_89", text);
    *architecture = (int)strtol(text + prefix, NULL, 10);
    return SPLUG_OK;
}

splug_status backend_precompile(const splug_precompile_args *args, splug_error *error)
{
    const splug_context log = {.log = args->log, .log_user = args->log_user};
    unit_source source = {.store_folder = args->folder, .log = &log};
    TRY(parse_architecture(args->architecture, &source.architecture, error));
    unit_id ids[MAX_UNITS];
    return units_precompile(&source, ids, units_list(args->curves, ids), error);
}
