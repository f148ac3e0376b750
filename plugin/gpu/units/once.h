/* Starts a vendor's driver once in a process. */
#ifndef PLUGIN_GPU_UNITS_ONCE_H
#define PLUGIN_GPU_UNITS_ONCE_H

#include <splug.h>

/* Runs `start` unless it has succeeded before. Any thread. In a process that was forked after it
 * had, the status is SPLUG_NO_DEVICE, with a text that calls the driver by `name`. */
splug_status start_driver_once(const char *name, splug_status (*start)(splug_error *),
                               splug_error *error);

#endif
