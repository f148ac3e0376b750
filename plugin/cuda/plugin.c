/* The plugin's name and extensions. */
#include "plugin/common/backend.h"
#include "plugin/common/error.h"
#include "plugin/common/estimate.h"
#include "plugin/common/poly.h"
#include "plugin/common/stages.h"

const char backend_name[] = "cuda";

const backend_extension backend_extensions[] = {
    {SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION, &profile_table},
    {SPLUG_ESTIMATE_NAME, SPLUG_ESTIMATE_VERSION, &estimate_table},
    {SPLUG_POLY_NAME, SPLUG_POLY_VERSION, &poly_table},
    {NULL, 0, NULL},
};

splug_status backend_group_fft(splug_lane *lane, const splug_group_fft_args *args,
                               splug_error *error)
{
    (void)lane;
    (void)args;
    return FAIL(error, SPLUG_UNSUPPORTED, "the CUDA plugin has no group FFT");
}
