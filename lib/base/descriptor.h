/* File descriptors: those that a path stands for, and the three standard ones. */
#ifndef LIB_BASE_DESCRIPTOR_H
#define LIB_BASE_DESCRIPTOR_H

#include <stdbool.h>
#include <sys/stat.h>

/* The open descriptor that `path` stands for, such as /dev/stdout or /dev/fd/5, or -1. Opening it
 * anew would lose its position. "-" stands for `dash`. */
int descriptor_named(const char *path, int dash);

/* stat, for a path that may stand for a descriptor. False with errno set. */
bool descriptor_stat(const char *path, int dash, struct stat *status);

/* A copy numbered above the standard descriptors, or -1. */
int descriptor_copy(int fd);

/* Takes the result of `open`. Where a standard descriptor was closed and the file got its number,
 * this moves the file, since it would otherwise receive whatever the process prints. */
int descriptor_lift(int fd);

/* After a read or write has failed: whether to try again. That is so after a signal, and on a
 * descriptor that does not block, for which this waits until one of poll's `events` occurs. */
bool descriptor_retry(int fd, short events);

#endif
