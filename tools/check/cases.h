/* The cases of the conformance suite. Each file of cases/ gives a list that ends in a zeroed one.
 */
#ifndef TOOLS_CHECK_CASES_H
#define TOOLS_CHECK_CASES_H

#include "tools/harness/handles.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum {
    EACH_CURVE = 1,
    EACH_GROUP = 2 | EACH_CURVE,
    SAMPLE = 4, /* A quick run takes it on every curve, and the others on the first alone. */
    LARGE = 8   /* Runs at the size asked for, and only when one is. */
};

typedef struct check_case {
    const char *entry; /* Of the table or an extension; "context" for rules that span entries. */
    const char *name;
    void (*run)(scope *t);
    unsigned traits;
} check_case;

extern const check_case table_cases[], vector_cases[], probe_cases[], gather_cases[],
    quotient_cases[], derivative_cases[], msm_cases[], msm_job_cases[], group_fft_cases[],
    argument_cases[], load_argument_cases[], context_cases[], memory_cases[], process_cases[],
    poly_cases[], pointwise_cases[], word_ntt_cases[], points_cases[], point_product_cases[],
    point_argument_cases[], extension_argument_cases[], convention_cases[], cancel_cases[];

#endif
