/* The extension "derivative". A backend that names `derivative_table` defines the function below,
 * which sees checked vectors of one curve and a valid root. */
#ifndef PLUGIN_COMMON_DERIVATIVE_H
#define PLUGIN_COMMON_DERIVATIVE_H

#include <splug_derivative.h>

splug_status backend_derivative(splug_lane *lane, const splug_derivative_args *args,
                                splug_error *error);

extern const splug_derivative_table derivative_table;

#endif
