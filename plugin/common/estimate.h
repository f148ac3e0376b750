/* The extension "estimate". A backend that names `estimate_table` defines the function below. */
#ifndef PLUGIN_COMMON_ESTIMATE_H
#define PLUGIN_COMMON_ESTIMATE_H

#include <splug_estimate.h>

/* `args->bases` and its sets are there and full-size, `lanes` is at least 1, and no count passes
 * 2^40, so that sums of bytes do not overflow. `result` arrives zero. */
splug_status backend_estimate(const splug_estimate_args *args, splug_estimate *result,
                              splug_error *error);

extern const splug_estimate_table estimate_table;

#endif
