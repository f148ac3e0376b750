/* The files of kernels/, as they were when the plugin was built. */
#ifndef PLUGIN_GPU_UNITS_EMBEDDED_H
#define PLUGIN_GPU_UNITS_EMBEDDED_H

typedef struct embedded_file {
    const char *name;
    const char *text;
} embedded_file;

/* Up to an entry whose name is NULL. */
extern const embedded_file embedded_files[];

#endif
