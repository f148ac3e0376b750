/* The table itself, init and describe. */
#include "tools/check/cases.h"
#include "tools/check/refusals.h"
#include "tools/check/suite.h"

#include <dlfcn.h>
#include <string.h>

static void majors(scope *t)
{
    const splug_get_table_fn get =
        (splug_get_table_fn)dlsym(t->suite->subject.library, SPLUG_ENTRY_NAME);
    const splug_table *table = t->subject.table;
    const splug_table *first = get(SPLUG_MAJOR);
    EXPECT(t, get(SPLUG_MAJOR) == first, "the table is not static");
    EXPECT(t, !get(0) && !get(UNKNOWN_VALUE), "there is a table for an unknown major");
    EXPECT(t, table->name && *table->name && table->version, "the table has no name or version");
}

static void unknown_extensions(scope *t)
{
    const splug_table *table = t->subject.table;
    EXPECT(t, !table->extension("no_such_extension", 1) && !table->extension("", 1),
           "there is a table for an unknown name");
    EXPECT(t, !table->extension(SPLUG_WORD_NTT_NAME, UNKNOWN_VALUE),
           "there is a table for an unknown version");
}

static void null_handles(scope *t)
{
    const splug_table *table = t->subject.table;
    table->destroy(NULL);
    table->lane_destroy(NULL);
    table->vector_free(NULL);
    table->bases_free(NULL);
    table->matrix_free(NULL);
    splug_lane *lane = NULL;
    expect_status(t, "lane_create", table->lane_create(NULL, &lane, fresh_error(t)),
                  SPLUG_BAD_ARGUMENT);
    expect_status(t, "wait", table->wait(NULL, fresh_error(t)), SPLUG_BAD_ARGUMENT);
    expect_status(t, "trim", table->trim(NULL, 0, fresh_error(t)), SPLUG_BAD_ARGUMENT);
    expect_status(t, "msm", table->msm(t->subject.lane, NULL, fresh_error(t)), SPLUG_BAD_ARGUMENT);
}

static void fields(scope *t)
{
    const splug_info with = describe_context(t, &t->subject);
    const splug_info without = describe_context(t, &(instance){.table = t->subject.table});
    EXPECT(t, memchr(with.device_name, 0, sizeof with.device_name) && *with.device_name,
           "the device has no name");
    EXPECT(t, with.device_kind == SPLUG_DEVICE_CPU || with.device_kind == SPLUG_DEVICE_GPU,
           "the device is of no known kind");
    EXPECT(t, with.device_count > t->init.device && with.curves && with.max_count && with.lanes,
           "a count or limit is 0");
    EXPECT(t, !with.lost, "the device is lost");
    EXPECT(t,
           with.memory_tables <= with.memory_in_use && with.memory_in_use <= with.memory_peak &&
               with.memory_peak <= with.budget,
           "tables, use, peak and budget are not in rising order");
    EXPECT(t, without.curves == with.curves && without.device_kind == with.device_kind,
           "the device differs without a context");
    EXPECT(t, !without.budget && !without.memory_in_use && !without.memory_peak,
           "there is memory without a context");
    splug_info info = {.size = sizeof info};
    expect_status(t, "describe",
                  t->subject.table->describe(NULL, with.device_count, &info, fresh_error(t)),
                  SPLUG_NO_DEVICE);
}

static void result_sizes(scope *t)
{
    const splug_info full = describe_context(t, &t->subject);
    const size_t sizes[] = {offsetof(splug_info, curves), sizeof(splug_info) + 512};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint8_t *bytes = memset(scope_alloc(t, 1024, 1), 0xee, 1024);
        splug_info *info = (splug_info *)bytes;
        info->size = sizes[i];
        CALL(t, t->subject.table, describe, t->subject.context, 0, info);
        EXPECT(t, info->size <= sizes[i] && info->size >= sizes[0] && info->size < sizes[1],
               "a size of %zu became %" PRIu64, sizes[i], info->size);
        EXPECT(t, info->device_count == full.device_count, "the result is not filled");
        for (size_t k = info->size; k < 1024; k++)
            EXPECT(t, bytes[k] == 0xee, "byte %zu is past the size, and was written", k);
    }
}

static splug_status call_init(scope *t, const void *args, const void *extra, splug_error *error)
{
    (void)extra;
    splug_context *context = NULL;
    const splug_status status = t->subject.table->init(args, &context, error);
    if (status == SPLUG_OK)
        t->subject.table->destroy(context);
    return status;
}

static void init_arguments(scope *t)
{
    splug_init_args args = t->init;
    args.log = NULL;
    args.log_user = NULL;
    const sample_call call = {"init", call_init, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, offsetof(splug_init_args, log));
    const uint32_t devices = describe_context(t, &t->subject).device_count;
    REFUSE_AS(t, &call, args, device, devices, SPLUG_NO_DEVICE);
    scope_step(t, "no arguments");
    if (args.device == 0)
        expect_status(t, "init", call_init(t, NULL, NULL, fresh_error(t)), SPLUG_OK);
}

const check_case table_cases[] = {
    {"get_table", "majors", majors, 0},
    {"extension", "unknown", unknown_extensions, 0},
    {"context", "null_handles", null_handles, 0},
    {"describe", "fields", fields, 0},
    {"describe", "result_sizes", result_sizes, 0},
    {"init", "arguments", init_arguments, 0},
    {0},
};
