/* The extensions that every GPU plugin serves. */
#include "plugin/common/backend.h"
#include "plugin/common/derivative.h"
#include "plugin/common/error.h"
#include "plugin/common/estimate.h"
#include "plugin/common/points.h"
#include "plugin/common/poly.h"
#include "plugin/common/precompile.h"
#include "plugin/common/stages.h"
#include "plugin/common/word_ntt.h"

const backend_extension backend_extensions[] = {
    {SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION, &profile_table},
    {SPLUG_ESTIMATE_NAME, SPLUG_ESTIMATE_VERSION, &estimate_table},
    {SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION, &derivative_table},
    {SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION, &points_table},
    {SPLUG_POLY_NAME, SPLUG_POLY_VERSION, &poly_table},
    {SPLUG_PRECOMPILE_NAME, SPLUG_PRECOMPILE_VERSION, &precompile_table},
    {SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION, &word_ntt_table},
    {NULL, 0, NULL},
};
