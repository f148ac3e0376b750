/* The growth rule of snarkplug.h, for structs that start with their size. */
#ifndef LIB_BASE_SIZED_H
#define LIB_BASE_SIZED_H

#include "lib/base/error.h"

/* Copies the caller's struct into our own of `size` bytes, reading what it lacks as zero. Refuses
 * NULL, a size that was not set, and nonzero bytes past `size`. `name` is for the message. */
snarkplug_status sized_read(void *own, size_t size, const void *given, const char *name,
                            snarkplug_error *error);

/* Copies as much of our own struct as fits into the caller's, and sets its size to that. */
snarkplug_status sized_write(void *given, const void *own, size_t size, const char *name,
                             snarkplug_error *error);

#endif
