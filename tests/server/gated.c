/* A plugin that a test steers with files in the folder that GATE names. It is built as cuda.so, so
 * that "auto" takes it for the card.
 *
 *   hold  while this exists, each msm waits
 *   lost  once this exists, the device is lost */
#include "tests/plugins/wrapped.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static const splug_table *real;
static splug_table table;

static bool exists(const char *name)
{
    char path[PATH_MAX];
    const char *folder = getenv("GATE");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : ".", name);
    return access(path, F_OK) == 0;
}

static splug_status msm(splug_lane *lane, const splug_msm_args *args, splug_error *error)
{
    while (exists("hold"))
        usleep(2000);
    if (!exists("lost"))
        return real->msm(lane, args, error);
    if (error)
        snprintf(error->text, sizeof error->text, "the card fell off the bus");
    return SPLUG_DEVICE_LOST;
}

static splug_status describe(splug_context *context, uint32_t device, splug_info *info,
                             splug_error *error)
{
    const splug_status status = real->describe(context, device, info, error);
    if (status == SPLUG_OK && exists("lost"))
        info->lost = 1;
    return status;
}

EXPORTED const splug_table *splug_get_table(uint32_t major)
{
    const splug_table *found = wrapped_table(major);
    if (!found || real)
        return found ? &table : NULL;
    real = found;
    table = *real;
    table.name = "cuda";
    table.msm = msm;
    table.describe = describe;
    return &table;
}
