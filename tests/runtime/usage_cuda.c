/* Reads what kernels use from the messages of NVRTC's assembler. */
#include "tests/runtime/usage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const usage_facts vendor_usage = {"sm_90", "sm_", "--ptxas-options=-v", "cubin"};

/* The number that comes before `words` in the text from `begin` to `end`, or 0. */
static double number_before(const char *begin, const char *end, const char *words)
{
    const char *at = strstr(begin, words);
    if (!at || at >= end)
        return 0;
    while (at > begin && at[-1] != ' ')
        at--;
    return strtod(at, NULL);
}

bool print_usage(const compile_job *job)
{
    const char *log = job->log ? job->log : "";
    static const char heading[] = "Compiling entry function '";
    for (const char *at = strstr(log, heading), *next; at; at = next) {
        at += strlen(heading);
        next = strstr(at, heading);
        const char *end = next ? next : at + strlen(at);
        printf("  %-32.*s %9.0f %7.0f %7.0f %7.0f %8.2f\n", (int)strcspn(at, "'"), at,
               number_before(at, end, " registers"), number_before(at, end, " bytes spill stores"),
               number_before(at, end, " bytes stack frame"), number_before(at, end, " bytes smem"),
               number_before(at, end, " ms") / 1000);
    }
    return true;
}
