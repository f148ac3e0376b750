/* The extension "estimate": the memory that a key will need, from its shape alone.
 * The rules of splug.h apply. */
#ifndef SPLUG_ESTIMATE_H
#define SPLUG_ESTIMATE_H

#include "splug.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_ESTIMATE_NAME "estimate"
#define SPLUG_ESTIMATE_VERSION 1u

typedef struct splug_estimate_args {
    uint64_t size;
    const splug_bases_args *bases; /* As for bases_load; the points may be NULL. */
    uint64_t matrix_rows;          /* Over all matrices. */
    uint64_t matrix_entries;
    uint64_t vector_scalars; /* Over all the vectors of one lane. */
    uint32_t log2_domain;    /* Of the quotient, which is given no c. */
    uint32_t lanes;          /* 0 counts as 1. */
} splug_estimate_args;

typedef struct splug_estimate {
    uint64_t size;
    uint64_t least;     /* A budget that is enough, however slowly. */
    uint64_t preferred; /* The budget past which more brings no speed. */
    uint64_t host;      /* Host memory that the budget does not count. */
} splug_estimate;

typedef struct splug_estimate_table {
    uint64_t size;

    /* Any thread; needs no context and no device. */
    splug_status (*estimate)(const splug_estimate_args *args, splug_estimate *result,
                             splug_error *error);
} splug_estimate_table;

#ifdef __cplusplus
}
#endif

#endif
