#include "tools/bench/report.h"

#include "lib/engine/engine.h"

#include <stdlib.h>
#include <string.h>

static int ascending(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double median_of(double *times, uint64_t count)
{
    qsort(times, count, sizeof *times, ascending);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

void report_real(json_t *report, const char *key, double value)
{
    json_object_set_new(report, key, json_real(value));
}

void report_count(json_t *report, const char *key, uint64_t value)
{
    json_object_set_new(report, key, json_integer((json_int_t)value));
}

void report_text(json_t *report, const char *key, const char *text)
{
    json_object_set_new(report, key, cli_json_text(text));
}

void report_flag(json_t *report, const char *key, bool value)
{
    json_object_set_new(report, key, json_boolean(value));
}

void report_file_name(json_t *report, const char *path)
{
    char name[256];
    snprintf(name, sizeof name, "%s", basename(path));
    char *extension = strrchr(name, '.');
    if (extension)
        *extension = 0;
    report_text(report, "name", name);
}

void report_transform(json_t *report, const bench_request *r, uint64_t batch)
{
    report_flag(report, "inverse", r->direction == SPLUG_INVERSE);
    report_text(report, "order", request_order_name(r));
    report_count(report, "batch", batch);
}

void report_runs(json_t *report, double *times, uint64_t count)
{
    report_real(report, "median_ms", median_of(times, count));
    report_real(report, "min_ms", times[0]);
    report_real(report, "max_ms", times[count - 1]);
    report_count(report, "runs", count);
    report_flag(report, "checked", true);
}

double report_stages(json_t *report, const splug_stage *stages, uint64_t count)
{
    json_t *object = json_object();
    double total = 0;
    for (uint64_t i = 0; i < count; i++) {
        char name[sizeof stages->name];
        snprintf(name, sizeof name, "%.*s", (int)sizeof name - 1, stages[i].name);
        report_real(object, name, milliseconds(stages[i].nanoseconds));
        total += milliseconds(stages[i].nanoseconds);
    }
    json_object_set_new(report, "stages", object);
    return total;
}

snarkplug_health current_health(snarkplug_engine *engine)
{
    snarkplug_health health = {.size = sizeof health};
    (void)snarkplug_engine_health(engine, &health, NULL);
    return health;
}

void report_device(json_t *report, snarkplug_engine *engine)
{
    const snarkplug_health health = current_health(engine);
    report_text(report, "plugin", health.plugin);
    report_text(report, "device", health.device_name);
    report_count(report, "devices", health.devices);
    report_count(report, "threads", health.threads);
    report_count(report, "device_bytes", health.memory_peak);
    report_count(report, "table_bytes", health.memory_tables);
    const bool limited = engine->settings.memory_bytes || engine->settings.memory_percent;
    report_count(report, "budget_bytes", limited ? health.memory_budget : 0);
}

static const char *text_at(const json_t *report, const char *key)
{
    const char *text = json_string_value(json_object_get(report, key));
    return text ? text : "";
}

static double number_at(const json_t *report, const char *key)
{
    return json_number_value(json_object_get(report, key));
}

static void print_throughput(const json_t *throughput)
{
    printf(
        "  %.1f proofs a second, with %.0f in throughput; a lane was in use %.1f%% of the time\n",
        number_at(throughput, "proofs_per_second"), number_at(throughput, "in_flight"),
        100 * number_at(throughput, "lane_occupancy"));
}

/* The name, and what follows it up to the first time: all that says what was run. */
static void print_title(json_t *report)
{
    const char *key;
    json_t *value;
    printf("%s", text_at(report, "name"));
    json_object_foreach(report, key, value)
    {
        if (json_is_real(value))
            break;
        if (json_is_integer(value))
            printf(", %s %" JSON_INTEGER_FORMAT, key, json_integer_value(value));
        else if (json_is_true(value))
            printf(", %s", key);
        else if (json_is_false(value))
            printf(", %s %s", strcmp(key, "optimized") == 0 ? "not" : "no", key);
        else if (strcmp(key, "name") != 0)
            printf(", %s %s", key, json_string_value(value));
    }
    if (json_object_get(report, "plugin"))
        printf("; on %s (%s)", text_at(report, "plugin"), text_at(report, "device"));
    putchar('\n');
}

/* What follows the median, for runs that start from a circuit's inputs. */
static void print_from_inputs(const json_t *report)
{
    printf(
        "  witness %.3f ms, against %.1f interpreted; all threads together worked %.3f ms a run\n",
        number_at(report, "witness_ms"), number_at(report, "interpreter_ms"),
        number_at(report, "cpu_ms"));
    printf("  %.0f runs on a tape of %.0f operations and %.0f guards; %.0f traces, the first %.0f "
           "ms\n",
           number_at(report, "taped_runs"), number_at(report, "operations"),
           number_at(report, "guards"), number_at(report, "traces"), number_at(report, "trace_ms"));
    const json_t *many = json_object_get(report, "throughput");
    if (json_object_get(many, "witnesses_per_second"))
        printf("  %.1f witnesses a second, with %.0f in flight\n",
               number_at(many, "witnesses_per_second"), number_at(many, "in_flight"));
    else if (many)
        printf("  %.1f proofs a second, with %.0f in flight; %.1f from ready witnesses\n",
               number_at(many, "proofs_per_second"), number_at(many, "in_flight"),
               number_at(many, "ready_proofs_per_second"));
}

static void print_text(json_t *report)
{
    const double mebibyte = 1 << 20;
    print_title(report);
    printf("  %.3f ms: the median of %.0f checked runs, from %.3f to %.3f\n",
           number_at(report, "median_ms"), number_at(report, "runs"), number_at(report, "min_ms"),
           number_at(report, "max_ms"));
    if (json_object_get(report, "witness_ms")) {
        print_from_inputs(report);
        return;
    }
    printf("  load %.1f ms, first run %.1f ms, check %.2f ms; at most %.1f MiB, %.1f in tables\n",
           number_at(report, "load_ms"), number_at(report, "first_ms"),
           number_at(report, "verify_ms"), number_at(report, "device_bytes") / mebibyte,
           number_at(report, "table_bytes") / mebibyte);
    if (json_object_get(report, "throughput"))
        print_throughput(json_object_get(report, "throughput"));
    if (json_object_get(report, "gigabytes_per_second"))
        printf("  %.1f GB/s, read and written\n", number_at(report, "gigabytes_per_second"));
    const char *name;
    json_t *time, *stages = json_object_get(report, "stages");
    json_object_foreach(stages, name, time)
        printf("    %-24s %10.3f ms\n", name, json_number_value(time));
    fflush(stdout);
}

void report_print(const bench_request *r, json_t *report)
{
    if (r->call->json)
        cli_print_json(json_incref(report));
    else
        print_text(report);
}
