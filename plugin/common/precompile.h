/* The extension "precompile". A backend that names `precompile_table` defines the function below.
 */
#ifndef PLUGIN_COMMON_PRECOMPILE_H
#define PLUGIN_COMMON_PRECOMPILE_H

#include <splug_precompile.h>

/* `curves` names at least one curve, and only known ones. The architecture is not NULL, and the
 * backend checks its text. */
splug_status backend_precompile(const splug_precompile_args *args, splug_error *error);

extern const splug_precompile_table precompile_table;

#endif
