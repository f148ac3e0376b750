/* Multi-scalar sums whose results are known, because the logarithms of their bases are. */
#ifndef TOOLS_HARNESS_SUMS_H
#define TOOLS_HARNESS_SUMS_H

#include "tools/harness/handles.h"

typedef struct known_bases {
    uint32_t group;
    uint32_t job; /* The hint. */
    uint64_t count;
    size_t point_bytes;
    uint64_t stride; /* Of the copy that the plugin gets. `points` is always packed. */
    scalar *logs;
    uint8_t *points;
    splug_bases *handle; /* Once loaded. */
} known_bases;

/* Different finite points of the scope's curve. */
known_bases make_bases(scope *t, uint32_t group, uint64_t count);

/* Makes base `index` infinity, or base `source` or its negative. */
void clear_base(known_bases *b, uint64_t index);
void copy_base(scope *t, known_bases *b, uint64_t index, uint64_t source, bool negated);

/* Loads the sets in one call. Unless it borrows, the plugin's source is overwritten on return. */
void load_bases(scope *t, const instance *s, known_bases *sets, size_t count, uint32_t flags);

typedef struct known_scalars {
    const scalar *values;
    splug_vector *vector;
} known_scalars;

known_scalars upload(scope *t, const instance *s, const scalar *values, uint64_t count);

typedef struct known_term {
    const known_bases *bases;
    uint64_t base_offset;
    known_scalars scalars;
    uint64_t scalar_offset, count;
} known_term;

enum { MAX_JOB_TERMS = 4 };

/* Its terms end at the first without bases. */
typedef struct known_job {
    uint32_t curve, group;
    known_term terms[MAX_JOB_TERMS];
} known_job;

/* The arguments of one call, with no progress callback, and the check of its sums. */
splug_msm_args msm_args_of(scope *t, const known_job *jobs, size_t count);
void expect_msm_results(scope *t, const known_job *jobs, const splug_msm_args *args);

/* Makes the call and checks its sums and its progress reports. */
void expect_sums(scope *t, const instance *s, const known_job *jobs, size_t count);

/* The same for one job of one term, from the start of the bases and the scalars. */
void expect_sum(scope *t, const instance *s, const known_bases *bases, known_scalars scalars,
                uint64_t count);

#endif
