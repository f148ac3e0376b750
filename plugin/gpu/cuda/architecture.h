/* NVIDIA's architectures. In this folder they are numbers: 89 is sm_89, compute capability 8.9. */
#ifndef PLUGIN_GPU_CUDA_ARCHITECTURE_H
#define PLUGIN_GPU_CUDA_ARCHITECTURE_H

#include "plugin/gpu/vendor.h"

enum { OLDEST_ARCHITECTURE = 70 };

void architecture_name(int number, char name[ARCHITECTURE_BYTES]);

/* In: the name comes from architecture_name. */
int architecture_number(const char *name);

#endif
