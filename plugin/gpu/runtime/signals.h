/* Keeps the process's signal actions from NVRTC.
 *
 * While it compiles, NVRTC 13 installs handlers of its own for SIGINT and SIGTERM, and ignores
 * SIGXFSZ. Afterwards it puts the old handlers back without their flags and masks, which breaks
 * Go's runtime. */
#ifndef PLUGIN_GPU_RUNTIME_SIGNALS_H
#define PLUGIN_GPU_RUNTIME_SIGNALS_H

/* A pair of these surrounds all compiling. Pairs on different threads may overlap. */
void signals_guard_begin(void);
void signals_guard_end(void);

/* Between the two: undoes what NVRTC has done so far, and keeps what the program itself has set. */
void signals_repair(void);

#endif
