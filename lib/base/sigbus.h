/* Outliving a file that is cut short, or whose disk fails, under a read-only mapping. */
#ifndef LIB_BASE_SIGBUS_H
#define LIB_BASE_SIGBUS_H

#include <stdbool.h>
#include <stddef.h>

/* Installs the handler, once. After that a fault in a watched mapping turns it into zeros. */
void sigbus_catch(void);

/* Mappings past the first few thousand at a time go unwatched. */
void sigbus_watch(const void *start, size_t size);
void sigbus_forget(const void *start);

/* Whether the mapping at `start` has been turned into zeros. */
bool sigbus_struck(const void *start);

#endif
