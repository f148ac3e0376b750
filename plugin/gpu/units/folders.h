/* Where compiled units are kept. */
#ifndef PLUGIN_GPU_UNITS_FOLDERS_H
#define PLUGIN_GPU_UNITS_FOLDERS_H

#include "support/folders.h"

/* The folder that holds the plugin's own file. */
bool plugin_folder(char path[PATH_MAX]);

/* Takes a folder as splug_init_args gives it, and is false where there is to be none. */
bool store_folder(const char *given, char path[PATH_MAX]);

#endif
