/* Keeps the process's signal actions from the kernel compiler.
 *
 * While it works, NVRTC installs handlers of its own for SIGINT and SIGTERM, and ignores SIGXFSZ;
 * hipRTC installs handlers for fifteen signals, SIGSEGV among them. Afterwards a compiler may put
 * the old handlers back without their flags and masks, which breaks Go's runtime. */
#ifndef PLUGIN_GPU_UNITS_SIGNALS_H
#define PLUGIN_GPU_UNITS_SIGNALS_H

/* A pair of these surrounds all compiling. Pairs on different threads may overlap. */
void signals_guard_begin(void);
void signals_guard_end(void);

/* Between the two: undoes what the compiler has done so far, and keeps what the program itself has
 * set. */
void signals_repair(void);

#endif
