/* A measurement as a JSON object, and its printing. */
#ifndef TOOLS_BENCH_REPORT_H
#define TOOLS_BENCH_REPORT_H

#include "tools/bench/request.h"

#include <splug_profile.h>

static inline double milliseconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / 1e6;
}

/* Sorts the times. In: count is not 0. */
double median_of(double *times, uint64_t count);

void report_real(json_t *report, const char *key, double value);
void report_count(json_t *report, const char *key, uint64_t value);
void report_text(json_t *report, const char *key, const char *text);
void report_flag(json_t *report, const char *key, bool value);

/* "name": the file's, without its folder and extension. */
void report_file_name(json_t *report, const char *path);

/* The direction and the orders that were asked for. */
void report_transform(json_t *report, const bench_request *r, uint64_t batch);

/* The median, the extremes and the number of runs, each of which has been checked. */
void report_runs(json_t *report, double *times, uint64_t count);

/* Returns the sum of the stages, in milliseconds. */
double report_stages(json_t *report, const splug_stage *stages, uint64_t count);

/* The plugin, the device and its memory. */
void report_device(json_t *report, snarkplug_engine *engine);

/* One line of JSON, or a few of text. */
void report_print(const bench_request *r, json_t *report);

/* All zero if the call fails. */
snarkplug_health current_health(snarkplug_engine *engine);

#endif
